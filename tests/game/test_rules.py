from collections import Counter
from random import Random

import pytest

from guessing.game.guesses import BadGuess, read_guess
from guessing.game.match import check_names
from guessing.game.rules import Rules, choose_rules
from guessing.game.sums import Sum, draw_sum


@pytest.mark.parametrize("text", ["42", " 42 ", "+42", "042", "４２", "＋４２", "\t42\r"])
def test_ways_to_type_42(text):
    assert read_guess(text, Rules()) == 42


@pytest.mark.parametrize(
    ("problem", "texts"),
    [
        ("empty", ["", "   "]),
        ("text", ["abc", "4_2", "²", "4 2", "1e1", "+", "--4"]),
        ("decimal", ["4.5", "4,5", ".5"]),
        ("too long", ["9" * 5000]),
        ("out of range", ["0", "101", "-3"]),
    ],
)
def test_what_is_refused(problem, texts):
    for text in texts:
        with pytest.raises(BadGuess, match=problem):
            read_guess(text, Rules())


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"low": 9, "high": 1}, "can't be above"),
        ({"attempts": 0}, "at least 1"),
        ({"high": "9"}, "whole numbers"),
        ({"high": 10**99}, "must lie between"),
        ({"level": "brutal"}, "Choose from classic"),
    ],
)
def test_impossible_settings(settings, said):
    with pytest.raises(ValueError, match=said):
        choose_rules(**settings)


@pytest.mark.parametrize(
    "names", [["Ada", " "], ["Ada", "ADA "], ["Zoë", "Zoe\u0308"], "Bo", list("abc")]
)
def test_bad_names(names):
    with pytest.raises(ValueError, match="name"):
        check_names(names)


def test_both_ends_come_up():
    dice = Random(0)
    assert {Rules().pick_secret(dice) for _ in range(3000)} == set(range(1, 101))


def test_the_tutor_draws_evenly():
    dice = Random(0)
    counts = Counter(draw_sum(dice) for _ in range(60_000))
    expected = {Sum(a, "+", b): 300 for a in range(10) for b in range(10)}
    expected |= {Sum(a, "-", b): 300 if a == b else 600 for a in range(10) for b in range(a + 1)}
    assert counts.keys() == expected.keys()
    chi_squared = sum((counts[each] - n) ** 2 / n for each, n in expected.items())
    assert chi_squared < 215  # the 99.9th percentile, for 154 degrees of freedom


def test_the_tutor_reads_and_never_evaluates():
    marks = [Sum(5, "-", 2).mark(text) for text in (" 3", "4", "5-2", "")]
    assert (str(Sum(5, "-", 2)), marks) == ("5 - 2 =", ["right", "wrong", *["not a number"] * 2])
