"""Checks for worksheet 05. The referee judges play_game by playing it, so any wording passes."""

import classic_game as classic

from guessing.checking import (
    call,
    deepest_recursion,
    exercise,
    expect,
    fail,
    judge_game,
)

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
NOT_NOTICED = "I had typed the secret. Is the guess an int, and does each call get the same secret?"


def must_recurse(function, *args, typed=(), calls):
    mistakes = {RecursionError: NO_BASE, "waiting": NOT_NOTICED}
    result = call(function, *args, typed=typed, mistakes=mistakes)
    if isinstance(result.value, str) and "{" in result.value:
        result.fail(f'It gave back "{result.value}".', "Is the f missing before the quote mark?")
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
        nudge = "Give the next call attempt + 1, and return just what that call gives back."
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


@exercise("play_game", points=0)
def test_a_game_by_recursion(play_game):
    """It is a game, and each attempt is a new call."""
    heights, game = classic.stack_heights(play_game, [10, 20, 30, 35])
    if len(heights) == 1:  # the call may be missing from just one branch
        heights, game = classic.stack_heights(play_game, [90, 80, 70, 60])
    if len(heights) == 1:
        game.fail("It ended after one miss. To go on, call play_game again for the next attempt.")
    if heights[-1] <= heights[-2]:
        fail(
            "This game must use recursion, but its attempts come from a loop.",
            "Let each call play one attempt, and then call play_game for the next.",
        )
    classic.must_heed_the_secret(play_game)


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
        game = classic.play(play_game, classic.MISSES, attempt=attempt)
        classic.must_not_break(game, play_game)
        if classic.guesses_in(game) != 8 - attempt:
            game.fail(
                f"The guesses left should be {8 - attempt}, but I got {classic.guesses_in(game)}.",
                "Count with attempt itself: it is the number of the attempt being played.",
            )


@exercise("play_game", points=1)
def test_typos(play_game):
    """Text and numbers out of range are free."""
    classic.typos_must_be_free(play_game, "Does every recursive call have a return?")


@exercise("play_game", points=1)
def test_what_it_gives_back(play_game):
    """It gives back True for a win and False for a loss."""

    def nudge_for(game):
        if game.value is None and classic.guesses_in(game) > 1 and "42" in game.run.typed:
            return DROPPED
        return "Does this ending return True or False, and does every recursive call pass it on?"

    classic.must_give_back_who_won(play_game, nudge_for)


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
        "1730560": "The order is right. Now put a space between the guesses.",
    }
    nudge = "Make one piece of text, with an f-string: the later guesses, a space, then this guess."
    typed = [60, 5, 30, 17]
    expect(retrace_guesses, 17, typed=typed, returns="17 30 5 60", mistakes=mistakes, nudge=nudge)
