"""Marks as plain data, and in words."""

from dataclasses import dataclass, field
from typing import Literal

from guessing import cards

Status = Literal["passed", "failed", "not-started"]
SIGNS = {"passed": "✓", "failed": "✗", "not-started": "○"}
TONES = {"passed": "good", "failed": "bad", "not-started": "quiet"}


@dataclass
class Result:
    """One exercise. A stretch task scores 0 of 0, whether it passes or not."""

    name: str
    status: Status
    score: int
    max_score: int
    message: str = ""
    stretch: bool = False
    check: str = ""  # the label of the first check that failed
    notes: list[str] = field(default_factory=list)  # advice that cost nothing
    needs_a_look: bool = False  # a person should read the first note
    code: str = ""

    @property
    def headline(self) -> str:
        if self.status == "not-started":
            marks = "not started"
        elif self.stretch:
            marks = "done" if self.status == "passed" else "not yet"
        else:
            marks = f"{self.score} of {points(self.max_score)}"
            marks = f"passed, {marks}" if self.status == "passed" else marks
        return f"{SIGNS[self.status]} {self.name}: {marks}{' (stretch task)' * self.stretch}"

    @property
    def feedback(self) -> str:
        return "\n\n".join(filter(None, [self.message, *self.notes]))

    @property
    def card(self) -> cards.Card:
        return cards.card(self.headline, self.feedback, TONES[self.status])

    def __str__(self) -> str:
        return "\n\n".join(filter(None, [self.headline, self.feedback]))


def points(count: float) -> str:
    return f"{count:g} point{'s' * (count != 1)}"


def total(results: list[Result]) -> tuple[int, int]:
    return sum(each.score for each in results), sum(each.max_score for each in results)
