from tests.worksheets.cases import Cases, Wrong

ATTEMPTS = """
def attempts_for(levels, name, players):
    if name in levels:
        if players == 1:
            return levels[name]["attempts"]
        return levels[name]["pair"]
"""
TALLY = """
def tally_scores(scores):
    tally = {}
    for score in scores:
        if score in tally:
            tally[score] += 1
        else:
            tally[score] = 1
    return tally
"""
CHANCES = """
def win_chances(levels):
    chances = {}
    for name, level in levels.items():
        wins = 0
        for secret in range(1, level["high"] + 1):
            if perfect_score(secret, level) <= level["attempts"]:
                wins += 1
        chances[name] = wins / level["high"] * 100
    return chances
"""


def ignores(answer):
    return f"def ignores_hint(guess, secret, level):\n    return {answer}"


def remainder(wins):
    return f"""
    def remainder_chance(high, attempts, divisor):
        reach = 2**attempts - 1
        return 100 * {wins} / high
    """


CASES = {
    "attempts_for": Cases(
        right=[
            ATTEMPTS,
            """
            def attempts_for(levels, name, players):
                try:
                    return levels[name]["pair" if players == 2 else "attempts"]
                except KeyError:
                    return None
            """,
        ],
        wrong=[
            Wrong("quotes the name", ATTEMPTS.replace("[name]", '["name"]'), "name-in-quotes"),
            Wrong("outer dictionary", ATTEMPTS.replace('[name]["pair', '["pair'), "key-not-there"),
            Wrong("never asks", ATTEMPTS.replace("name in levels", "True"), "key-not-there"),
            Wrong("uses LEVELS", ATTEMPTS.replace("levels[", "LEVELS["), "`LEVELS` has no key"),
            Wrong("asks LEVELS", ATTEMPTS.replace("in levels", "in LEVELS"), "It returned None"),
            Wrong(
                "asks about the word", ATTEMPTS.replace("if name", 'if "name"'), "It returned None"
            ),
            Wrong(
                "round brackets", ATTEMPTS.replace("[name]", "(name)"), "round-brackets-for-item"
            ),
        ],
    ),
    "ignores_hint": Cases(
        right=[ignores('(guess + secret) % 2 == 1 if level["hint"] else False')],
        wrong=[
            Wrong("forgets the level", ignores("guess % 2 != secret % 2"), "gives no hint"),
            Wrong(
                "asks for the key",
                ignores('"hint" in level and guess%2 != secret%2'),
                "gives no hint",
            ),
            Wrong(
                "one way",
                ignores('level["hint"] and guess % 2 < secret % 2'),
                "the guess ignores it",
            ),
            Wrong(
                "uses //", ignores('level["hint"] and guess // 2 != secret // 2'), "the guess fits"
            ),
            Wrong(
                "a number",
                ignores('level["hint"] and (guess - secret) % 2'),
                "result-of-another-kind",
            ),
            Wrong("a dot", ignores("level.hint"), "dot-for-key"),
            Wrong("level as a name", ignores('LEVELS[level]["hint"]'), "list-as-key"),
            Wrong(
                "borrows",
                ignores("odd_or_even(guess) != odd_or_even(secret)"),
                "function-never-made",
            ),
        ],
    ),
    "tally_scores": Cases(
        right=[
            TALLY,
            "def tally_scores(scores):\n    return {s: scores.count(s) for s in sorted(scores)}",
            "from collections import Counter\ndef tally_scores(s):\n    return Counter(s)",
        ],
        wrong=[
            Wrong("adds to nothing", TALLY.replace("] = 1", "] += 1"), "key-not-there"),
            Wrong("never adds", TALLY.replace("+= 1", "= 1"), "how many times"),
            Wrong("starts at 0", TALLY.replace("] = 1", "] = 0"), "edit-off-by-one"),
            Wrong("uses a list", TALLY.replace("{}", "[]"), "IndexError"),
            Wrong(
                "global", "tally = {}" + TALLY.replace("    tally = {}\n", ""), "has the value 1"
            ),
            Wrong(
                "appends", TALLY.replace("[score] = 1", ".append(score)"), "method-of-another-kind"
            ),
            Wrong("quoted key", TALLY.replace("[score]", '["score"]'), "'score': 1"),
            Wrong(
                "returns early",
                TALLY.replace("    return", "        return"),
                "loop-ends-on-first-pass",
            ),
        ],
    ),
    "win_chances": Cases(
        right=[
            CHANCES,
            # It writes into the levels that it is given, and that must not spoil a later check.
            CHANCES.replace("        wins = 0", '        wins = level["wins"] = 0'),
            """
            def win_chances(levels):
                return {
                    name: min(100, 100 * (2 ** v["attempts"] - 1) * (1 + v["hint"]) / v["high"])
                    for name, v in levels.items()
                }
            """,
        ],
        wrong=[
            Wrong("no items", CHANCES.replace(".items()", ""), "items-missing"),
            Wrong("a fraction", CHANCES.replace(" * 100", ""), "that is 87.5%"),
            Wrong("uses <", CHANCES.replace("<=", "<"), "edit-comparison"),
            Wrong("stops short", CHANCES.replace('"] + 1', '"]'), "1, 2, 3, 4 and 5"),
            Wrong(
                "one count for all",
                CHANCES.replace("        wins = 0\n", "").replace("{}", "{}\n    wins = 0"),
                "secrets in time",
            ),
            Wrong("uses LEVELS", CHANCES.replace("in levels", "in LEVELS"), "'easy': 100.0"),
            Wrong("only the last attempt", CHANCES.replace("<=", "=="), "edit-comparison"),
            Wrong("no limit", CHANCES.replace(' <= level["attempts"]', ""), "7 of these 8"),
            Wrong(
                "text",
                CHANCES.replace("= wins", "= str(wins").replace("100", '100) + "%"'),
                "'87.5%'",
            ),
        ],
    ),
    "remainder_chance": Cases(
        right=[remainder("sum((s - 1) // divisor < reach for s in range(1, high + 1))")],
        wrong=[
            Wrong("no hint", remainder("min(high, reach)"), "in each group"),
            Wrong("over 100%", remainder("reach * divisor"), "can't give more wins"),
            Wrong("equal groups", remainder("min(high // divisor, reach) * divisor"), "edit-sign"),
        ],
    ),
}
