"""Checks and hints for the drills in lesson 01."""

from guessing.checking import dice, exercise, expect, fail, show

HINTS = {
    "biggest_secret": ["Both ends of the range can come up. Multiply the top one by 5."],
    "different_secrets": ["Both ends count, and 0 is a number too."],
    "cat_sentence": [
        "Only what is between `{` and `}` changes. The curly brackets are not printed."
    ],
    "money_left": [
        "The first argument goes to `first`, and the second to `second`. There are two calls."
    ],
    "pick_month": ["The two arguments of `randint` are the smallest and the biggest number."],
    "reveal_secret": ["One letter is missing. What makes Python fill in `{` and `}`?"],
    "minutes_in": [
        "An hour has 60 minutes, and `*` multiplies.",
        "The body is one line, which starts with `return`.",
    ],
    "one_of_ten": [
        "An argument of `randint` can be a sum, such as `low + 1`.",
        "From 20 to 30 there are eleven numbers, because both ends count.",
    ],
}


def expect_prediction(said, truth, nudge):
    """The truth is kept back, so that the learner can try again."""
    if str(said).strip() != str(truth):
        fail(f"You said {show(said)}, which is not right yet.", nudge)


def expect_picks(answer, *args, low, high):
    """Over many calls, every whole number from `low` to `high` comes up, and nothing else."""
    picks = [answer(*args) for _ in range(300)]
    tried = f"I called {show(answer)}({', '.join(map(show, args))}) 300 times"
    rule = f"It should return a whole number from {low} to {high}, and each needs a chance."
    for pick in picks:
        if pick not in range(low, high + 1):
            fail(f"{tried}, and got {show(pick)}.", rule)
    for number in range(low, high + 1):
        if number not in picks:
            fail(f"{tried}, and never got {number}.", rule)


@exercise("biggest_secret")
def test_biggest_secret(biggest_secret):
    """You know the biggest secret."""
    expect_prediction(
        biggest_secret, 50, "What is the biggest number that `randint(1, 10)` can return?"
    )


@exercise("different_secrets")
def test_different_secrets(different_secrets):
    """You know how many secrets there are."""
    expect_prediction(different_secrets, 5, "Count them on your fingers, starting at 0.")


@exercise("cat_sentence")
def test_cat_sentence(cat_sentence):
    """You know what the code prints."""
    expect_prediction(
        cat_sentence,
        "3 cats have 12 legs",
        "Work out each pair of curly brackets, and copy the rest exactly.",
    )


@exercise("money_left")
def test_money_left(money_left):
    """You know what the code prints."""
    expect_prediction(money_left, 9, "What is `money` after the first call?")


@exercise("pick_month")
def test_pick_month(pick_month):
    """Every month can come up, and nothing else."""
    expect_picks(pick_month, low=1, high=12)


@exercise("reveal_secret")
def test_reveal_secret(reveal_secret):
    """The secret is in the text."""
    for secret in (42, dice().randint(100, 9999)):
        expect(reveal_secret, secret, returns=f"The secret was {secret}")


@exercise("minutes_in")
def test_minutes_in(minutes_in):
    """Hours are turned into minutes."""
    for minutes in (120, 0, dice().randrange(180, 60_000, 60)):
        expect(minutes_in, minutes // 60, returns=minutes, nudge="An hour has 60 minutes.")


@exercise("one_of_ten")
def test_one_of_ten(one_of_ten):
    """Each of the ten numbers can come up, and nothing else."""
    for low in (20, dice().randint(30, 9999)):
        expect_picks(one_of_ten, low, low=low, high=low + 9)
