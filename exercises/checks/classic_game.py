"""What worksheets 04 and 05 both ask of play_game."""

import re

from guessing.checking import Call, judge_game, note
from guessing.checking.answers import explain
from guessing.referee.claims import mask
from guessing.referee.table import Guesser, is_broken
from guessing.running.run import learner_frames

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


def stack_heights(play_game, guesses):
    """How many calls are open as each of the first few guesses is asked for."""
    heights = []

    def misses():
        for guess in guesses:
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
    draws_its_own = re.search(r"(?m)^[^#\n]*\bsecret *=[^=\n]*randint", play_game.program.source)
    if draws_its_own and right.run.ending == "waiting":
        right.fail("That should be a win. The secret is handed in, so don't draw a new one.")
    if mask(right.printed) == mask(wrong.printed) and right.run.ending == wrong.run.ending:
        judge_game(play_game, "cannot-win")


def typos_must_be_free(play_game, nudge):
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
        game.fail("I found the secret, but it kept asking.", nudge)
    if "isdigit" in play_game.program.source and is_broken(play(play_game, ["²"]).run):
        note("Typing ² crashes your game: .isdigit() says yes to it, but int() can't read it.")


def must_give_back_who_won(play_game, nudge_for):
    for guesses in ([42], [10, 42], [90, 42], MISSES, MISSES[1:]):
        _gives_back(play_game, play(play_game, guesses), nudge_for)
    for guesses in ([*MISSES[:6], 42], ["abc", 42], [101, 42], ["abc", 0, *MISSES[:7]]):
        game = play(play_game, guesses)
        # A game that does not get to this ending has already lost a point for that.
        if game.run.ending in ("finished", "exited") and guesses_in(game) == len(guesses):
            _gives_back(play_game, game, nudge_for)


def _gives_back(play_game, game, nudge_for):
    won = "42" in game.run.typed
    if game.run.ending == "waiting":
        game.fail(f"It should have given back {won} by now, but it is still asking.")
    if game.run.ending != "finished":
        game.fail(explain(game.run, play_game.program))
    if game.value is not won:
        game.fail(
            f"I {'won' if won else 'lost'}, so it should give back {won}, not {game.value!r}.",
            nudge_for(game),
        )
