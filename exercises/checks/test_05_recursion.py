"""Checks for worksheet 05. The referee judges play_game by playing it, so any wording passes."""

from guessing.checking import (
    Call,
    call,
    deepest_recursion,
    exercise,
    expect,
    fail,
    judge_game,
    note,
)
from guessing.checking.answers import explain
from guessing.referee.claims import mask
from guessing.referee.table import Guesser, is_broken
from guessing.running.run import learner_frames

HINTS = {
    "winning_attempt": [
        "Draw it with `draw_calls`, and miss twice. What goes up, and what comes back?",
        "Both bugs are on the last line. What should be different about the next call?",
        "The next call needs the next attempt number, and its answer must be passed on.",
    ],
    "numbers_covered": [
        "Start with the base case. For which `guesses` do you know the answer with no work?",
        "Trust that `numbers_covered(guesses - 1)` already works. It is the size of one side.",
        "Return the middle number plus two sides.",
    ],
    "play_game": [
        "Write just one attempt: ask, compare, reply. The rest of the game is one more call.",
        "There are two base cases: the attempts have run out, or the guess is right. "
        "Test the first before you ask.",
        "Here is the plan. Turn each line into Python:\n"
        "    if attempt is past 7: show the secret, and return False\n"
        "    ask until read_guess gives a number\n"
        "    if it is the secret: return True\n"
        "    give a hint\n"
        "    return what the next attempt gives back",
    ],
    "retrace_guesses": [
        "Each waiting call still has its own `guess`. The stack is your memory.",
        "The base case is a right guess. Give back just that guess, as text.",
        "After a miss, store what the recursive call gives back. Then use an f-string to put "
        "this call's guess after it.",
    ],
}

DROPPED = "The answer got lost on its way down the stack. Put return before the recursive call."
NO_BASE = "It never reaches a base case. Is there one, and does each call get nearer to it?"


def must_recurse(function, *args, typed=(), calls):
    mistakes = {RecursionError: NO_BASE, "waiting": "I had typed the secret. Is the guess an int?"}
    call(function, *args, typed=typed, mistakes=mistakes)
    if deepest_recursion(function, *args, typed=typed) < calls:
        fail(f"This one must use recursion: {function.__name__} should call itself for the rest.")


@exercise("winning_attempt", points=0)
def test_attempts_are_calls(winning_attempt):
    """It is still recursive."""
    must_recurse(winning_attempt, 17, typed=[60, 30, 17], calls=3)


@exercise("winning_attempt", points=2)
def test_which_attempt_won(winning_attempt):
    """It gives back the number of the attempt that won."""
    expect(winning_attempt, 17, typed=[17], returns=1, nudge="The first attempt is number 1.")
    mistakes = {None: DROPPED, 1: "Every call thinks it is attempt 1. Pass on the next number."}
    for typed in ([60, 17], [*range(1, 10), 17]):
        nudge = "Each call should add exactly 1 to attempt."
        expect(winning_attempt, 17, typed=typed, returns=len(typed), mistakes=mistakes, nudge=nudge)


@exercise("numbers_covered", points=0)
def test_covering_is_recursive(numbers_covered):
    """It is recursive."""
    must_recurse(numbers_covered, 5, calls=3)


@exercise("numbers_covered", points=2)
def test_some_guesses(numbers_covered):
    """Each extra guess covers the middle number and two sides."""
    mistakes = {
        None: DROPPED,
        0: "Did you add 1 for the number in the middle?",
        4: "That counts only one side. There are two: lower and higher.",
        31: "That is one guess too generous. With no guesses, the answer is 0.",
    }
    nudge = "Add up the middle number and two sides. Each side has one guess fewer."
    expect(numbers_covered, 4, returns=15, mistakes=mistakes, nudge=nudge)
    for guesses, covered in [(1, 1), (2, 3), (7, 127), (8, 255)]:
        expect(numbers_covered, guesses, returns=covered, nudge=nudge)


@exercise("numbers_covered", points=1)
def test_no_guesses(numbers_covered):
    """It works all the way down to no guesses."""
    missed = "0 slips past your base case. Make 0 the base case."
    expect(numbers_covered, 0, returns=0, mistakes={RecursionError: missed})
    expect(numbers_covered, 1, returns=1)


MISSES = [10, 90, 20, 80, 30, 70, 35, 60, 38, 50, 40, 45]  # the secret is 42
TYPOS = ["abc", "", "4.5", "0", "101", "-5", " ", "1000", "4x", "ten"]


def play(play_game, guesses, **keywords):
    """One game with 42 as the secret, however it ends."""
    function = play_game.given().function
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
    if mask(right.printed) == mask(wrong.printed) and right.run.ending == wrong.run.ending:
        if "randint" in play_game.program.source and right.value is not True:
            right.fail("That should be a win. The secret is handed in, so don't draw a new one.")
        judge_game(play_game, "cannot-win")


@exercise("play_game", points=0)
def test_a_game_by_recursion(play_game):
    """It is a game, and each attempt is a new call."""
    heights, game = stack_heights(play_game, [10, 20, 30, 35])
    if len(heights) == 1:  # the call may be missing from just one branch
        heights, game = stack_heights(play_game, [90, 80, 70, 60])
    if len(heights) == 1:
        game.fail("It ended after one miss. To go on, call play_game again for the next attempt.")
    if heights[-1] <= heights[-2]:
        fail(
            "This game must use recursion, but its attempts come from a loop.",
            "Let each call play one attempt, and then call play_game for the next.",
        )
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
    for attempt in (7, 5, 2):
        game = play(play_game, MISSES, attempt=attempt)
        must_not_break(game, play_game)
        if guesses_in(game) != 8 - attempt:
            game.fail(
                f"The guesses left should be {8 - attempt}, but I got {guesses_in(game)}.",
                "Count with attempt itself: it is the number of the attempt being played.",
            )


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
            "I found the secret, but it kept asking.", "Does every recursive call have a return?"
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
            DROPPED
            if game.value is None and guesses_in(game) > 1 and won
            else "Does this ending return True or False, and does every recursive call pass it on?",
        )


@exercise("retrace_guesses", points=0, stretch=True)
def test_retracing_is_recursive(retrace_guesses):
    """It is recursive."""
    must_recurse(retrace_guesses, 17, typed=[60, 30, 17], calls=3)


@exercise("retrace_guesses", stretch=True)
def test_last_guess_first(retrace_guesses):
    """It gives back all the guesses as text, last first."""
    expect(retrace_guesses, 17, typed=[17], returns="17", mistakes={17: "Give it back as text."})
    mistakes = {
        None: DROPPED,
        "60 5 30 17": "That is first to last. Put this call's guess after the later ones.",
        "17": "Only the winner came back. Each call must add its own guess.",
    }
    expect(retrace_guesses, 17, typed=[60, 5, 30, 17], returns="17 30 5 60", mistakes=mistakes)
