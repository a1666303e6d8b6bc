from tests.worksheets.cases import Cases, Wrong


def too_low(test):
    return f"def typed_too_low(text, secret):\n    return {test}"


def yes(test):
    return f"def means_yes(text):\n    return {test}"


def parse(read="int(text)", typo="return None", test="low <= n <= high", good="return n"):
    return f"""
        def parse_guess(text, low, high):
            try:
                n = {read}
            except ValueError:
                {typo}
            if {test}:
                {good}
    """


def clues(unusable, read='to_number(input("Clues? "))'):
    return f"def choose_clues():\n    n = {read}\n    return 3 if {unusable} else n"


def typo(empty="not text.strip()", whole="to_number(text) is not None", decimal="float(text)"):
    return f"""
        def name_the_typo(text):
            if {empty}:
                return "empty"
            if {whole}:
                return "whole"
            try:
                {decimal}
                return "decimal"
            except ValueError:
                return "text"
    """


CASES = {
    "typed_too_low": Cases(
        right=[too_low("secret > int(text.strip())"), too_low("not int(text) >= secret")],
        wrong=[
            Wrong("still text", too_low("str(text) < str(secret)"), '"9" comes after "10"'),
            Wrong("nothing converted", too_low("text < secret"), "still text"),
            Wrong("backwards", too_low("int(text) > secret"), "Which way"),
            Wrong("equal is low", too_low("int(text) <= secret"), "< or <="),
            Wrong("both converted", too_low("int(text) < str(secret)"), "secret already is"),
            Wrong("quoted name", too_low("int('text') < secret"), "no quote marks"),
            Wrong("as a method", too_low("text.int() < secret"), "not a method"),
        ],
    ),
    "means_yes": Cases(
        right=[yes('text.lower().strip() in ("y", "yes")')],
        wrong=[
            Wrong("lonely y", yes('text.strip().lower() == "yes" or "y" != ""'), "its own =="),
            Wrong("not lowered", yes('text == "yes" or text == "y"'), "Capitals"),
            Wrong("not stripped", yes('text.lower() in ("y", "yes")'), "Spaces"),
            Wrong("first letter", yes('text.strip().lower().startswith("y")'), "whole word"),
            Wrong("no brackets", yes('text.strip().lower in ("y", "yes")'), "its brackets"),
            Wrong("one question", yes('text == ("yes" or "y")'), "two whole questions"),
        ],
    ),
    "parse_guess": Cases(
        right=[
            parse(),
            parse(typo='print("Digits, please"); return None', test="n in range(low, high + 1)"),
            """
            import re

            def parse_guess(text, low, high):
                if re.fullmatch(r"[+-]?[0-9]+", text.strip()) and low <= int(text) <= high:
                    return int(text)
            """,
            """
            def parse_guess(text, low, high):
                n = to_number(text)
                return None if n is None or n < low or n > high else n
            """,
        ],
        wrong=[
            Wrong("prints", parse(good="print(n)"), "not just printed"),
            Wrong("gives text", parse(good="return text"), "quote marks show"),
            Wrong("ends left out", parse(test="low < n < high"), "Both ends belong"),
            Wrong("or for and", parse(test="n >= low or n <= high"), "out of range"),
            Wrong("fixed range", parse(test="1 <= n <= 100"), "Use low and high"),
            Wrong("loses zero", parse(test="n and low <= n <= high"), "0 is a real answer"),
            Wrong("rounds", parse(read="int(float(text))"), "don't round"),
            Wrong("carries on", parse(typo='print("Oops")'), "inside the except"),
            Wrong("None meets <=", parse(typo="n = None"), "before the range"),
            Wrong("False for None", parse(typo="return False"), "the answer is None"),
            Wrong("no try", parse(typo="raise"), "inside a try"),
            Wrong("asks", parse(read="int(input())"), "without any input()"),
            Wrong(
                "trusts isdigit",
                """
                def parse_guess(text, low, high):
                    if text.strip().isdigit() and low <= int(text) <= high:
                        return int(text)
                """,
                "says yes to ²",
            ),
            Wrong("gives the test", parse(good="return True"), "the number itself"),
        ],
    ),
    "choose_clues": Cases(
        right=[
            """
            def choose_clues():
                print("Clues?")
                try:
                    n = int(input())
                except ValueError:
                    return 3
                return n if n in range(6) else 3
            """
        ],
        wrong=[
            Wrong("loses zero", clues("not n or not 0 <= n <= 5"), "0 is a real answer"),
            Wrong("range first", clues("not 0 <= n <= 5 or n is None"), "before the range"),
            Wrong("no range", clues("n is None"), "Only 0 to 5"),
            Wrong("no try", clues("not 0 <= n <= 5", "int(input())"), "inside a try"),
            Wrong("never asks", clues("False", "3"), "Ask with input()"),
            Wrong("asks twice", clues("to_number(input()) is None"), "Ask once"),
        ],
    ),
    "name_the_typo": Cases(
        right=[typo()],
        wrong=[
            Wrong("float first", typo(whole="False"), "Let int() go first"),
            Wrong("spaces", typo(empty='text == ""'), "Strip the spaces"),
            Wrong("any dot", typo(decimal='text.index(".")'), "A dot does not"),
            Wrong(
                "asks its type",
                typo(whole="type(text) == int", decimal="int('x')"),
                "arrives as text",
            ),
            Wrong(
                "6.0 is whole",
                typo(whole='to_number(text.removesuffix(".0")) is not None'),
                "It has a point",
            ),
        ],
    ),
}
