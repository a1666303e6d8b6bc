"""Checks for worksheet 06: functions as values, lambdas and conditional expressions."""

import ast

from guessing.checking import call, exercise, expect, fail, is_lambda, uses
from guessing.checking.calls import show

HINTS = {
    "check_guess": [
        "A lambda is the word `lambda`, its parameters, a colon and one expression. No `return`.",
        'Start with two results, and get that running:\n    "low" if guess < secret else "high"',
        "For the third result, swap the value after `else` for another `a if test else b`.",
    ],
    "attempts_phrase": [
        "A conditional expression chooses between all that is before `if`, and all that is after "
        "`else`. What are those two here?",
        "The number is joined only to the value before `if`. The value after `else` never gets it.",
        "Either give both values the number, or put round brackets around the choice of word.",
    ],
    "choose_voice": [
        "Try `choose_voice(6)` in a new cell. Is that a function, or a finished sentence?",
        "Brackets after a function's name call it straight away.",
        "`calm_voice` is the function. Give back just that, and the same for the other voice.",
    ],
    "better_guess": [
        "`penalty` is a function, so you can call it: `penalty(first)` is a number.",
        "Compare the two penalties, but return `first` or `second`. Who wins when they are equal?",
        'The docstring goes straight after the def line:\n    """Say what it gives back."""\n'
        "Then one line will do:\n    return first if ... else second",
    ],
    "checker_for": [
        "`return` can hand back a function, and `lambda` makes one.",
        "A lambda written inside `checker_for` can use `secret` without having it as a parameter.",
        "Finish this with the three-way choice from exercise 1:\n    return lambda guess: ...",
    ],
}

BACKWARDS = 'That is the wrong way round. The guess comes first, and "low" describes the guess.'


def expect_result(function, *args, returns):
    opposite = {"low": "high", "high": "low"}
    if returns == "correct":
        mistakes = dict.fromkeys(
            opposite, "Equal numbers need a third result, after a second else."
        )
    else:
        mistakes = {
            opposite[returns]: BACKWARDS,
            "correct": 'Keep "correct" for a guess that equals the secret.',
        }
    expect(function, *args, returns=returns, mistakes=mistakes)


@exercise("check_guess", points=0)
def test_is_a_lambda(check_guess):
    """check_guess is a lambda that does the comparing itself."""
    if not callable(check_guess):
        fail(
            f"check_guess holds {show(check_guess)}, which is not a function.",
            "Start it like this:",
            "    check_guess = lambda guess, secret: ...",
        )
    if not is_lambda(check_guess):
        fail(
            "check_guess was made with def, and this exercise asks for a lambda.",
            "Start it like this:",
            "    check_guess = lambda guess, secret: ...",
        )
    if uses(check_guess, ast.FunctionDef):
        fail(
            "Your lambda passes the work on to a function made with def.",
            "Do the comparing in the lambda itself, with `a if test else b`.",
        )


@exercise("check_guess", points=0)
def test_gives_back_rather_than_prints(check_guess):
    """check_guess gives back its result."""
    result = call(check_guess, 25, 60)
    if result.value is None and result.printed:
        result.fail(
            "It printed its result, and gave back None.",
            "Take out the print. A lambda hands back the value of its expression by itself.",
        )


@exercise("check_guess", points=2)
def test_misses(check_guess):
    """A guess below the secret is "low", and one above it is "high"."""
    expect_result(check_guess, 25, 60, returns="low")
    expect_result(check_guess, 80, 60, returns="high")
    expect_result(check_guess, 9, 10, returns="low")
    expect_result(check_guess, 100, 99, returns="high")


@exercise("check_guess", points=1)
def test_exact_guess(check_guess):
    """Only the secret itself is "correct"."""
    expect_result(check_guess, 60, 60, returns="correct")
    expect_result(check_guess, 59, 60, returns="low")
    expect_result(check_guess, 61, 60, returns="high")
    expect_result(check_guess, 1, 1, returns="correct")


def expect_phrase(attempts_phrase, count, word):
    wrong_word = "attempts" if word == "attempt" else "attempt"
    mistakes = {
        word: "The number is missing. It has to be joined to both words, not just one of them.",
        f"{count} {wrong_word}": "Only the number 1 goes without the s.",
        f"{count}{word}": "There should be a space after the number.",
        f"{{count}} {word}": "That text needs an f of its own, before its quote mark.",
    }
    nudge = "Whichever word is chosen, count and a space must come before it."
    expect(attempts_phrase, count, returns=f"{count} {word}", mistakes=mistakes, nudge=nudge)


@exercise("attempts_phrase", points=0)
def test_one_attempt(attempts_phrase):
    """One is still "1 attempt"."""
    expect_phrase(attempts_phrase, 1, "attempt")


@exercise("attempts_phrase", points=1)
def test_several_attempts(attempts_phrase):
    """Several attempts get their number and an s."""
    for count in (2, 7, 21):
        expect_phrase(attempts_phrase, count, "attempts")


@exercise("attempts_phrase", points=1)
def test_no_attempts(attempts_phrase):
    """Zero takes an s, like any number but one."""
    for count in (0, 5):
        expect_phrase(attempts_phrase, count, "attempts")


def function_from(maker, argument, nudge, mistakes=None):
    result = call(maker, argument, mistakes=mistakes)
    if not callable(result.value):
        result.fail(
            f"It gave back {show(result.value)}, but it should give back a function.",
            "Is there a return?" if result.value is None else nudge,
        )
    return result


def expect_voice(choose_voice, attempts_left, name):
    def calm_voice(result):
        return f"calm {result}"

    def worried_voice(result):
        return f"worried {result}"

    nudge = (
        "Brackets call a voice straight away. "
        "The function itself is its bare name, without quote marks or brackets."
    )
    mistakes = {
        TypeError: "Even empty brackets call a function. Take the brackets away.",
        NameError: "Check the spelling. A voice needs no brackets or argument: it is called later.",
    }
    function_from(choose_voice, attempts_left, nudge, mistakes)
    # Stand-ins, so that a learner may reword the voices.
    chooser = choose_voice.given(calm_voice=calm_voice, worried_voice=worried_voice)
    chosen = function_from(chooser, attempts_left, nudge)
    if call(chosen.value, "high").value != f"{name} high":
        chosen.fail(
            f"It gave back {show(chosen.value)}, but it should give back {name}_voice.",
            "The worried voice is for 2 attempts or fewer, and the calm one for all the rest.",
        )


@exercise("choose_voice", points=1)
def test_gives_back_a_voice(choose_voice):
    """It gives back the calm or the worried function itself."""
    expect_voice(choose_voice, 5, "calm")
    expect_voice(choose_voice, 1, "worried")


@exercise("choose_voice", points=1)
def test_when_the_worry_starts(choose_voice):
    """The voice changes between 3 attempts left and 2."""
    expect_voice(choose_voice, 3, "calm")
    expect_voice(choose_voice, 2, "worried")


def distance_from_60(guess):
    return abs(guess - 60)


def distance_from_15(guess):
    return abs(guess - 15)


def expect_better(better_guess, first, second, penalty, returns):
    other = first if returns == second else second
    penalties = f"The penalties are {penalty(first)} and {penalty(second)}"
    rule = "A tie goes to first." if penalty(first) == penalty(second) else "The smaller one wins."
    mistakes = {
        other: f"{penalties}. {rule}",
        penalty(returns): "That is the penalty. Give back the guess that earned it.",
        TypeError: "penalty is a function. Call it with one guess, as in penalty(first).",
        **dict.fromkeys(["first", "second"], "Give back the guess itself: no quote marks."),
    }
    expect(better_guess, first, second, penalty, returns=returns, mistakes=mistakes)


def expect_smaller_penalty(better_guess):
    expect_better(better_guess, 20, 70, distance_from_60, returns=70)
    expect_better(better_guess, 20, 70, distance_from_15, returns=20)
    expect_better(better_guess, 65, 11, distance_from_60, returns=65)
    expect_better(better_guess, 65, 11, distance_from_15, returns=11)


@exercise("better_guess", points=1)
def test_smaller_penalty_wins(better_guess):
    """The guess with the smaller penalty wins, whatever the penalty function is."""
    expect_smaller_penalty(better_guess)


@exercise("better_guess", points=1)
def test_tie(better_guess):
    """Only a tie or a smaller penalty lets the first guess win."""
    expect_better(better_guess, 55, 65, distance_from_60, returns=55)
    expect_better(better_guess, 65, 55, distance_from_60, returns=65)
    expect_better(better_guess, 65, 56, distance_from_60, returns=56)


@exercise("better_guess", points=1)
def test_docstring(better_guess):
    """The working function has a docstring."""
    expect_smaller_penalty(better_guess)
    if not (better_guess.function.__doc__ or "").strip():
        fail(
            "better_guess picks the smaller penalty, but it has no docstring.",
            "Describe it in triple quote marks, on the line straight after the def line. "
            "Nothing may come before it, not even the dots. A # comment is not a docstring.",
        )


def expect_from_checker(made, guess, returns, nudge=""):
    def your_checker(guess):  # a name for the messages
        return made.value(guess)

    nudges = {TypeError: "The function that you give back takes just one argument: the guess."}
    got = call(your_checker, guess, mistakes=nudges).value
    if got != returns:
        made.fail(
            f"I gave {guess} to the function that came back.",
            f"It gave back {show(got)}, but it should give back {show(returns)}.",
            nudge or ('"low" means that the guess is below the secret.' if got else ""),
        )


NEEDS_A_FUNCTION = "There is no guess to judge yet. Give back a lambda that will take one later."


@exercise("checker_for", stretch=True)
def test_checker_judges(checker_for):
    """The function that comes back judges guesses."""
    made = function_from(checker_for, 60, NEEDS_A_FUNCTION, {NameError: NEEDS_A_FUNCTION})
    for guess, returns in ((59, "low"), (61, "high"), (60, "correct")):
        expect_from_checker(made, guess, returns)


@exercise("checker_for", stretch=True)
def test_checkers_keep_their_own_secrets(checker_for):
    """Two checkers remember different secrets."""
    first = function_from(checker_for, 60, NEEDS_A_FUNCTION)
    second = function_from(checker_for, 15, NEEDS_A_FUNCTION)
    expect_from_checker(second, 15, "correct", "Use the secret that checker_for was given.")
    nudge = "In between I called checker_for(15), and the first checker forgot its own secret."
    expect_from_checker(first, 60, "correct", nudge)
