"""Faults that no wording gives away, each beside the same game without it."""

import pytest

from tests.referee.test_corpus import verdict_on

GAME = """import random
top, level = 100, "easy"
{opening}
secret, count = random.randint(1, top), 1
while level == "easy":
    guess = int(input("{prompt}"))
    if guess != secret:
        count += 1
        print("{up}" if guess < secret else "{down}")
        continue
    print({won})
    if input("Play again? ") != "y":
        break
    {again}
else:
    input("Play again? ")
"""
USUAL = {
    "opening": "",
    "prompt": "Guess: ",
    "up": "Too low",
    "down": "Too high",
    "won": 'f"Yes, in {count} tries"',
    "again": "secret, count = random.randint(1, top), 1",
}


def judged(**changes):
    verdict = verdict_on(GAME.format(**USUAL | changes))
    assert verdict.played
    return {each.id: each.status for each in verdict.findings}


@pytest.mark.parametrize(
    ("id", "faulty", "sound"),
    [
        (
            "opening-crashes",
            {"opening": 'top = int(input("Kuinka iso? "))'},
            {"opening": 'age = int(input("Kuinka vanha? "))'},
        ),
        (
            "opening-crashes",
            {"opening": 'level = input("Level (easy)? "); input("Press Enter. ")'},
            {"opening": 'while input("Level (easy)? ") != "easy": pass'},
        ),
        (
            "wrong-count",
            {"won": '"Quick!" if count < 4 else f"Yes, in {count - 1} tries"'},
            {"won": '"Quick!" if count < 4 else f"Yes, in {count} tries"'},
        ),
        ("replay-broken", {"again": "secret = random.randint(1, top)"}, {}),
        (
            "wrong-range",
            {"prompt": "Guess my number (less than 100): "},
            {"prompt": "Guess my number (less than 101): "},
        ),
    ],
)
def test_a_fault_and_its_twin(id, faulty, sound):
    assert (judged(**faulty)[id], judged(**sound)[id]) == ("fault", "fine")


ROUNDS = """import random
while True:
    secret, left = random.randint(1, 100), 3
    while (guess := int(input("Guess: "))) != secret:
        print("Too low" if guess < secret else "Too high")
        left -= 1
        {after_a_miss}
    print("Yes!")
    {after_a_win}
"""


@pytest.mark.parametrize(
    ("after_a_miss", "after_a_win", "faults"),
    [
        ("", "break", set()),
        ("", "", {"replay-broken"}),
        ("if guess == 0: exit()", "", set()),
        ("if left == 0: print('You lost')", "break", {"wrong-ending"}),
        ("if left == 0: print('You lost a life')", "break", set()),
    ],
)
def test_rounds_that_never_end(after_a_miss, after_a_win, faults):
    verdict = verdict_on(ROUNDS.format(after_a_miss=after_a_miss, after_a_win=after_a_win))
    assert {each.id for each in verdict.faults} - {"text-crashes"} == faults


def test_a_bare_word_in_another_language_clears_but_never_accuses():
    assert judged(up="Größer", down="Kleiner")["hints-swapped"] == "fine"
    assert judged(up="Kleiner", down="Größer")["hints-swapped"] == "undecided"
