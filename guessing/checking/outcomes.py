"""The three ways in which a check ends, and what is known while it runs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, NoReturn

from guessing.coach.catalogue import Cause
from guessing.running.program import Program
from guessing.running.run import current

if TYPE_CHECKING:
    from guessing.checking.calls import Replay


class Mistake(AssertionError):
    """A check failed; the message is for the learner."""


class NotJudged(BaseException):
    """The kit could not tell; the message is for the teacher. No `except Exception` hides it."""


@dataclass(frozen=True, eq=False)
class Check:
    """A check worth no points must pass for its exercise to earn any."""

    exercise: str
    points: int
    stretch: bool
    label: str
    test: Callable[..., object]
    by_hand: bool = False


@dataclass
class Outcome:
    """Of one check on one answer. With neither a `mistake` nor a `doubt`, it passed."""

    check: Check
    program: Program | None = None
    seed: str = ""
    mistake: str | None = None
    doubt: str | None = None
    notes: list[tuple[str, bool]] = field(default_factory=list)  # each, and is it for the teacher?
    cause: Cause | None = None  # one that is already in the message
    replay: "Replay | None" = None  # of the call that failed
    calls: list[tuple[Any, ...]] = field(default_factory=list)  # the arguments of each plain call
    last_value: Any = None  # that the answer returned
    is_slow: bool = False  # too slow to repeat for many edits
    dice: Random | None = None
    arguments: dict[str, Any] | None = None  # None if pytest must supply them


in_progress: list[Outcome] = []


def outcome() -> Outcome:
    """Of the check in progress. Outside one, what is noted here is forgotten."""
    return in_progress[-1] if in_progress else Outcome(Check("", 0, False, "", print))


def fail(*lines: str) -> NoReturn:
    """End this check, and tell the learner why."""
    raise Mistake("\n".join(filter(None, lines)))


def note(text: str, *, for_teacher: bool = False) -> None:
    """Say something that costs no marks."""
    outcome().notes.append((text, for_teacher))


def dice() -> Random:
    """Random numbers for drawing cases. They are seeded by the answer's own code.

    >>> secret = dice().randint(2, 999)
    """
    now = outcome()
    now.dice = now.dice or Random(f"{now.seed} {now.check.label}")
    return now.dice


def answers_dice() -> Random:
    """What the answer's `random` draws from, for a stand-in that a check hands to it."""
    found: Random = current().dice
    return found
