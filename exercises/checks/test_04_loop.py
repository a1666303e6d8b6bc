"""Checks for worksheet 04. The referee judges play_game by playing it, so any wording passes."""

import ast

from guessing.checking import Call, exercise, expect, fail, judge_game, note, uses
from guessing.checking.answers import explain
from guessing.referee.claims import mask
from guessing.referee.table import Guesser, is_broken
from guessing.running.run import learner_frames

HINTS = {
    "count_guesses": [
        "The loop ends when `guess` equals the secret. Which line in its body changes `guess`?",
        "The body needs to ask again, with a line just like the one above the loop.",
        "A right first guess skips the body altogether. So what should `count` start at?",
    ],
    "ask_to_replay": [
        "Leave patience for later. Ask in a loop, and return when you hear yes or no.",
        "Tidy the answer with `.strip().lower()` before you compare it.",
        "Loop while `patience > 0`, and take 1 off each time round. "
        "The last `return False` goes after the loop, lined up with `while`.",
    ],
    "play_game": [
        "Grow it in stages, and check after each: a loop that can be won, then hints, "
        "then the limit, then typos.",
        "Start a count above the loop, and test it against `attempts`. In the body, "
        "`read_guess(input(...))` gives you a number or `None`.",
        "Here is the plan. Turn each line into Python:\n"
        "    while an attempt is left:\n"
        "        ask for a guess\n"
        "        if it is None: continue\n"
        "        if it is the secret: return True\n"
        "        give a hint, and count the attempt\n"
        "    show the secret, and return False",
    ],
    "count_wasted": [
        "You need not remember every guess. What two numbers sum up all that the player knows?",
        "Keep `low` and `high`, starting at 1 and 100. A guess outside them is wasted.",
        "After a useful guess that is too low, `low = guess + 1`. A wasted guess moves nothing.",
    ],
}


def hears_out(function, *args, typed, **wanted):
    """Like expect, but it must also ask for all that there is to type."""
    result = expect(function, *args, typed=typed, **wanted)
    if len(result.run.typed) < len(typed):
        result.fail(
            "It stopped asking too soon. Is a return inside the loop that belongs after it?"
        )


@exercise("count_guesses", points=2)
def test_counting(count_guesses):
    """It asks until the guess is right, and counts every guess."""
    stuck = "Nothing in the loop changes guess, so it stays wrong for ever. Ask again in the body."
    for typed in ([60, 17], [17], [*range(1, 12), 17]):
        mistakes = {
            "looping": stuck,
            "flooding": stuck,
            "waiting": "I had already typed the secret. Is each guess an int, and stored in guess?",
            len(typed) - 1: "One too few. Does the first guess get counted?",
            len(typed) + 1: "One too many. What does count start at?",
        }
        hears_out(count_guesses, 17, typed=typed, returns=len(typed), mistakes=mistakes)


@exercise("ask_to_replay", points=1)
def test_yes_and_no(ask_to_replay):
    """Yes gives True and no gives False, whatever the capitals and spaces."""
    hears_out(ask_to_replay, typed=["yes"], returns=True, nudge="Ask with input(), then compare.")
    untidy = "Tidy the answer with .strip().lower() before you compare it."
    for text, wanted in [(" Yes ", True), (" NO ", False)]:
        mistakes = {"waiting": f"That was a clear answer. {untidy}", not wanted: untidy}
        hears_out(ask_to_replay, typed=[text], returns=wanted, mistakes=mistakes)


@exercise("ask_to_replay", points=2)
def test_patience(ask_to_replay):
    """It asks again after an unclear answer, until its patience runs out."""
    mistakes = {
        "waiting": "Its patience should have run out. Does the loop count, and use `patience`?",
        "looping": "Does each time round the loop ask again, and count?",
    }
    too_soon = (
        "It gave up too soon. It may ask `patience` times: 3, unless the call says otherwise."
    )
    for typed, keywords in [(["eh", "", "yes"], {}), ([*"abcd", "yes"], {"patience": 5})]:
        hears_out(
            ask_to_replay,
            typed=typed,
            keywords=keywords,
            returns=True,
            mistakes=mistakes | {False: too_soon},
        )
    for typed, keywords in [(["eh", "what", "why"], {}), (["eh", "what"], {"patience": 2})]:
        hears_out(ask_to_replay, typed=typed, keywords=keywords, returns=False, mistakes=mistakes)


MISSES = [10, 90, 20, 80, 30, 70, 35, 60, 38, 50, 40, 45]  # the secret is 42
TYPOS = ["abc", "", "4.5", "0", "101", "-5", " ", "1000", "4x", "ten"]


def play(play_game, guesses, afresh=True, **keywords):
    """One game with 42 as the secret, however it ends."""
    function = (play_game.given() if afresh else play_game).function
    player = Guesser(guesses).call(lambda: function(42, **keywords))
    settings = "".join(f", {name}={value}" for name, value in keywords.items())
    return Call(f"play_game(42{settings})", player)


def guesses_in(game):
    return len(game.run.guessed_at)


def must_not_break(game, play_game):
    if is_broken(game.run):
        game.fail(explain(game.run, play_game.program))


def stack_heights(play_game):
    """How many calls are open as each of the first few guesses is asked for."""
    heights = []

    def misses():
        for guess in (10, 20, 30, 35):
            heights.append(sum(1 for _ in learner_frames()))
            yield guess

    game = play(play_game, misses())
    if len(heights) < 2:
        must_not_break(game, play_game)
    if not heights:
        game.fail("It never asked for a guess. Does it reach a line that calls input()?")
    return heights, game


def must_heed_the_secret(play_game):
    right, wrong = (play(play_game, [guess]) for guess in (42, 41))
    if mask(right.printed) == mask(wrong.printed) and right.run.ending == wrong.run.ending:
        if "randint" in play_game.program.source and right.value is not True:
            right.fail("That should be a win. The secret is handed in, so don't draw a new one.")
        judge_game(play_game, "cannot-win")


@exercise("play_game", points=0)
def test_a_game_with_a_loop(play_game):
    """It is a game, and a loop gives the attempts."""
    heights, _ = stack_heights(play_game)
    if len(heights) == 4 and heights[1] < heights[2] < heights[3]:
        fail("Each attempt is a new call. That is lesson 05's way! Here, use a while loop.")
    if len(heights) < 4 and not uses(play_game, ast.While, ast.For):
        fail("I can't find a loop. Put the asking inside a while, so that it happens again.")
    must_heed_the_secret(play_game)


@exercise("play_game", points=1)
def test_winning(play_game):
    """The right guess wins, and ends the game."""
    judge_game(play_game, "cannot-win", "keeps-asking")


@exercise("play_game", points=1)
def test_hints(play_game):
    """A miss gets a true hint, and the secret stays hidden."""
    judge_game(play_game, "no-hints", "hints-swapped", "secret-shown")


@exercise("play_game", points=1)
def test_attempts(play_game):
    """It gives the right number of attempts, and a loss shows the secret."""
    judge_game(play_game, "wrong-attempts", "last-guess-ignored", "secret-not-revealed")
    for attempts in (1, 3, 10):
        game = play(play_game, MISSES, attempts=attempts)
        must_not_break(game, play_game)
        if guesses_in(game) != attempts:
            game.fail(
                f"The number of guesses should be {attempts}, but I got {guesses_in(game)}.",
                "Is there a 7 in your code where it should say attempts?",
            )
    first, second = (play(play_game, MISSES, afresh=False) for _ in range(2))
    if guesses_in(second) != guesses_in(first):
        second.fail("That was my second game. Start the count afresh, inside the function.")


@exercise("play_game", points=1)
def test_typos(play_game):
    """Text and numbers out of range are free."""
    judge_game(
        play_game, "text-crashes", "text-ends-game", "text-costs-attempt", "range-costs-attempt"
    )
    game = play(play_game, [*TYPOS, *MISSES])
    must_not_break(game, play_game)
    if guesses_in(game) != len(TYPOS) + guesses_in(play(play_game, MISSES)):
        game.fail(
            f"My first {len(TYPOS)} answers were all typos, but they were not all free.",
            "Only a whole number from 1 to 100 uses an attempt, however many typos there are.",
        )
    game = play(play_game, ["abc", 10, 101, 42])
    must_not_break(game, play_game)
    if game.run.ending == "waiting" and play(play_game, [10, 42]).run.ending != "waiting":
        game.fail(
            "I found the secret, but it kept asking.", "After a typo, is the new guess stored?"
        )
    if "isdigit" in play_game.program.source and is_broken(play(play_game, ["²"]).run):
        note("Typing ² crashes your game: .isdigit() says yes to it, but int() can't read it.")


@exercise("play_game", points=1)
def test_what_it_gives_back(play_game):
    """It gives back True for a win and False for a loss."""
    for guesses in ([42], [10, 42], [90, 42], MISSES, MISSES[1:]):
        gives_back(play_game, play(play_game, guesses))
    for guesses in ([*MISSES[:6], 42], ["abc", 42], [101, 42], ["abc", 0, *MISSES[:7]]):
        game = play(play_game, guesses)
        # A game that does not get to this ending has already lost a point for that.
        if game.run.ending in ("finished", "exited") and guesses_in(game) == len(guesses):
            gives_back(play_game, game)


def gives_back(play_game, game):
    won = "42" in game.run.typed
    if game.run.ending == "waiting":
        game.fail(f"It should have given back {won} by now, but it is still asking.")
    if game.run.ending != "finished":
        game.fail(explain(game.run, play_game.program))
    if game.value is not won:
        game.fail(
            f"I {'won' if won else 'lost'}, so it should give back {won}, not {game.value!r}.",
            "Check the return on this path. True and False have no quote marks, "
            "and printing them is not enough.",
        )


@exercise("count_wasted", stretch=True)
def test_wasted_guesses(count_wasted):
    """It counts the guesses that earlier ones had ruled out."""
    for typed, wasted, nudge in [
        ([80, 20, 63], 0, "Each of these guesses could have been right."),
        ([100, 1, 63], 0, "At the start, 1 and 100 are both possible."),
        ([80, 90, 20, 5, 63], 2, "80 rules out all above it, and 20 rules out all below it."),
        ([80, 80, 20, 20, 63], 2, "A guess rules itself out too, so a repeat is wasted."),
        ([70, 90, 80, 50, 10, 30, 63], 4, "A wasted guess must not widen the range again."),
    ]:
        hears_out(count_wasted, 63, typed=typed, returns=wasted, nudge=nudge)
