from tests.worksheets.cases import Cases, Wrong

CASES = {
    "one_higher": Cases(
        right=["one_higher = 13", "one_higher = '13'"],
        wrong=[Wrong("joined", "one_higher = 121", "not right yet")],
    ),
    "both_names": Cases(
        right=["both_names = 'ADA ada'"],
        wrong=[Wrong("name changed", "both_names = 'ada ada'", "not right yet")],
    ),
    "caught_score": Cases(
        right=["caught_score = 111", "caught_score = '111'"],
        wrong=[
            Wrong("carried on", "caught_score = 161", "not right yet"),
            Wrong("undone", "caught_score = 101", "not right yet"),
        ],
    ),
    "is_percentage": Cases(
        right=["def is_percentage(number):\n    return 0 <= number <= 100"],
        wrong=[
            Wrong(
                "ends left out",
                "def is_percentage(number):\n    return 0 < number < 100",
                "both ends",
            )
        ],
    ),
    "age_next_year": Cases(
        right=["def age_next_year():\n    return int(input()) + 1"],
        wrong=[
            Wrong(
                "not stored",
                "def age_next_year():\n    age = input()\n    int(age)\n    return age + 1",
                "TypeError",
            )
        ],
    ),
    "wants_to_quit": Cases(
        right=["def wants_to_quit(text):\n    return text.strip().lower() == 'quit'"],
        wrong=[
            Wrong(
                "not lowered",
                "def wants_to_quit(text):\n    return text.strip() == 'quit'",
                "Capitals",
            )
        ],
    ),
    "tickets_wanted": Cases(
        right=["def tickets_wanted(text):\n    return to_number(text) or 0"],
        wrong=[
            Wrong(
                "no try", "def tickets_wanted(text):\n    return int(text)", "text-is-not-a-number"
            )
        ],
    ),
    "one_shot": Cases(
        right=["def one_shot(secret):\n    return to_number(input()) == secret"],
        wrong=[
            Wrong(
                "still text",
                "def one_shot(secret):\n    return input() == secret",
                "typed the secret",
            ),
            Wrong(
                "no try",
                "def one_shot(secret):\n    return int(input()) == secret",
                "text-is-not-a-number",
            ),
        ],
    ),
}
