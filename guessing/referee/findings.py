"""What the referee concludes, as plain data."""

from dataclasses import dataclass, field
from typing import Any, Literal

from guessing.running.explain import quote_run
from guessing.running.run import Run

QUESTIONS = (
    *("does-not-start", "crashes", "endless-loop", "cannot-win", "keeps-asking"),
    *("no-hints", "hints-swapped", "secret-fixed", "secret-changes", "secret-shown"),
    *("wrong-range", "wrong-attempts", "last-guess-ignored"),
    *("text-crashes", "text-ends-game", "text-costs-attempt"),
)
LEVEL_QUESTIONS = ("range-costs-attempt", "secret-not-revealed")


@dataclass(frozen=True)
class Finding:
    """The answer to one question. `id` names the fault that was looked for."""

    id: str
    status: Literal["fine", "fault", "undecided"]
    message: str
    transcript: str = ""
    nudge: str = ""

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.message, self.transcript, self.nudge]))


def fine(id: str, message: str) -> Finding:
    return Finding(id, "fine", message)


def fault(id: str, message: str, run: Run, nudge: str) -> Finding:
    return Finding(id, "fault", message, quote_run(run), nudge)


def undecided(id: str, reason: str, transcript: str = "") -> Finding:
    return Finding(id, "undecided", reason, transcript)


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
        return f"I can't test this until {cause.id} is mended."
    return cause.message.removesuffix(" I got this far:")
