"""From what was typed to a number, and from a number to a verdict."""

import re
from typing import Literal

from guessing.game.rules import Rules

Verdict = Literal["low", "high", "correct"]
Problem = Literal["empty", "text", "decimal", "too long", "out of range"]

MOST_DIGITS = 100
PLAIN_SIGNS = str.maketrans("＋－−", "+--")


class BadGuess(ValueError):
    """What was typed can't be used. It never costs an attempt."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


def read_number(text: str) -> int:
    """The whole number in `text`. Stricter than `int`, which reads 4_2 as 42."""
    text = text.strip().translate(PLAIN_SIGNS)
    if not text:
        raise BadGuess("empty")
    if re.fullmatch(r"[+-]?\d*[.,]\d+", text):
        raise BadGuess("decimal")
    if not re.fullmatch(r"[+-]?\d+", text):
        raise BadGuess("text")
    if len(text) > MOST_DIGITS:
        raise BadGuess("too long")
    return int(text)


def read_guess(text: str, rules: Rules) -> int:
    """The number in `text`, if it lies in the range."""
    guess = read_number(text)
    if not rules.low <= guess <= rules.high:
        raise BadGuess("out of range")
    return guess


def compare(guess: int, secret: int) -> Verdict:
    """Is the guess low, high or correct?"""
    if guess < secret:
        return "low"
    if guess > secret:
        return "high"
    return "correct"
