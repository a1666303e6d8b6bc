from tests.worksheets.cases import Cases, Wrong

CASES = {
    "biggest_secret": Cases(
        right=["biggest_secret = 50", "biggest_secret = '50'"],
        wrong=[Wrong("top left out", "biggest_secret = 45", "not right yet")],
    ),
    "different_secrets": Cases(
        right=["different_secrets = 5", "different_secrets = '5'"],
        wrong=[Wrong("one short", "different_secrets = 4", "not right yet")],
    ),
    "cat_sentence": Cases(
        right=["cat_sentence = '3 cats have 12 legs'"],
        wrong=[Wrong("sum not done", "cat_sentence = '3 cats have 3 * 4 legs'", "not right yet")],
    ),
    "money_left": Cases(
        right=["money_left = 9", "money_left = '9'"],
        wrong=[Wrong("one call", "money_left = 15", "not right yet")],
    ),
    "pick_month": Cases(
        right=["def pick_month():\n    return randint(1, 12)"],
        wrong=[
            Wrong("one too far", "def pick_month():\n    return randint(1, 13)", "got 13"),
            Wrong("one short", "def pick_month():\n    return randint(1, 11)", "never got 12"),
        ],
    ),
    "reveal_secret": Cases(
        right=["def reveal_secret(secret):\n    return f'The secret was {secret}'"],
        wrong=[
            Wrong(
                "no brackets",
                "def reveal_secret(secret):\n    return 'The secret was secret'",
                "The secret was 42",
            ),
            Wrong(
                "print",
                "def reveal_secret(secret):\n    print(f'The secret was {secret}')",
                "printed-not-returned",
            ),
        ],
    ),
    "minutes_in": Cases(
        right=["def minutes_in(hours):\n    return hours * 60"],
        wrong=[
            Wrong("the example", "def minutes_in(hours):\n    return 120", "60 minutes"),
            Wrong("no return", "def minutes_in(hours):\n    hours * 60", "result-thrown-away"),
        ],
    ),
    "one_of_ten": Cases(
        right=["def one_of_ten(low):\n    return low + randint(0, 9)"],
        wrong=[
            Wrong("eleven", "def one_of_ten(low):\n    return randint(low, low + 10)", "got 30"),
            Wrong(
                "the example",
                "def one_of_ten(low):\n    return randint(20, 29)",
                "whole number from",
            ),
        ],
    ),
}
