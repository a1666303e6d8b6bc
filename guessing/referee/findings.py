"""What the referee concludes, as plain data."""

from dataclasses import dataclass, field
from typing import Any, Literal

from guessing.coach.catalogue import Cause
from guessing.coach.explain import cause_of, quote_run
from guessing.running.run import Run

# Each fault, as it is called when a person is told of it.
TITLES = {
    "does-not-start": "The game does not start",
    "crashes": "The game crashes",
    "endless-loop": "The game goes round for ever",
    "cannot-win": "The right guess does not win",
    "keeps-asking": "It keeps asking after a win",
    "no-hints": "There are no hints",
    "hints-swapped": "The hints point the wrong way",
    "secret-fixed": "The secret is always the same",
    "secret-changes": "The secret changes during a round",
    "secret-shown": "The secret is given away",
    "wrong-range": "The secret comes from the wrong range",
    "wrong-attempts": "The number of attempts is wrong",
    "last-guess-ignored": "A right last guess does not win",
    "text-crashes": "A typo crashes the game",
    "text-ends-game": "A typo ends the game",
    "text-costs-attempt": "A typo costs an attempt",
    "wrong-ending": "The round ends with the wrong message",
    "wrong-count": "The count of guesses is wrong",
    "opening-crashes": "A wrong answer at the start breaks the game",
    "replay-broken": "Playing again goes wrong",
    "range-costs-attempt": "A number out of range costs an attempt",
    "secret-not-revealed": "A loss does not show the secret",
}
LEVEL_QUESTIONS = ("range-costs-attempt", "secret-not-revealed")
QUESTIONS = tuple(id for id in TITLES if id not in LEVEL_QUESTIONS)


@dataclass(frozen=True)
class Finding:
    """The answer to one question. `id` names the fault that was looked for."""

    id: str
    status: Literal["fine", "fault", "undecided"]
    message: str
    transcript: str = ""
    nudge: str = ""
    run: Run | None = field(default=None, compare=False)  # the one that shows it
    is_our_limit: bool = False  # undecided because of something that the referee can't do

    @property
    def cause(self) -> Cause | None:
        """The catalogue's, if a crash or an endless loop is behind it."""
        is_broken = self.run and (self.run.error or self.run.ran_away)
        return cause_of(self.run) if self.run and is_broken else None

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.message, self.transcript, self.nudge]))


def fine(id: str, message: str) -> Finding:
    return Finding(id, "fine", message)


def fault(id: str, message: str, run: Run, nudge: str) -> Finding:
    return Finding(id, "fault", message, quote_run(run), nudge, run)


def undecided(id: str, reason: str, transcript: str = "") -> Finding:
    return Finding(id, "undecided", reason, transcript)


def beyond_us(id: str, reason: str) -> Finding:
    return Finding(id, "undecided", reason, is_our_limit=True)


class Blocked(Exception):
    """A question can't be answered until another fault is mended."""

    def __init__(self, cause: Finding) -> None:
        super().__init__(cause.id)
        self.cause = cause


@dataclass
class Verdict:
    """`range` and `attempts` are what the program really does; None if unknown or unlimited."""

    played: bool
    findings: list[Finding] = field(default_factory=list)
    range: tuple[int, int] | None = None
    attempts: int | None = None

    def having(self, status: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == status]

    @property
    def faults(self) -> list[Finding]:
        return self.having("fault")

    def as_json(self) -> dict[str, Any]:
        return {
            "range": list(self.range) if self.range else None,
            "attempts": self.attempts,
            "played": self.played,
            "faults": [
                {
                    "id": each.id,
                    "message": f"{each.message}\n{each.nudge}",
                    "transcript": "\n".join(line[4:] for line in each.transcript.split("\n")),
                }
                for each in self.faults
            ],
            "undecided": [each.id for each in self.having("undecided")],
            "reasons": {each.id: str(each) for each in self.having("undecided")},
            "in_order": {each.id: each.message for each in self.having("fine")},
        }


def questions(has_rules: bool) -> tuple[str, ...]:
    return QUESTIONS + LEVEL_QUESTIONS if has_rules else QUESTIONS


def not_played(cause: Finding, has_rules: bool) -> Verdict:
    """Every question is left open, except for a fault that stopped play."""
    reason = waiting_on(cause)
    others = (undecided(id, reason) for id in questions(has_rules) if id != cause.id)
    return Verdict(False, [cause, *others])


def waiting_on(cause: Finding) -> str:
    if cause.status == "fault":
        return f"Another fault is in the way, so fix it first: {TITLES[cause.id].lower()}."
    return cause.message.removesuffix(" I got this far:")
