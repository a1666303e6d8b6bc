"""Checks for worksheet 04. The referee judges play_game by playing it, so any wording passes."""

import ast
import re

import classic_game as classic

from guessing.checking import exercise, expect, fail, judge_game, try_call, uses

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
        result.fail("It stopped asking too soon. Does a return or a break leave the loop early?")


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
        if re.search(r"\w *=\+ *1", count_guesses.program.source):
            mistakes[1] = "`=+ 1` just stores 1. To add 1, the plus comes first: `+= 1`."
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
        "waiting": "Its patience should have run out. Does the count change each time round? "
        "If it does, look at your test: is it off by one?",
        "looping": "Does each time round the loop ask again, and count?",
    }
    too_soon = (
        "It gave up too soon. It may ask `patience` times: 3, unless the call says otherwise."
    )
    if len(try_call(ask_to_replay, typed=["eh", "yes"]).run.typed) == 1:
        too_soon = "It asked only once. Is input() inside the loop, and the last return outside it?"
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
    nudge = "Only the whole word is a clear answer. Compare with ==."
    hears_out(ask_to_replay, typed=["yesterday", "no"], returns=False, nudge=nudge)
    hears_out(ask_to_replay, typed=["not sure", "yes"], returns=True, nudge=nudge)


@exercise("play_game", points=0)
def test_a_game_with_a_loop(play_game):
    """It is a game, and a loop gives the attempts."""
    first = classic.play(play_game, [10])
    if re.search(r"'parse_guess' is not defined|read_guess\(\) takes", str(first.run.error)):
        first.fail(
            f"Python stopped with {type(first.run.error).__name__}: {first.run.error}",
            "This worksheet has read_guess(text) in place of parse_guess. Give it only the text.",
        )
    heights, _ = classic.stack_heights(play_game, [10, 20, 30, 35])
    if len(heights) == 4 and heights[1] < heights[2] < heights[3]:
        fail("Each attempt is a new call. That is lesson 05's way! Here, use a while loop.")
    if len(heights) < 4 and not uses(play_game, ast.While, ast.For):
        fail("I can't find a loop. Put the asking inside a while, so that it happens again.")
    classic.must_heed_the_secret(play_game)


@exercise("play_game", points=1)
def test_winning(play_game):
    """The right guess wins, and ends the game."""
    judge_game(play_game, "cannot-win", "keeps-asking")


@exercise("play_game", points=1)
def test_hints(play_game):
    """A miss gets a true hint, and the secret stays hidden."""
    for miss in (10, 90):
        game = classic.play(play_game, [miss])
        if isinstance(game.value, str) and re.search("(?i)low|high", game.value):
            game.fail("It gave back its hint, and return ends the whole game. Print the hint.")
    judge_game(play_game, "no-hints", "hints-swapped", "secret-shown")


@exercise("play_game", points=1)
def test_attempts(play_game):
    """It gives the right number of attempts, and a loss shows the secret."""
    judge_game(play_game, "wrong-attempts", "last-guess-ignored", "secret-not-revealed")
    for attempts in (1, 3, 10):
        game = classic.play(play_game, classic.MISSES, attempts=attempts)
        classic.must_not_break(game, play_game)
        if classic.guesses_in(game) != attempts:
            game.fail(
                f"The number of guesses should be {attempts}, "
                f"but I got {classic.guesses_in(game)}.",
                "Is there a 7 in your code where it should say attempts?",
            )
    first, second = (classic.play(play_game, classic.MISSES, afresh=False) for _ in range(2))
    if classic.guesses_in(second) != classic.guesses_in(first):
        second.fail("That was my second game. Start the count afresh, inside the function.")


@exercise("play_game", points=1)
def test_typos(play_game):
    """Text and numbers out of range are free."""
    game = classic.play(play_game, ["abc"])
    if re.search("not supported between.*NoneType", str(game.run.error)):
        game.fail(
            "It crashed, because a typo gives None, and None can't be compared with a number.",
            "Test `is None` first, and use continue to skip the rest of the body.",
        )
    classic.typos_must_be_free(play_game, "After a typo, is the new guess stored?")


@exercise("play_game", points=1)
def test_what_it_gives_back(play_game):
    """It gives back True for a win and False for a loss."""
    nudge = (
        "Check the return on this path. True and False have no quote marks, "
        "and printing them is not enough."
    )
    classic.must_give_back_who_won(play_game, lambda game: nudge)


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
