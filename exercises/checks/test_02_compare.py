"""Checks and hints for worksheet 02."""

import re

from guessing.checking import call, exercise, expect, fail

HINTS = {
    "compare": [
        "There are three possible answers, so you need three branches: `if`, `elif` and `else`.",
        "The word describes the guess. When `guess < secret`, the guess is the low one.",
        "Here is the first branch. Add the other two.\n\n    if guess < secret:\n"
        '        return "low"',
    ],
    "medal_for": [
        "Be Python. With `attempts` as 2, try the tests from the top. Where do you stop?",
        "The first true test wins, and 2 is `<= 7`. The tests below it never get a turn.",
        "Put the fussiest test first, starting with `if attempts <= 3:`. Move each medal with it.",
    ],
    "is_near_miss": [
        "First work out the gap between the two numbers. Which function drops a minus sign?",
        "Two things must both be true: the gap is not too big, and it is not 0.",
        "A comparison is already `True` or `False`, so you can return it:\n\n"
        "    gap = abs(guess - secret)\n    return gap ___ and gap ___",
    ],
    "time_to_stop": [
        "Run the try-it cell. Where does that `None` come from?",
        "One bug: it shows its answer but never hands it back. The other is one word in the test.",
        "Swap each `print` for a `return`. Then ask: must both things happen, or is one enough?",
    ],
    "warmer_or_colder": [
        "Make two variables: how far off the previous guess was, and how far off this one is.",
        "Use `abs` for both gaps, since a guess can jump over the secret. Smaller is warmer.",
        "You need four branches. A right guess is also closer, so test for that one first.",
    ],
}

SWAPPED = "Are low and high swapped? The word describes the guess, not the secret."
QUOTED = "The quote marks make that text. Write True and False without them."


@exercise("compare", points=0)
def test_the_answer_depends_on_the_numbers(compare):
    """It returns words that depend on the guess and the secret."""
    answers = [call(compare, *pair).value for pair in [(3, 8), (8, 3), (5, 5)]]
    if not any(answer in ("low", "high", "correct") for answer in answers):
        expect(compare, 3, 8, returns="low", nudge='Return just "low", "high" or "correct".')
    if answers[0] == answers[1] == answers[2]:
        fail(
            f'compare(3, 8), compare(8, 3) and compare(5, 5) all gave back "{answers[0]}".',
            "Do your tests compare `guess` with `secret`, using the values that were passed in?",
        )


@exercise("compare", points=1)
def test_small_guess(compare):
    """A guess below the secret is "low"."""
    mistakes = {"high": SWAPPED, "correct": "Only a guess that equals the secret is correct."}
    for guess, secret in [(20, 65), (9, 10), (0, 1), (499, 500)]:
        expect(compare, guess, secret, returns="low", mistakes=mistakes)


@exercise("compare", points=1)
def test_big_guess(compare):
    """A guess above the secret is "high"."""
    mistakes = {
        "low": "This guess is above the secret. Which way does each of your < and > signs point?",
        "correct": "Only a guess that equals the secret is correct.",
    }
    for guess, secret in [(65, 20), (10, 9), (1, 0), (501, 500)]:
        expect(compare, guess, secret, returns="high", mistakes=mistakes)


@exercise("compare", points=1)
def test_right_guess(compare):
    """A guess equal to the secret is "correct"."""
    caught = "An equal guess lands in the {} branch. Is there a `{}`, or an `else`, that takes it?"
    mistakes = {"low": caught.format("low", "<="), "high": caught.format("high", ">=")}
    for number in (65, 1, 100):
        expect(compare, number, number, returns="correct", mistakes=mistakes)
    # Two equal numbers that are different objects, to catch `is` in place of `==`.
    expect(compare, 1000, int("1000"), returns="correct", nudge="Compare numbers with `==`.")


def holds(function, pattern):
    """Is this in the code, outside its comments? It only chooses the words, never the mark."""
    return re.search(rf"(?m)^[^#\n]*{pattern}", function.program.source)


def lonely_number(function):
    if found := holds(function, r"\bor +(\d+) *(:|or\b|$)"):
        return f"`or {found[1]}` always counts as true. Each side of `or` must be a whole question."
    return ""


def expect_medal(medal_for, medal, attempts, mistakes):
    for each in attempts:
        nudge = f"Try your tests from the top with {each}. Which is the first that is true?"
        if lonely := lonely_number(medal_for):
            mistakes, nudge = {}, lonely
        expect(medal_for, each, returns=medal, mistakes=mistakes, nudge=nudge)


EDGE = "{} attempts is just enough for {}. Does your test use `<` where it needs `<=`?"
TOO_SOON = "The test for {} is true as well, and Python reaches it first. Which should come first?"


@exercise("medal_for", points=0)
def test_slow_wins(medal_for):
    """Six or seven attempts still earn bronze, and more earn nothing."""
    expect_medal(medal_for, "bronze", [6, 7], {"no medal": EDGE.format(7, "bronze")})
    expect_medal(medal_for, "no medal", [8, 20], {})


@exercise("medal_for", points=1)
def test_gold(medal_for):
    """Up to three attempts earn gold."""
    mistakes = {medal: TOO_SOON.format(medal) for medal in ("silver", "bronze")}
    if call(medal_for, 3).value == "gold":
        mistakes = dict.fromkeys(mistakes, "Gold is for 3 or fewer, not only for exactly 3.")
    expect_medal(medal_for, "gold", [1, 2], mistakes)
    expect_medal(
        medal_for, "gold", [3], dict.fromkeys(["silver", "bronze"], EDGE.format(3, "gold"))
    )


@exercise("medal_for", points=1)
def test_silver(medal_for):
    """Four or five attempts earn silver."""
    expect_medal(medal_for, "silver", [4], {"bronze": TOO_SOON.format("bronze")})
    expect_medal(medal_for, "silver", [5], {"bronze": EDGE.format(5, "silver")})


def slips_in(function):
    slips = {}
    if holds(function, r"\b(true|false)\b"):
        slips[NameError] = "`True` and `False` start with a capital, and have no quote marks."
    if holds(function, r"\babs\(\w+,"):
        slips[TypeError] = "`abs` takes one number. Do the subtraction inside its brackets."
    return slips


def expect_truth(function, *args, returns, why):
    lonely = lonely_number(function)
    mistakes = {not returns: lonely or why, str(returns): QUOTED}
    nudge = lonely or "Return True or False."
    expect(function, *args, returns=returns, mistakes=mistakes | slips_in(function), nudge=nudge)


@exercise("is_near_miss", points=0)
def test_near_and_far_differ(is_near_miss):
    """It tells a near guess from a far one."""
    pairs = [(61, 60), (59, 60), (90, 60), (10, 60)]
    slips = slips_in(is_near_miss)
    if len({repr(call(is_near_miss, *pair, mistakes=slips).value) for pair in pairs}) == 1:
        expect_truth(is_near_miss, 61, 60, returns=True, why="61 is only 1 away from 60.")
        why = "90 is 30 away. Does an `or` let everything through, where you need `and`?"
        expect_truth(is_near_miss, 90, 60, returns=False, why=why)


@exercise("is_near_miss", points=1)
def test_both_sides(is_near_miss):
    """A guess can be near, or far, on either side of the secret."""
    why = "A guess can be off on either side. `abs` makes the gap positive both ways."
    for guess, near in [(61, True), (59, True), (90, False), (10, False)]:
        expect_truth(is_near_miss, guess, 60, returns=near, why=why)


@exercise("is_near_miss", points=1)
def test_the_edge_of_near(is_near_miss):
    """Three away is near, and four away is not."""
    for guess in (23, 17, 22, 18):
        why = "Anything up to and including 3 away is near. Do you need `<=`?"
        expect_truth(is_near_miss, guess, 20, returns=True, why=why)
    for guess in (24, 16):
        expect_truth(is_near_miss, guess, 20, returns=False, why="4 away is too far to be near.")


@exercise("is_near_miss", points=1)
def test_a_hit_is_no_miss(is_near_miss):
    """The right number is not a near miss, though its neighbour is."""
    expect_truth(is_near_miss, 76, 75, returns=True, why="76 is only 1 away from 75.")
    why = "That guess is right, so it is not a miss at all. Rule out a gap of 0."
    expect_truth(is_near_miss, 75, 75, returns=False, why=why)


@exercise("time_to_stop", points=1)
def test_the_answer_is_returned(time_to_stop):
    """It returns True or False."""
    why = "The guess is wrong and there are attempts left, so the game goes on."
    for guess, left in [(20, 5), (80, 1)]:
        expect_truth(time_to_stop, guess, 65, left, returns=False, why=why)
    expect_truth(time_to_stop, 65, 65, 0, returns=True, why="A win on the last attempt ends it.")


@exercise("time_to_stop", points=1)
def test_either_reason_is_enough(time_to_stop):
    """A right guess ends the game, and so does running out."""
    why = "A right guess ends the game, even with attempts to spare. Is one reason enough?"
    expect_truth(time_to_stop, 65, 65, 3, returns=True, why=why)
    why = "With no attempts left the game ends, even though the guess was wrong."
    for guess in (20, 80):
        expect_truth(time_to_stop, guess, 65, 0, returns=True, why=why)
    why = "The guess is wrong and there are attempts left, so the game goes on."
    expect_truth(time_to_stop, 20, 65, 3, returns=False, why=why)


@exercise("warmer_or_colder", stretch=True)
def test_closer_and_further(warmer_or_colder):
    """Closer is "warmer" and further is "colder", on either side of the secret."""
    backwards = {"colder": "This guess is closer than the last, and a smaller gap is warmer."}
    expect(warmer_or_colder, 20, 50, 60, returns="warmer", mistakes=backwards)
    nudge = "Compare how far each guess is from the secret, on whichever side. `abs` helps."
    for previous, guess, word in [
        (50, 20, "colder"),
        (90, 70, "warmer"),
        (70, 90, "colder"),
        (55, 80, "colder"),
        (30, 61, "warmer"),
    ]:
        expect(warmer_or_colder, previous, guess, 60, returns=word, nudge=nudge)


@exercise("warmer_or_colder", stretch=True)
def test_a_tie_and_a_win(warmer_or_colder):
    """An equal gap is "same", and the secret itself is "correct"."""
    for previous, guess in [(55, 65), (30, 30)]:
        nudge = "Both guesses are equally far from the secret. That needs its own branch."
        expect(warmer_or_colder, previous, guess, 60, returns="same", nudge=nudge)
    nudge = "A right guess is closer too, so test for it before anything else."
    expect(warmer_or_colder, 50, 60, 60, returns="correct", nudge=nudge)
