from tests.worksheets.cases import Cases, Wrong

CASES = {
    "hint_shown": Cases(
        right=['hint_shown = "warm"'],
        wrong=[Wrong("the first word", 'hint_shown = "hot"', "left to right")],
    ),
    "twice_result": Cases(
        right=["twice_result = 18"],
        wrong=[Wrong("doubles", "twice_result = 12", "two times")],
    ),
    "hours_as_minutes": Cases(
        right=["hours_as_minutes = lambda hours: hours * 60"],
        wrong=[
            Wrong(
                "return",
                "hours_as_minutes = lambda hours: return hours * 60",
                "lambda-with-statement",
            )
        ],
    ),
    "miss_size": Cases(
        right=["miss_size = lambda guess, secret: abs(guess - secret)"],
        wrong=[
            Wrong("no abs", "miss_size = lambda guess, secret: guess - secret", "should return 12")
        ],
    ),
    "todays_judge": Cases(
        right=["todays_judge = yes_or_no"],
        wrong=[Wrong("in quote marks", 'todays_judge = "yes_or_no"', "not a function")],
    ),
    "is_final_attempt": Cases(
        right=["is_final_attempt = lambda attempt, limit: attempt == limit"],
        wrong=[
            Wrong(
                "always 7",
                "is_final_attempt = lambda attempt, limit: attempt == 7",
                "should return True",
            )
        ],
    ),
    "bus_ticket_price": Cases(
        right=["bus_ticket_price = lambda age: 0 if age < 5 else 1 if age < 16 else 3"],
        wrong=[
            Wrong(
                "16 is cheap",
                "bus_ticket_price = lambda age: 0 if age < 5 else 1 if age <= 16 else 3",
                "edit-comparison",
            )
        ],
    ),
    "amount_saved": Cases(
        right=[
            """
            def amount_saved(price, offer):
                return price - offer(price)
            """
        ],
        wrong=[
            Wrong(
                "never calls it",
                """
            def amount_saved(price, offer):
                return price - offer
            """,
                "function-not-called",
            )
        ],
    ),
}
