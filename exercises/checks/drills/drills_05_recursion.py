"""Checks for the drills in lesson 05."""

from guessing.checking import deepest_recursion, dice, exercise, expect, fail, same, show

HINTS = {
    "mystery_result": ["Start at the base case. What is `mystery(0)`? Then what is `mystery(1)`?"],
    "tallest_stack": ["Which function deals with `oops`? Does it call `play_game`?"],
    "grand_prize": ["One change is in the base case. The other is beside the recursive call."],
    "cans_in_pile": ["For which `rows` do you know the answer with no work? Test for that first."],
    "insist_on_guess": [
        "The second call returns the guess to the first call. What does the first call do with it?"
    ],
    "paper_layers": [
        "The base case is no folds.",
        "Otherwise, it is twice what one fold fewer would give.",
    ],
    "long_laugh": [
        "A laugh is `ha`, and then a shorter laugh.",
        'Store the shorter laugh in `rest`, and return `f"ha{rest}"`.',
    ],
    "total_of_guesses": [
        "Ask for one guess. If it is right, the total is just that guess.",
        "Otherwise, return this guess plus the total of the rest.",
    ],
}


def must_recurse(function, *args, typed=()):
    if deepest_recursion(function, *args, typed=typed) < 3:
        fail(f"The results are right. Now use recursion: {function.__name__} should call itself.")


@exercise("mystery_result")
def test_mystery_result(mystery_result):
    """It is what the call returns."""
    if not same(mystery_result, 11):
        fail(
            f"{show(mystery_result)} is not it.",
            "Each call adds its own `number` to what the next call returns, down to the base case.",
        )


@exercise("tallest_stack")
def test_tallest_stack(tallest_stack):
    """It is the number of calls on the stack."""
    if not same(tallest_stack, 3):
        fail(
            f"{show(tallest_stack)} is not it.",
            "Each call of play_game plays one attempt, and a typo is not an attempt.",
        )


@exercise("grand_prize")
def test_grand_prize(grand_prize):
    """Attempt 7 is worth 5, and each earlier one three times more."""
    for attempt in range(7, 0, -1):
        expect(grand_prize, attempt, returns=5 * 3 ** (7 - attempt))


@exercise("cans_in_pile")
def test_cans_in_pile(cans_in_pile):
    """It adds up the rows."""
    for rows in (3, 0, dice().randint(4, 60)):
        expect(cans_in_pile, rows, returns=sum(range(rows + 1)))
    must_recurse(cans_in_pile, 70)


@exercise("insist_on_guess")
def test_insist_on_guess(insist_on_guess):
    """It returns the first guess that is from 1 to 100."""
    guess = dice().randint(1, 100)
    for typed in ([500, guess], [guess], [0, 101, 999, guess]):
        expect(insist_on_guess, typed=typed, returns=guess)


@exercise("paper_layers")
def test_paper_layers(paper_layers):
    """Each fold doubles the layers."""
    for folds in (0, 3, dice().randint(4, 11)):
        expect(paper_layers, folds, returns=2**folds)
    must_recurse(paper_layers, 12)


@exercise("long_laugh")
def test_long_laugh(long_laugh):
    """It has one ha for each time, and then a !."""
    for times in (0, 3, dice().randint(4, 20)):
        expect(long_laugh, times, returns="ha" * times + "!")
    must_recurse(long_laugh, 30)


@exercise("total_of_guesses")
def test_total_of_guesses(total_of_guesses):
    """It adds up every guess, the right one too."""
    for typed in ([42], [10, 20, 42], dice().sample(range(1, 101), 6)):
        expect(total_of_guesses, typed[-1], typed=typed, returns=sum(typed))
    must_recurse(total_of_guesses, 42, typed=[10, 20, 42])
