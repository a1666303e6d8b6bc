from axe_playwright_python.sync_playwright import Axe


def serious_violations(page, selector="html"):
    """What axe-core finds, as short lines."""
    found = Axe().run(page, context=selector).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [f"{each['id']}: {node['html'][:120]}" for each in serious for node in each["nodes"]]
