"""The shape of the answers that each worksheet is tried with. See test_worksheets.py."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Wrong:
    """A typical wrong answer, and what it `says`: the cause's id, or words in its feedback."""

    mistake: str
    code: str
    says: str


@dataclass(frozen=True)
class Cases:
    right: list[str]  # written differently from the solution
    wrong: list[Wrong]
