"""Checks and hints for the drills in lesson 03."""

from guessing.checking import dice, exercise, expect, fail, show

HINTS = {
    "one_higher": ["`int` turns the text into a number before 1 is added."],
    "both_names": ["A method returns new text. The old text stays as it was."],
    "caught_score": [
        '`int` can\'t read "2.5". Python jumps to `except`, but what it did before stays done.'
    ],
    "is_percentage": ["`<` leaves out the end, and `<=` includes it."],
    "age_next_year": ["`input` always returns text. Which function turns text into a number?"],
    "wants_to_quit": ["`.strip()` returns new text. Where is that text stored?"],
    "tickets_wanted": [
        "Put `return int(text)` under `try`. The lesson's `to_number` is very close."
    ],
    "one_shot": [
        '`to_number(input("Your guess: "))` returns a number or `None`.',
        "`==` can compare `None` with a number. The answer is `False`.",
    ],
}


def expect_prediction(said, truth, nudge):
    """The truth is kept back, so that the learner can try again."""
    if str(said).strip() != str(truth):
        fail(f"You said {show(said)}, which is not right yet.", nudge)


@exercise("one_higher")
def test_one_higher(one_higher):
    """You know what the code prints."""
    expect_prediction(one_higher, 13, 'What does `int("12")` return?')


@exercise("both_names")
def test_both_names(both_names):
    """You know what the code prints."""
    expect_prediction(
        both_names,
        "ADA ada",
        "It prints two words, with a space between. Which letters are capitals?",
    )


@exercise("caught_score")
def test_caught_score(caught_score):
    """You know what the code prints."""
    expect_prediction(
        caught_score, 111, "Write down `score` after each line that runs. Which line fails?"
    )


@exercise("is_percentage")
def test_is_percentage(is_percentage):
    """The range is 0 to 100, with both ends."""
    for number in (dice().randint(10, 99), 0, 100):
        expect(is_percentage, number, returns=True, nudge="0 to 100 counts, with both ends.")
    for number in (-1, 101, dice().randint(102, 9999)):
        expect(is_percentage, number, returns=False, nudge="This is outside 0 to 100.")


@exercise("age_next_year")
def test_age_next_year(age_next_year):
    """It returns the typed age, plus one."""
    for next_year in (15, dice().randint(16, 99)):
        expect(age_next_year, typed=[next_year - 1], returns=next_year)


@exercise("wants_to_quit")
def test_wants_to_quit(wants_to_quit):
    """Only quit means quit, whatever the capitals and spaces."""
    rule = "Capitals, and spaces at the ends, make no difference."
    for text in ("quit", "QUIT", " quit ", "Quit" + " " * dice().randint(1, 9)):
        expect(wants_to_quit, text, returns=True, nudge=rule)
    for text in ("", "quite", str(dice().randint(1, 100))):
        expect(wants_to_quit, text, returns=False, nudge='Only the word "quit" means quit.')


@exercise("tickets_wanted")
def test_tickets_wanted(tickets_wanted):
    """It returns the number, or 0 for a typo."""
    for number in (4, dice().randint(5, 999)):
        expect(tickets_wanted, str(number), returns=number)
    for text in ("two", "", "2.5", "²"):
        expect(tickets_wanted, text, returns=0, nudge="`int` can't read this, so it means 0.")


@exercise("one_shot")
def test_one_shot(one_shot):
    """Only typing the secret wins."""
    for secret in (42, dice().randint(2, 99)):
        expect(one_shot, secret, typed=[secret], returns=True, nudge="I typed the secret.")
        for text in (secret - 1, secret + 1, "forty", ""):
            expect(one_shot, secret, typed=[text], returns=False, nudge="That is not the secret.")
