from tests.worksheets.cases import Cases, Wrong


def writer(name):
    return lambda *lines: f"def {name}():\n" + "".join(f"    {line}\n" for line in lines)


verdicts = writer("test_three_verdicts")
edges = writer("test_range_edges")
stars = writer("test_star_steps")
typing = writer("test_odd_typing")
rolls = writer("test_secret_rolls")

LOW, HIGH = 'assert verdict_on(1, 2) == "low"', 'assert verdict_on(3, 2) == "high"'
CORRECT = 'assert "correct" == verdict_on(secret=2, guess=2)'
ENDS = "assert is_allowed(1, 1, 100) and is_allowed(100, 1, 100)"
BEYOND = "assert not is_allowed(0, 1, 100) and not is_allowed(101, 1, 100)"
NUMBERS = 'assert number_typed(" -7") == -7'
NONSENSE = 'assert {number_typed(text) for text in ("", "ten", "1.0")} == {None}'

CASES = {
    "test_three_verdicts": Cases(
        right=[
            verdicts(CORRECT, HIGH, LOW),
            "def verdict_on(guess, secret):\n    return 'my own bug'\n"
            + verdicts(LOW, HIGH, CORRECT),
            """
            import pytest
            def expect(guess, word):
                if verdict_on(guess, 50) != word:
                    pytest.fail("no")
            def test_three_verdicts():
                expect(49, "low"), expect(50, "correct"), expect(51, "high")
            """,
        ],
        wrong=[
            Wrong("assert False", verdicts("assert False"), "must pass on a right"),
            Wrong("empty", verdicts("pass"), "never calls"),
            Wrong("assert True", verdicts("assert True"), "never calls"),
            Wrong(
                "no ==",
                verdicts("assert verdict_on(1, 2)", HIGH, CORRECT),
                'verdict_on(1, 2) returned "correct"',
            ),
            Wrong("no assert", verdicts(LOW, HIGH[7:], CORRECT), "two-equals-as-a-line"),
            Wrong("never wins", verdicts(LOW, HIGH), "calls a correct guess"),
            Wrong("expects wrongly", verdicts(LOW.replace("low", "Low")), 'returned "low"'),
            Wrong("parameters", verdicts(LOW).replace("():", "(guess):"), "parameters-differ"),
            Wrong("an argument short", verdicts("assert verdict_on(1)"), "too-few-arguments"),
            Wrong(
                "assert print",
                verdicts('assert print(verdict_on(3, 2) == "high")'),
                "assert print(",
            ),
        ],
    ),
    "test_range_edges": Cases(
        right=[
            edges(ENDS, BEYOND, "assert is_allowed(3, 5, 9) == is_allowed(12, 5, 9) == False"),
            edges("for n in range(-9, 9):", "    assert is_allowed(n, -2, 3) is (-2 <= n <= 3)"),
        ],
        wrong=[
            Wrong("the middle", edges("assert is_allowed(50, 1, 100)"), "refuses the lowest"),
            Wrong("far outside", edges(ENDS, "assert not is_allowed(-50, 1, 100)"), "one step"),
            Wrong("one range", edges(ENDS, BEYOND), "ignores low"),
            Wrong("forgets not", edges(ENDS, "assert is_allowed(0, 1, 100)"), "returned False"),
            Wrong("forgets not", edges("assert is_allowed(0, 1, 9)"), "returned False"),
        ],
    ),
    "test_star_steps": Cases(
        right=[stars("assert [stars_for(n) for n in range(9)] == [3, 3, 3, 3, 2, 2, 2, 1, 1]")],
        wrong=[
            Wrong("mid-row", stars("assert stars_for(2) == 3"), "two stars one attempt too early"),
            Wrong("one side", stars("assert stars_for(3) == 3"), "two stars one attempt too late"),
            Wrong("one edge", stars("assert (stars_for(3), stars_for(4)) == (3, 2)"), "one star"),
            Wrong(
                "text for a number", stars('assert stars_for(3) == "3"'), "stars_for(3) returned 3"
            ),
        ],
    ),
    "test_odd_typing": Cases(
        right=[typing(NUMBERS, NONSENSE)],
        wrong=[
            Wrong("only calls", typing('number_typed("ten")', 'number_typed("1")'), "still passed"),
            Wrong(
                "no spaces", typing('assert number_typed("-7") == -7', NONSENSE), "spaces around it"
            ),
            Wrong("no empty text", typing(NUMBERS, 'assert not number_typed("ten")'), "empty text"),
            Wrong("no quote marks", typing("assert number_typed(ten) is None"), "name-never-made"),
            Wrong("not text", typing("assert number_typed(4.5) is None"), "takes text"),
            Wrong("quoted None", typing('assert number_typed("x") == "None"'), "returned None"),
        ],
    ),
    "test_secret_rolls": Cases(
        right=[
            rolls("assert {roll_secret(1, 100) for _ in range(10_000)} == set(range(1, 101))"),
            "from random import seed\n"
            + rolls(
                "seed(3)",
                "seen = [roll_secret(1, 2) for _ in range(60)]",
                "assert (min(seen), max(seen)) == (1, 2)",
            ),
        ],
        wrong=[
            Wrong("one roll", rolls("assert 1 <= roll_secret(1, 100) <= 100"), "below the range"),
            Wrong(
                "one implementation's luck",
                "from random import seed\n" + rolls("seed(1)", "assert roll_secret(1, 100) == 18"),
                "luck can't change",
            ),
            Wrong(
                "only the range",
                rolls("assert all(1 <= roll_secret(1, 3) <= 3 for _ in range(99))"),
                "never returns the lowest",
            ),
            Wrong(
                "waits for an end",
                rolls("while roll_secret(1, 3) != 1:", "    pass")
                + "    assert all(1 <= roll_secret(1, 3) <= 3 for _ in range(99))",
                "never finished",
            ),
        ],
    ),
}
