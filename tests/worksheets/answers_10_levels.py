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
            Wrong("quotes the name", ATTEMPTS.replace("[name]", '["name"]'), "four letters"),
            Wrong("outer dictionary", ATTEMPTS.replace('[name]["pair', '["pair'), "of one level"),
            Wrong("never asks", ATTEMPTS.replace("name in levels", "True"), "no such level"),
            Wrong("uses LEVELS", ATTEMPTS.replace("levels[", "LEVELS["), "in capitals"),
            Wrong("asks LEVELS", ATTEMPTS.replace("in levels", "in LEVELS"), "level is there"),
            Wrong(
                "asks about the word", ATTEMPTS.replace("if name", 'if "name"'), "no quote marks"
            ),
            Wrong("round brackets", ATTEMPTS.replace("[name]", "(name)"), "square brackets"),
        ],
    ),
    "ignores_hint": Cases(
        right=[ignores('(guess + secret) % 2 == 1 if level["hint"] else False')],
        wrong=[
            Wrong("forgets the level", ignores("guess % 2 != secret % 2"), "gives no hint"),
            Wrong("asks for the key", ignores('"hint" in level and guess%2 != secret%2'), "value"),
            Wrong("one way", ignores('level["hint"] and guess % 2 < secret % 2'), "both ways"),
            Wrong("uses //", ignores('level["hint"] and guess // 2 != secret // 2'), "from % 2"),
            Wrong("a number", ignores('level["hint"] and (guess - secret) % 2'), "a remainder"),
            Wrong("a dot", ignores("level.hint"), "square brackets"),
            Wrong("level as a name", ignores('LEVELS[level]["hint"]'), "already the dictionary"),
            Wrong("borrows", ignores("odd_or_even(guess) != odd_or_even(secret)"), "copied here"),
        ],
    ),
    "tally_scores": Cases(
        right=[
            TALLY,
            "def tally_scores(scores):\n    return {s: scores.count(s) for s in sorted(scores)}",
            "from collections import Counter\ndef tally_scores(s):\n    return Counter(s)",
        ],
        wrong=[
            Wrong("adds to nothing", TALLY.replace("] = 1", "] += 1"), "not a key yet"),
            Wrong("never adds", TALLY.replace("+= 1", "= 1"), "comes up again"),
            Wrong("starts at 0", TALLY.replace("] = 1", "] = 0"), "with the value 1"),
            Wrong("uses a list", TALLY.replace("{}", "[]"), "curly brackets"),
            Wrong("global", "tally = {}" + TALLY.replace("    tally = {}\n", ""), "a new, empty"),
            Wrong("appends", TALLY.replace("[score] = 1", ".append(score)"), "not with append"),
            Wrong("quoted key", TALLY.replace("[score]", '["score"]'), "the score itself"),
            Wrong(
                "returns early", TALLY.replace("    return", "        return"), "inside the loop"
            ),
        ],
    ),
    "win_chances": Cases(
        right=[
            CHANCES,
            """
            def win_chances(levels):
                return {
                    name: min(100, 100 * (2 ** v["attempts"] - 1) * (1 + v["hint"]) / v["high"])
                    for name, v in levels.items()
                }
            """,
        ],
        wrong=[
            Wrong("no items", CHANCES.replace(".items()", ""), "loop over levels.items()"),
            Wrong("a fraction", CHANCES.replace(" * 100", ""), "Multiply by 100"),
            Wrong("uses <", CHANCES.replace("<=", "<"), "last attempt counts"),
            Wrong("stops short", CHANCES.replace('"] + 1', '"]'), "Where does range stop"),
            Wrong(
                "one count for all",
                CHANCES.replace("        wins = 0\n", "").replace("{}", "{}\n    wins = 0"),
                "at 0 again",
            ),
            Wrong("uses LEVELS", CHANCES.replace("in levels", "in LEVELS"), "small letters"),
            Wrong("only the last attempt", CHANCES.replace("<=", "=="), "found early"),
            Wrong("no limit", CHANCES.replace(' <= level["attempts"]', ""), "compare each score"),
            Wrong(
                "text",
                CHANCES.replace("= wins", "= str(wins").replace("100", '100) + "%"'),
                "no % sign",
            ),
        ],
    ),
    "remainder_chance": Cases(
        right=[remainder("sum((s - 1) // divisor < reach for s in range(1, high + 1))")],
        wrong=[
            Wrong("no hint", remainder("min(high, reach)"), "with no hint"),
            Wrong("over 100%", remainder("reach * divisor"), "more wins than it has"),
            Wrong("equal groups", remainder("min(high // divisor, reach) * divisor"), "same size"),
        ],
    ),
}
