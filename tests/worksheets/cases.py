"""The shape of the answers that each worksheet is tried with. See test_worksheets.py."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Wrong:
    """A typical wrong answer, and words that its feedback must hold."""

    mistake: str
    code: str
    says: str


@dataclass(frozen=True)
class Cases:
    right: list[str]  # written differently from the solution
    wrong: list[Wrong]
