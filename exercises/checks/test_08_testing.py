"""Checks for worksheet 08. The answers are tests: they must pass right code and catch bugs."""

from contextlib import suppress
from dataclasses import dataclass

from guessing.checking import Answer, exercise, fail, try_call
from guessing.checking.answers import explain
from guessing.checking.calls import show
from guessing.running.run import current

HINTS = {
    "test_three_verdicts": [
        "A test fails only when an error stops it. Could any of these lines cause one?",
        "Every line needs two things: `assert` at the start, and `==` with the result you expect.",
        'Give all three lines this shape, with no print and no return:\n    assert ... == "low"',
    ],
    "test_range_edges": [
        "Draw the range as a number line. Where does the answer change?",
        "Each end needs two claims: the end is allowed, and the number just beyond it is not."
        "\n    assert not is_allowed(...)",
        "If you only ever try 1 to 100, a function that ignores `low` and `high` looks perfect. "
        "Test the edges of some other range.",
    ],
    "test_star_steps": [
        "A number from the middle of a row tells you little. Where do the stars change?",
        "There are two edges, and each has two sides. That makes four claims.",
        "One edge lies between 3 and 4. Start there, then find the other:\n"
        "    assert stars_for(3) == 3",
    ],
    "test_odd_typing": [
        "There are six promises in the task. Write one claim for each.",
        'A player types text, so the argument always has quote marks. Empty text is `""`.',
        "Your claims will have two shapes:\n"
        '    assert number_typed("7") == 7\n    assert number_typed(...) is None',
    ],
    "test_secret_rolls": [
        "One roll proves little. Use a while loop to make a few hundred, in a tiny range.",
        "Inside the loop, claim that the roll is in the range. Keep it in a variable, because each "
        "call gives a new number.",
        "Before the loop, set `seen_low = False`. Make it True when the low end comes up, and "
        "assert it after the loop. Do the same for the high end.",
    ],
}


@dataclass
class Subject:
    """A function that the learner tests. Each of `right` keeps all its promises."""

    name: str
    right: list
    is_random: bool = False
    takes_text: bool = False

    def must_pass(self, test):
        for version in self.right:
            result, calls = self._run(test, version)
            if result.run.ending != "finished":
                fail(
                    f"I ran your test on a right version of {self.name}, and it did not pass.",
                    self._why_not(test, result.run, calls),
                )
            if not calls:
                fail(
                    f"Your test never calls the ready-made {self.name}, so it can't find a bug.",
                    f"Make a claim about what it gives back: `assert {self.name}(...) == ...`.",
                )

    def must_catch(self, test, bug, description, nudge):
        result, calls = self._run(test, bug)
        if result.run.ending == "crashed":
            return
        planted = f"I planted a bug: this {self.name} {description}."
        if result.run.ending != "finished":
            fail(planted, "Your test never finished on it. Make its loop stop after so many calls.")
        exposed = [] if self.is_random else [each for each in calls if self._is_wrong(*each)]
        if exposed:
            fail(
                planted,
                f"Your test called {self._text(exposed[0])}, got a wrong answer and still passed.",
                "A claim needs both `assert` and the exact result that you expect, after `==`.",
            )
        tried = list(dict.fromkeys(map(self._text, calls[:200])))
        lines = [f"    {each}" for each in tried[:8] + ["⋮"] * (len(tried) > 8)]
        fail(planted, "Your test passed, so the bug got away. You tried:", *lines, nudge)

    def _run(self, test, version):
        """Every version goes in the same wrapper, so only its answers can give it away."""
        if not isinstance(test, Answer):
            fail(f"I expected a test function, but found {show(test)}. Was its name reused?")
        calls = []

        def recorded(*args, **keywords):
            value = version(*args, **keywords)
            calls.append((args, keywords, value))
            return value

        recorded.__name__ = self.name
        current().dice.seed(8)  # the same luck for every version
        return try_call(test.given(**{self.name: recorded})), calls

    def _is_wrong(self, args, keywords, value):
        with suppress(Exception):  # a call that the right version refuses proves nothing
            return value != self.right[0](*args, **keywords)

    def _text(self, call):
        args, keywords, _ = call
        given = [*map(show, args), *(f"{key}={show(value)}" for key, value in keywords.items())]
        return f"{self.name}({', '.join(given)})"

    def _why_not(self, test, run, calls):
        if isinstance(run.error, TypeError) and not run.line:
            return "A test here takes no parameters. Write its numbers inside it."
        if isinstance(run.error, TypeError) and "argument" in str(run.error):
            line = f"    line {run.line.number}:  {run.line.text}"
            return f"{line}\nGive each function one argument for each name in its def line."
        if not isinstance(run.error, AssertionError):
            return explain(run, test.program)
        if not calls:
            nudge = f"That would fail whatever {self.name} did. Make a claim about its result."
        elif self.is_random:
            nudge = "Claim only what luck can't change. More rolls in a smaller range will help."
        else:
            nudge = self._about_claim(run.line.text if run.line else "", calls[-1])
        return explain(run, test.program, nudge)

    def _about_claim(self, claim, call):
        args, _, value = call
        if "print(" in claim:
            return "print gives back None, so that claim is never true. Take the print out."
        if self.takes_text and not all(isinstance(each, str) for each in args):
            return "A player types text, so put the argument in quote marks."
        said = f"{self._text(call)} rightly gave back {show(value)}."
        if not isinstance(value, str) and f'"{value}"' in claim.rpartition(")")[2]:
            return f"{said} That is not text, so write it without quote marks."
        if value is False and "==" not in claim and " not " not in claim:
            return f"{said} If that is what you expect, claim it with `assert not`."
        return f"{said} Read the task again: what should you expect?"


def verdict_by_order(guess, secret):
    return "low" if guess < secret else "high" if guess > secret else "correct"


def verdict_by_equality(guess, secret):
    if guess == secret:
        return "correct"
    return "high" if guess > secret else "low"


def mistaking(result, instead):
    def verdict_on(guess, secret):
        right = verdict_by_order(guess, secret)
        return instead if right == result else right

    return verdict_on


VERDICT = Subject("verdict_on", [verdict_by_order, verdict_by_equality])


@exercise("test_three_verdicts", points=0)
def test_verdicts_pass(test_three_verdicts):
    """The test passes on right code."""
    VERDICT.must_pass(test_three_verdicts)


@exercise("test_three_verdicts", points=1)
def test_catches_wrong_low(test_three_verdicts):
    """It catches a wrong verdict on a low guess."""
    for instead in ("high", "correct"):
        bug = mistaking("low", instead)
        VERDICT.must_catch(test_three_verdicts, bug, "misjudges low guesses", "Try a low guess.")


@exercise("test_three_verdicts", points=1)
def test_catches_wrong_high(test_three_verdicts):
    """It catches a wrong verdict on a high guess."""
    for instead in ("low", "correct"):
        bug = mistaking("high", instead)
        VERDICT.must_catch(test_three_verdicts, bug, "misjudges high guesses", "Try a high guess.")


@exercise("test_three_verdicts", points=1)
def test_catches_wrong_correct(test_three_verdicts):
    """It catches a game that can't be won."""
    nudge = "Try a right guess. And a return ends the test, so no line after one ever runs."
    for instead in ("low", "high"):
        bug = mistaking("correct", instead)
        VERDICT.must_catch(test_three_verdicts, bug, "never lets anyone win", nudge)


ALLOWED = Subject(
    "is_allowed",
    [
        lambda number, low, high: low <= number <= high,
        lambda number, low, high: not (number < low or number > high),
    ],
)


@exercise("test_range_edges", points=0)
def test_edges_pass(test_range_edges):
    """The test passes on right code."""
    ALLOWED.must_pass(test_range_edges)


@exercise("test_range_edges", points=1)
def test_catches_a_narrow_range(test_range_edges):
    """It catches a range that leaves out an end."""
    for bug, description in (
        (lambda number, low, high: low < number <= high, "refuses the lowest number"),
        (lambda number, low, high: low <= number < high, "refuses the highest number"),
    ):
        ALLOWED.must_catch(test_range_edges, bug, description, "Stand right on the edge.")


@exercise("test_range_edges", points=1)
def test_catches_a_wide_range(test_range_edges):
    """It catches a range that is one too wide."""
    for bug, description in (
        (lambda number, low, high: low - 1 <= number <= high, "starts its range one too early"),
        (lambda number, low, high: low <= number <= high + 1, "ends its range one too late"),
    ):
        ALLOWED.must_catch(test_range_edges, bug, description, "Take just one step outside.")


@exercise("test_range_edges", points=1)
def test_catches_a_fixed_range(test_range_edges):
    """It catches a function that ignores the range it is given."""
    nudge = "Try a range with other ends, and a number that the usual range would get wrong."
    for bug, description in (
        (lambda number, low, high: 1 <= number <= high, "ignores low, and always starts at 1"),
        (lambda number, low, high: low <= number <= 100, "ignores high, and always ends at 100"),
    ):
        ALLOWED.must_catch(test_range_edges, bug, description, nudge)


def stars_up_to(three, two):
    return lambda attempts_used: 3 if attempts_used <= three else 2 if attempts_used <= two else 1


STARS = Subject(
    "stars_for",
    [stars_up_to(3, 6), lambda attempts_used: 3 - (attempts_used > 3) - (attempts_used > 6)],
)
BOTH_SIDES = "Find where the stars change, and test the number on each side."


@exercise("test_star_steps", points=0)
def test_stars_pass(test_star_steps):
    """The test passes on right code."""
    STARS.must_pass(test_star_steps)


@exercise("test_star_steps", points=1)
def test_catches_the_first_step(test_star_steps):
    """It catches a slip between three stars and two."""
    for three, when in ((2, "early"), (4, "late")):
        description = f"drops to two stars one attempt too {when}"
        STARS.must_catch(test_star_steps, stars_up_to(three, 6), description, BOTH_SIDES)


@exercise("test_star_steps", points=1)
def test_catches_the_second_step(test_star_steps):
    """It catches a slip between two stars and one."""
    for two, when in ((5, "early"), (7, "late")):
        description = f"drops to one star one attempt too {when}"
        STARS.must_catch(test_star_steps, stars_up_to(3, two), description, BOTH_SIDES)


def number_or_none(text):
    try:
        return int(text)
    except ValueError:
        return None


def number_if_it_can(text):
    with suppress(ValueError):
        return int(text)


def keeps_text(text):
    return None if number_or_none(text) is None else str(int(text))


def minds_spaces(text):
    return number_or_none(text) if str(text) == str(text).strip() else None


def minds_a_minus(text):
    return None if "-" in str(text) else number_or_none(text)


def crashes_on_words(text):
    return int(text) if any(map(str.isalpha, str(text))) else number_or_none(text)


def empty_is_zero(text):
    return 0 if text == "" else number_or_none(text)


def chops_decimals(text):
    with suppress(ValueError):
        return int(float(text)) if "." in str(text) else int(text)


TYPED = Subject("number_typed", [number_or_none, number_if_it_can], takes_text=True)
EACH_PROMISE = "Which promise in the task has no claim yet?"


@exercise("test_odd_typing", points=0)
def test_typing_passes(test_odd_typing):
    """The test passes on right code."""
    TYPED.must_pass(test_odd_typing)


@exercise("test_odd_typing", points=1)
def test_catches_mishandled_numbers(test_odd_typing):
    """It catches a reader that mishandles proper numbers."""
    TYPED.must_catch(test_odd_typing, keeps_text, "gives back text, not a number", EACH_PROMISE)
    TYPED.must_catch(test_odd_typing, minds_spaces, "is put off by spaces", EACH_PROMISE)
    TYPED.must_catch(test_odd_typing, minds_a_minus, "refuses negative numbers", EACH_PROMISE)


@exercise("test_odd_typing", points=1)
def test_catches_mishandled_nonsense(test_odd_typing):
    """It catches a reader that mishandles everything else."""
    TYPED.must_catch(test_odd_typing, crashes_on_words, "crashes on words", EACH_PROMISE)
    TYPED.must_catch(test_odd_typing, empty_is_zero, "takes empty text for a number", EACH_PROMISE)
    TYPED.must_catch(test_odd_typing, chops_decimals, "accepts a decimal point", EACH_PROMISE)


def rolling(below, above):
    """On the answer's own dice, so that its seed() works."""
    return lambda low, high: current().dice.randint(low - below, max(low - below, high + above))


ROLL = Subject(
    "roll_secret",
    [
        rolling(0, 0),
        lambda low, high: high - current().dice.randint(0, high - low),
        lambda low, high: low + int(current().dice.random() * (high - low + 1)),
    ],
    is_random=True,
)


@exercise("test_secret_rolls", points=0, stretch=True)
def test_rolls_pass(test_secret_rolls):
    """The test passes on right code, whatever its luck."""
    ROLL.must_pass(test_secret_rolls)


@exercise("test_secret_rolls", stretch=True)
def test_catches_a_stray_roll(test_secret_rolls):
    """It catches a roll outside the range."""
    nudge = "Roll many times in a small range, and claim that every roll is inside it."
    ROLL.must_catch(test_secret_rolls, rolling(1, 0), "sometimes goes below the range", nudge)
    ROLL.must_catch(test_secret_rolls, rolling(0, 1), "sometimes goes above the range", nudge)


@exercise("test_secret_rolls", stretch=True)
def test_catches_a_missing_end(test_secret_rolls):
    """It catches an end that never comes up."""
    nudge = "Remember whether that end has come up, and make a claim about it after the loop."
    ROLL.must_catch(test_secret_rolls, rolling(-1, 0), "never gives the lowest number", nudge)
    ROLL.must_catch(test_secret_rolls, rolling(0, -1), "never gives the highest number", nudge)
