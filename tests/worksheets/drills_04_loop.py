from tests.worksheets.cases import Cases, Wrong

CASES = {
    "last_size": Cases(
        right=["last_size = 32"],
        wrong=[Wrong("stops early", "last_size = 16", "ends only when")],
    ),
    "misses_shown": Cases(
        right=["misses_shown = 3"],
        wrong=[Wrong("counts the break", "misses_shown = 4", "ends the loop at once")],
    ),
    "cinema_cost": Cases(
        right=[
            """
            def cinema_cost(tickets, price=8):
                return tickets * price
            """
        ],
        wrong=[
            Wrong(
                "always 8",
                """
            def cinema_cost(tickets, price=8):
                return tickets * 8
            """,
                "should return",
            )
        ],
    ),
    "add_up_to": Cases(
        right=[
            """
            def add_up_to(last):
                total = 0
                number = 1
                while number <= last:
                    total += number
                    number += 1
                return total
            """
        ],
        wrong=[
            Wrong(
                "starts at 0",
                """
            def add_up_to(last):
                total = 0
                number = 0
                while number < last:
                    total += number
                    number += 1
                return total
            """,
                "should return 10",
            )
        ],
    ),
    "weeks_to_save": Cases(
        right=[
            """
            def weeks_to_save(price, each_week):
                saved = 0
                weeks = 0
                while saved < price:
                    weeks += 1
                    saved += each_week
                return weeks
            """
        ],
        wrong=[
            Wrong(
                "stores",
                """
            def weeks_to_save(price, each_week):
                saved = 0
                weeks = 0
                while saved < price:
                    weeks += 1
                    saved = each_week
                return weeks
            """,
                "without end",
            )
        ],
    ),
    "found_in_three": Cases(
        right=[
            """
            def found_in_three(secret):
                attempt = 1
                while attempt <= 3:
                    if int(input("Guess: ")) == secret:
                        return True
                    attempt += 1
                return False
            """
        ],
        wrong=[
            Wrong(
                "no ending",
                """
            def found_in_three(secret):
                attempt = 1
                while attempt <= 3:
                    if int(input("Guess: ")) == secret:
                        return True
                    attempt += 1
            """,
                "return-not-reached",
            )
        ],
    ),
    "ask_in_range": Cases(
        right=[
            """
            def ask_in_range():
                while True:
                    guess = int(input())
                    if 1 <= guess <= 100:
                        return guess
            """
        ],
        wrong=[
            Wrong(
                "asks once",
                """
            def ask_in_range():
                return int(input())
            """,
                "should return 100",
            )
        ],
    ),
    "count_too_low": Cases(
        right=[
            """
            def count_too_low(secret):
                count = 0
                while (guess := int(input())) != secret:
                    count += guess < secret
                return count
            """
        ],
        wrong=[
            Wrong(
                "every miss",
                """
            def count_too_low(secret):
                count = 0
                while int(input()) != secret:
                    count += 1
                return count
            """,
                "should return 2",
            )
        ],
    ),
}
