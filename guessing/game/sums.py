"""The arithmetic tutor's problems."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from guessing.game.guesses import BadGuess, read_number

Mark = Literal["right", "wrong", "not a number"]


@dataclass(frozen=True)
class Sum:
    first: int
    sign: str
    second: int

    def __str__(self) -> str:
        return f"{self.first} {self.sign} {self.second} ="

    @property
    def answer(self) -> int:
        return self.first + self.second if self.sign == "+" else self.first - self.second

    def mark(self, text: str) -> Mark:
        try:
            return "right" if read_number(text) == self.answer else "wrong"
        except BadGuess:
            return "not a number"


def draw_sum(dice: Random) -> Sum:
    """Two single digits, added or subtracted. The answer is never negative."""
    first, second = dice.randint(0, 9), dice.randint(0, 9)
    sign = dice.choice("+-")
    if sign == "-" and first < second:
        first, second = second, first  # drawing again would make subtraction rarer
    return Sum(first, sign, second)
