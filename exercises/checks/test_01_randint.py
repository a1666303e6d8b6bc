"""Checks and hints for worksheet 01.

Random answers are judged by what they give over many calls, never by how they are written.
"""

import io
import re
from collections import Counter
from contextlib import redirect_stdout

from guessing.checking import call, exercise, expect, fail

HINTS = {
    "pick_secret": [
        "The lesson's `roll` is close, but it always starts from 1. Where should yours start?",
        "Call `randint` with two arguments. Use the parameters' names, not fixed numbers.",
        "`randint` includes both ends, so nothing needs adding:\n\n    return randint(___, ___)",
    ],
    "how_many_secrets": [
        "Count the numbers from 3 to 5 on your fingers. Now work out 5 - 3.",
        "Subtracting counts the steps between the numbers. A fence with 2 panels has 3 posts.",
        "`high - low` is always one too few. Put that right at the end of the `return` line.",
    ],
    "attempt_banner": [
        'You need an f-string. `f"Attempt {attempt}"` is a start.',
        "A sum can go between `{` and `}`. On attempt 3 of 7, which sum gives 4?",
        'Fill in the gaps:\n\n    return f"Attempt {attempt} of {___}, then {___ - ___} more"',
    ],
    "roll_two_dice": [
        "Look at the tally. Which totals never come up, and what do they have in common?",
        "`randint` is called only once, so the second dice always copies the first.",
        "Make a variable `second` with a `randint` call of its own, and add that to `first`.",
    ],
    "pick_in_steps": [
        "10, 15, 20 and 25 are all 10 plus some fives. How many fives in each?",
        "Pick the number of steps at random. With 4 choices, that is 0, 1, 2 or 3 steps.",
        "Start with this, then work out where that many steps from `first` will land:\n\n"
        "    steps = randint(0, count - 1)",
    ],
}


CRASHES = {
    ValueError: "`randint` needs the smaller number first. Which two numbers is yours given?",
    RecursionError: "Your function calls itself, over and over. To pick a number, call `randint`.",
}


def draw(function, *args, times=150):
    """Every result of many calls, and the words that describe those calls."""
    first = call(function, *args, mistakes=CRASHES)
    # The plain function is far quicker than `call`, and the check as a whole is still bounded.
    with redirect_stdout(io.StringIO()):
        values = [first.value] + [function.function(*args) for _ in range(times - 1)]
    for value in values:
        if value is None and first.printed.strip():
            first.fail("`print` only shows the number. To hand it back, use `return`.")
        if value is None:
            first.fail("It gave nothing back. Does it end with a `return` line?")
        if callable(value):
            first.fail("It gave back a function. To get a number, call it, with brackets.")
        if isinstance(value, str):
            first.fail("It gave back text. Return just the number, with no quote marks.")
        if type(value) is not int:
            first.fail(f"It gave back {value!r:.40}, but it should give back one whole number.")
    return values, f"I called {first.text} {times} times"


def must_vary(function, values, tried):
    if len(set(values)) > 1:
        return
    if re.search(r"(?m)^[^#\n]*\b(seed|Random)\(", function.program.source):
        why = "The seed sends every call back to the same start. Take it out of your function."
    else:
        why = "Each call needs a new pick, so `randint` must be called inside your function."
    fail(f"{tried} and got {values[0]} every time.", why)


def listed(numbers):
    words = [str(number) for number in sorted(set(numbers))]
    return ", ".join(words if len(words) <= 13 else [*words[:6], "…", words[-1]])


SMALL_RANGES = [(1, 4), (41, 45), (0, 2)]


@exercise("pick_secret", points=0)
def test_the_secret_is_random(pick_secret):
    """It returns a whole number, and not always the same one."""
    values, tried = draw(pick_secret, 1, 100)
    must_vary(pick_secret, values, tried)
    if set(values) == {1, 100}:
        fail(f"{tried} and got only 1 and 100.", "The numbers in between need a chance too.")


@exercise("pick_secret", points=0)
def test_the_range_comes_from_the_arguments(pick_secret):
    """It uses `low` and `high`, not a fixed range."""
    values, tried = draw(pick_secret, 41, 45)
    got = f"{tried} and got numbers from {min(values)} to {max(values)}."
    too_low, too_high = min(values) < 39, max(values) > 47
    if too_low and not 44 <= max(values) <= 46:
        fail(got, "It should stay within 41 to 45. Use `low` and `high`, not fixed numbers.")
    if too_low:
        fail(got, "It starts too far down. Does it use `low`?")
    if too_high:
        fail(got, "It goes too far up. `high` should be the largest number that can come up.")


@exercise("pick_secret", points=1)
def test_nothing_outside_the_range(pick_secret):
    """The secret is never outside the range."""
    for low, high in SMALL_RANGES:
        values, tried = draw(pick_secret, low, high)
        if max(values) > high:
            far = "one too far" if max(values) == high + 1 else "too far"
            fail(
                f"{tried}, and {max(values)} came up. That is {far}: the top is {high}.",
                "`randint` already includes its top number, so there is nothing to add.",
            )
        if min(values) < low:
            fail(
                f"{tried}, and {min(values)} came up. That is below the bottom, {low}.",
                "`randint` already includes its bottom number, so there is nothing to take off.",
            )


@exercise("pick_secret", points=1)
def test_the_top_can_come_up(pick_secret):
    """`high` itself can be the secret."""
    for low, high in SMALL_RANGES:
        values, tried = draw(pick_secret, low, high)
        if high not in values:
            fail(
                f"{tried} and got {listed(values)}, but never {high}.",
                "The top is left out. Is there a `- 1`, or a tool such as `randrange` "
                "that stops one short?",
            )


@exercise("pick_secret", points=1)
def test_the_bottom_can_come_up(pick_secret):
    """`low` itself can be the secret."""
    for low, high in SMALL_RANGES:
        values, tried = draw(pick_secret, low, high)
        if low not in values:
            fail(
                f"{tried} and got {listed(values)}, but never {low}.",
                "The bottom is left out. Does your range start at `low` itself?",
            )


@exercise("pick_secret", points=1)
def test_any_range(pick_secret):
    """No number is skipped, and the range can be wide or hold just one number."""
    values, tried = draw(pick_secret, 41, 45)
    if missing := {42, 43, 44} - set(values):
        fail(f"{tried} and never got {listed(missing)}.", "Every number needs its chance.")
    values, tried = draw(pick_secret, 101, 300)
    if min(values) > 140 or max(values) < 260:
        fail(f"{tried} and got only {min(values)} to {max(values)}.", "Use the whole range.")
    expect(pick_secret, 8, 8, returns=8, nudge="From 8 to 8 there is only one choice.")


def expect_count(how_many_secrets, low, high, count):
    mistakes = {
        count - 1: "That is one too few. Both ends can be the secret, so count them both.",
        count - 2: "That counts only the numbers in between. Both ends can be the secret too.",
        count + 1: "That is one too many. Try it on your fingers, from 3 to 5.",
        2 - count: "The subtraction is back to front. Which is bigger, `low` or `high`?",
        high: "`high` is the answer only when the range starts at 1. Use `low` as well.",
    }
    nudge = f"How many numbers do you say when you count from {low} to {high}?"
    expect(how_many_secrets, low, high, returns=count, mistakes=mistakes, nudge=nudge)


@exercise("how_many_secrets", points=2)
def test_both_ends_are_counted(how_many_secrets):
    """Both ends of the range are counted."""
    for low, high, count in [(11, 15, 5), (1, 50, 50), (0, 9, 10), (8, 8, 1)]:
        expect_count(how_many_secrets, low, high, count)


@exercise("attempt_banner", points=1)
def test_the_attempt_and_the_limit(attempt_banner):
    """The banner starts with the attempt and the limit."""
    for attempt, attempts in [(2, 9), (4, 12)]:
        result = call(attempt_banner, attempt, attempts)
        if not isinstance(result.value, str) or not re.match(
            rf"(?i)\W*attempt\W*{attempt}\W*of\W*{attempts}\b", result.value
        ):
            expect_banner(attempt_banner, attempt, attempts)


@exercise("attempt_banner", points=1)
def test_the_whole_banner(attempt_banner):
    """The whole banner is right, with the attempts still to come."""
    for attempt, attempts in [(2, 9), (4, 12), (5, 5)]:
        expect_banner(attempt_banner, attempt, attempts)


WHOLE_SUM = "Python does a sum only when all of it is inside one pair of { and }."


def expect_banner(attempt_banner, attempt, attempts):
    def banner(first, second, more):
        return f"Attempt {first} of {second}, then {more} more"

    more = attempts - attempt
    got = call(attempt_banner, attempt, attempts).value
    if isinstance(got, tuple):
        nudge = "Commas join things only inside `print`. Make one piece of text, with an f-string."
    elif "{" in str(got):
        nudge = "The { and } were not filled in. Is there an `f` before the opening quote mark?"
    elif "attempts" in str(got):
        nudge = "A name is swapped for its value only when it has { and } round it."
    else:
        nudge = "Compare the two, one character at a time."
    mistakes = {
        banner(attempt, attempts, -more): "The subtraction is back to front.",
        banner(attempt, attempts, more + 1): "Count only the attempts that come after this one.",
        banner(attempt, attempts, f"{attempts}-{attempt}"): WHOLE_SUM,
        banner(attempt, attempts, f"{attempts} - {attempt}"): WHOLE_SUM,
        banner(attempts, attempt, more): "`attempt` and `attempts` have changed places.",
        banner(3, 7, 4): "Those are the example's numbers. Use the parameters, inside { and }.",
    }
    wanted = banner(attempt, attempts, more)
    expect(attempt_banner, attempt, attempts, returns=wanted, mistakes=mistakes, nudge=nudge)


@exercise("roll_two_dice", points=2)
def test_two_separate_dice(roll_two_dice):
    """The totals are those of two separate dice."""
    totals, tried = draw(roll_two_dice, times=1000)
    must_vary(roll_two_dice, totals, tried)
    if all(total % 2 == 0 for total in totals):
        fail(
            f"{tried} and got only even totals: {listed(totals)}.",
            "That is one roll, doubled. Each dice needs its own `randint` call.",
        )
    if set(totals) != set(range(2, 13)):
        fail(
            f"{tried} and got these totals: {listed(totals)}.",
            "Two dice, each showing 1 to 6, add up to every total from 2 to 12 and no other.",
        )
    counts = Counter(totals)
    # Expect 444 from two dice and 273 from one pick; this limit is over five deviations from both.
    if counts[6] + counts[7] + counts[8] < 355:
        fail(
            f"{tried}. I got {counts[7]} sevens and {counts[12]} twelves.",
            "Real dice make 7 in six ways and 12 in only one, so sevens should be far more "
            "common. Roll each dice separately, then add them.",
        )


@exercise("pick_in_steps", stretch=True)
def test_exactly_the_choices(pick_in_steps):
    """Each of the choices can come up, and nothing else."""
    for first, step, count in [(20, 10, 3), (7, 3, 5), (1, 2, 4)]:
        wanted = {first + step * steps for steps in range(count)}
        values, tried = draw(pick_in_steps, first, step, count)
        must_vary(pick_in_steps, values, tried)
        got = set(values)
        if got == wanted:
            continue
        if got == wanted | {first + step * count}:
            why = "That is one choice too many. From 0 to `count` is more than `count` numbers."
        elif min(got) == first + step:
            why = "`first` itself never comes up. How many steps does it take to stay there?"
        elif got < wanted:
            why = "Some choices never come up. What is the largest number of steps?"
        elif any((value - min(got)) % step for value in got):
            why = "Some land between the steps. Pick how many steps to take, then multiply."
        else:
            why = "The steps are the right size. Do they start from `first`?"
        fail(f"{tried} and got {listed(got)}.", f"The choices are {listed(wanted)}.", why)
    expect(pick_in_steps, 9, 4, 1, returns=9, nudge="With one choice, it must be `first`.")
