from tests.worksheets.cases import Cases, Wrong

WINS = """
def wins_within(scores, attempts):
    wins = 0
    for index in range(len(scores)):
        if scores[index] <= attempts:
            wins += 1
    return wins
"""
NEEDED = """
def attempts_needed(size):
    attempts = 0
    reach = 0
    while reach < size:
        reach = 2 * reach + 1
        attempts += 1
    return attempts
"""
POSSIBLE = """
def still_possible(guesses, replies):
    low = 1
    high = 100
    for i in range(len(guesses)):
        if replies[i] == "low":
            low = max(low, guesses[i] + 1)
        elif replies[i] == "high":
            high = min(high, guesses[i] - 1)
        else:
            low = max(low, guesses[i])
            high = min(high, guesses[i])
    numbers = []
    for number in range(low, high + 1):
        numbers.append(number)
    return numbers
"""
TEAM = """
def opening_team(lucky_numbers):
    team = []
    for n in lucky_numbers:
        team.append(lambda low, high, n=n: n if low == 1 and high == 100 else (low + high) // 2)
    return team
"""


def thirds(guess):
    return f"def thirds_player(low, high):\n    return {guess}"


CASES = {
    "wins_within": Cases(
        right=[WINS, "wins_within = lambda scores, limit: sum(s <= limit for s in scores)"],
        wrong=[
            Wrong(
                "returns in the loop",
                WINS.replace("    return", "        return"),
                "loop-ends-on-first-pass",
            ),
            Wrong("starts at 1", WINS.replace("range(", "range(1, "), "edit-off-by-one"),
            Wrong("stops short", WINS.replace("(scores))", "(scores) - 1)"), "edit-off-by-one"),
            Wrong("goes too far", WINS.replace("(scores))", "(scores) + 1)"), "index-past-the-end"),
            Wrong("counts losses", WINS.replace("<=", ">"), "edit-comparison"),
            Wrong("uses <", WINS.replace("<=", "<"), "edit-comparison"),
            Wrong("compares the index", WINS.replace("scores[index]", "index"), "should return 5"),
            Wrong(
                "a score as index",
                WINS.replace("range(len(scores))", "scores"),
                "item-used-as-index",
            ),
            Wrong(
                "no range", WINS.replace("range(len(scores))", "len(scores)"), "number-has-no-items"
            ),
        ],
    ),
    "thirds_player": Cases(
        right=[thirds("(2 * low + high) // 3"), thirds("int(low + (high - low) / 3)")],
        wrong=[
            Wrong("adds the ends", thirds("(low + high) // 3"), "returned 36"),
            Wrong("forgets low", thirds("(high - low) // 3"), "from low to high"),
            Wrong("uses /", thirds("low + (high - low) / 3"), "decimal-result"),
            Wrong("no brackets", thirds("low + high - low // 3"), "returned 97"),
            Wrong("rounds to nearest", thirds("round(low + (high - low) / 3)"), "edit-sign"),
            Wrong("ignores low", thirds("high // 3 + 1"), "a third of the way"),
        ],
    ),
    "attempts_needed": Cases(
        right=[
            NEEDED,
            "def attempts_needed(n):\n    return n and 1 + attempts_needed(n // 2)",
            "import math\ndef attempts_needed(n):\n    return math.ceil(math.log2(n + 1))",
            "attempts_needed = lambda size: len(bin(size)) - 2",
        ],
        wrong=[
            Wrong("uses <=", NEEDED.replace("<", "<="), "edit-comparison"),
            Wrong(
                "only doubles",
                NEEDED.replace("reach = 0", "reach = 1").replace("reach + 1", "reach"),
                "edit-comparison",
            ),
            Wrong("counts in ones", NEEDED.replace("2 * reach", "reach"), "need 4 attempts"),
            Wrong("doubles nothing", NEEDED.replace("reach + 1", "reach"), "without end"),
            Wrong("waits for equal", NEEDED.replace("<", "!="), "edit-comparison"),
            Wrong("no return", NEEDED.replace("return ", ""), "return-missing"),
        ],
    ),
    "still_possible": Cases(
        right=[
            POSSIBLE,
            """
            def still_possible(guesses, replies):
                left = set(range(1, 101))
                for g, reply in zip(guesses, replies):
                    left = {n for n in left if dict(low=g < n, high=g > n, correct=g == n)[reply]}
                return sorted(left)
            """,
        ],
        wrong=[
            Wrong("keeps the guess", POSSIBLE.replace("[i] + 1", "[i]"), "one-item-too-many"),
            Wrong(
                "swaps the replies",
                POSSIBLE.replace('"low"', "'high'").replace('"high"', "'low'"),
                "20 was too low",
            ),
            Wrong(
                "forgets earlier replies",
                POSSIBLE.replace("max(low, guesses[i] + 1)", "guesses[i] + 1"),
                "the early ones too",
            ),
            Wrong(
                "believes any correct",
                POSSIBLE.replace("low = max(low, guesses[i])", "return [guesses[i]]"),
                "can't all be true",
            ),
            Wrong("stops at 99", POSSIBLE.replace("high = 100", "high = 99"), "edit-off-by-one"),
            Wrong(
                "stores append's result",
                POSSIBLE.replace("numbers.append", "numbers = numbers.append"),
                "none-stored",
            ),
            Wrong(
                "a range",
                POSSIBLE.replace("return numbers", "return range(low, high + 1)"),
                "right-items-wrong-kind",
            ),
            Wrong(
                "just the ends",
                POSSIBLE.replace("return numbers", "return [low, high]"),
                "List every number",
            ),
            Wrong("the whole list", POSSIBLE.replace("replies[i]", "replies"), "returned []"),
        ],
    ),
    "opening_team": Cases(
        right=[TEAM],
        wrong=[
            Wrong("late lambda", TEAM.replace(", n=n", ""), "its own lucky number"),
            Wrong("or for and", TEAM.replace(" and ", " or "), "edit-and-or"),
            Wrong("no functions", "def opening_team(lucky):\n    return lucky", "be a function"),
            Wrong("no parameters", TEAM.replace("low, high, n=n", "n=n"), "too-many-arguments"),
            Wrong(
                "returns early",
                TEAM.replace("    return", "        return"),
                "loop-ends-on-first-pass",
            ),
        ],
    ),
}
