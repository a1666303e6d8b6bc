"""Checks for the project. The answer is a whole script, and the referee plays it."""

from functools import lru_cache

from guessing.checking import exercise, fail, judge_game
from guessing.game.rules import LEVELS
from guessing.referee.claims import mask
from guessing.referee.findings import Blocked
from guessing.referee.scripts import inquiry_into
from guessing.running.explain import quote_run

HINTS = {
    "number_guessing_game": [
        "Start tiny: import `randint`, draw a secret, ask for one guess, and say whether it is "
        "right. Run that. Then add the loop, then the hints, then the limit.",
        "Give the asking a function of its own, which loops until it has a whole number from 1 "
        "to 100 and returns it. Then typos can never cost an attempt. Lessons 03 and 04 have the "
        "pieces.",
        "To notice a repeat, the program must remember every guess so far, not just the last. "
        "What holds many values, and can grow? Look back at lesson 09.",
        "Make an empty list before the loop. For each guess, first ask `if guess in tried:`. If "
        "so, say so and ask again. If not, append it, and only then count the attempt.",
    ],
}


@exercise("number_guessing_game", points=1)
def test_can_be_won(number_guessing_game):
    """The right guess wins, and ends the round."""
    judge_game(number_guessing_game, "cannot-win", "keeps-asking")


@exercise("number_guessing_game", points=1)
def test_secret(number_guessing_game):
    """There is one random secret from 1 to 100, and it stays secret."""
    faults = "secret-fixed", "secret-changes", "secret-shown", "wrong-range"
    judge_game(number_guessing_game, *faults)


@exercise("number_guessing_game", points=1)
def test_hints(number_guessing_game):
    """A miss is called too low or too high."""
    judge_game(number_guessing_game, "no-hints", "hints-swapped")


@exercise("number_guessing_game", points=1)
def test_seven_attempts(number_guessing_game):
    """There are exactly seven attempts, and the last can win."""
    judge_game(number_guessing_game, "wrong-attempts", "last-guess-ignored")


@exercise("number_guessing_game", points=1)
def test_reveal(number_guessing_game):
    """A loss reveals the secret."""
    judge_game(number_guessing_game, "secret-not-revealed")


@exercise("number_guessing_game", points=1)
def test_text_is_free(number_guessing_game):
    """Text or an empty line costs no attempt."""
    judge_game(number_guessing_game, "text-crashes", "text-ends-game", "text-costs-attempt")


@exercise("number_guessing_game", points=1)
def test_out_of_range_is_free(number_guessing_game):
    """A number outside 1 to 100 costs no attempt."""
    judge_game(number_guessing_game, "range-costs-attempt")


@lru_cache(maxsize=1)
def inquiry(script):
    return inquiry_into(script, LEVELS["classic"])


def play(script, guesses):
    """One round with an ordinary secret, 42 in the classic game."""
    judge_game(script)  # says why, if it can't be played at all
    try:
        return inquiry(script).play(inquiry(script).secret, guesses)
    except Blocked as blocked:
        cause = blocked.cause
    fail(str(cause))


@exercise("number_guessing_game", points=1)
def test_repeat_is_noticed(number_guessing_game):
    """A number that was already guessed gets a message of its own."""
    first_times = [[20, 80, 30, 70], [80, 20, 70, 30], [20, 30, 80, 70]]
    replies = [reply for each in first_times for reply in play(number_guessing_game, each).replies]
    usual = set(mask("\n".join(replies)).split("\n"))
    for guesses, nudge in [
        ([20, 20], "Keep a list of guesses, made before the loop. Print if the new one is in it."),
        ([80, 80], "Are guesses that were too high remembered too?"),
        ([20, 80, 30, 20], "Remember every guess so far, not just the last one."),
    ]:
        round = play(number_guessing_game, guesses)
        if set(mask(round.reply).splitlines()) <= usual:
            fail(
                f"I guessed {guesses[-1]} twice:",
                quote_run(round.run),
                "The second time should get a message of its own, to say that it is a repeat.",
                nudge,
            )


@exercise("number_guessing_game", points=2)
def test_repeat_is_free(number_guessing_game):
    """A repeated guess costs no attempt."""
    misses = [20, 80, 30, 70, 25, 75, 35, 65, 15, 85, 10, 90]
    plain = play(number_guessing_game, misses)
    if plain.state != "over" or len(plain.replies) < 4:
        fail("I can't tell whether a repeat is free until the game allows seven attempts.")
    # Held to the game's own limit, so that being one attempt out costs only once.
    allowed = len(plain.replies)
    round = play(number_guessing_game, [20, 20, 80, 30, 20, 80, *misses[3:]])
    if len(round.replies) != allowed + 3:
        nudge = "Look for a repeat first, and count the attempt only if the guess is new."
        if len(round.replies) > allowed + 3:
            nudge = "A repeat should leave the count as it was. Does yours hand attempts back?"
        fail(
            "I made some guesses twice:",
            quote_run(round.run),
            f"Repeats are free, so it should have ended after {allowed} different numbers.",
            nudge,
        )
