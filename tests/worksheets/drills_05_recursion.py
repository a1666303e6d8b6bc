from tests.worksheets.cases import Cases, Wrong

CASES = {
    "mystery_result": Cases(
        right=["mystery_result = 11"],
        wrong=[Wrong("forgets the base", "mystery_result = 6", "base case")],
    ),
    "tallest_stack": Cases(
        right=["tallest_stack = 3"],
        wrong=[Wrong("counts the typo", "tallest_stack = 4", "not an attempt")],
    ),
    "grand_prize": Cases(
        right=[
            """
            def grand_prize(attempt):
                if attempt == 7:
                    return 5
                return 3 * grand_prize(attempt + 1)
            """
        ],
        wrong=[
            Wrong(
                "only the base",
                """
            def grand_prize(attempt):
                if attempt == 7:
                    return 5
                return 2 * grand_prize(attempt + 1)
            """,
                "should return 15",
            )
        ],
    ),
    "cans_in_pile": Cases(
        right=[
            """
            def cans_in_pile(rows):
                if rows == 0:
                    return 0
                return rows + cans_in_pile(rows - 1)
            """
        ],
        wrong=[
            Wrong(
                "base of 1",
                """
            def cans_in_pile(rows):
                if rows == 0:
                    return 1
                return rows + cans_in_pile(rows - 1)
            """,
                "should return 6",
            )
        ],
    ),
    "insist_on_guess": Cases(
        right=[
            """
            def insist_on_guess():
                guess = int(input("Guess: "))
                if 1 <= guess <= 100:
                    return guess
                return insist_on_guess()
            """
        ],
        wrong=[
            Wrong(
                "its own guess",
                """
            def insist_on_guess():
                guess = int(input("Guess: "))
                if 1 <= guess <= 100:
                    return guess
                insist_on_guess()
                return guess
            """,
                "It returned 500",
            )
        ],
    ),
    "paper_layers": Cases(
        right=[
            """
            def paper_layers(folds):
                return 2 * paper_layers(folds - 1) if folds else 1
            """
        ],
        wrong=[
            Wrong(
                "a formula",
                """
            def paper_layers(folds):
                return 2**folds
            """,
                "use recursion",
            )
        ],
    ),
    "long_laugh": Cases(
        right=[
            """
            def long_laugh(times):
                return f"ha{long_laugh(times - 1)}" if times else "!"
            """
        ],
        wrong=[
            Wrong(
                "no f",
                """
            def long_laugh(times):
                return "ha{long_laugh(times - 1)}" if times else "!"
            """,
                'should return "hahaha!"',
            )
        ],
    ),
    "total_of_guesses": Cases(
        right=[
            """
            def total_of_guesses(secret):
                guess = int(input())
                return guess if guess == secret else guess + total_of_guesses(secret)
            """
        ],
        wrong=[
            Wrong(
                "only the last",
                """
            def total_of_guesses(secret):
                guess = int(input())
                return guess if guess == secret else total_of_guesses(secret)
            """,
                "should return 72",
            )
        ],
    ),
}
