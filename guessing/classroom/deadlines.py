"""Due dates and the late rule, from a course.toml."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from pathlib import Path

from guessing.classroom.intake.handins import HandIn
from guessing.classroom.tables import tidy
from guessing.course import Course
from guessing.reading.cells import Unreadable
from guessing.text import read_toml


@dataclass(frozen=True)
class Deadlines:
    due: dict[str, datetime] = field(default_factory=dict)  # by worksheet
    percent_off: float = 0

    @classmethod
    def beside(cls, handins: Path, course: Course) -> "Deadlines":
        """The term's folder may have the file, or else the teacher's course."""
        places = (folder / "course.toml" for folder in (handins, *reversed(course.roots)))
        if not (path := next(filter(Path.is_file, places), None)):
            return cls()
        try:
            settings = read_toml(path)
            due = {
                course.worksheet(n).name: moment(at) for n, at in settings.get("due", {}).items()
            }
            percent = float(settings.get("late", {}).get("percent_off", 0))
            if not 0 <= percent <= 100:
                raise ValueError("percent_off should be from 0 to 100")
        except (ValueError, TypeError, AttributeError) as error:
            raise Unreadable(f"I can't use {path}: {error}") from None
        return cls(due, percent)

    def apply(self, handins: Sequence[HandIn]) -> None:
        """A teacher's own mark for a whole worksheet is final."""
        for row in (each for each in handins if each.worksheet in self.due and each.file):
            usual = self.due[row.worksheet or ""]
            row.lateness = _lateness(row, usual)
            row.late = row.lateness == "late"
            if row.late and row.score and self.percent_off and not row.adjusted:
                row.raw_score, row.score = row.score, tidy(row.score * (1 - self.percent_off / 100))


def moment(value: object) -> datetime:
    """A day lasts until its end."""
    if isinstance(value, str):
        text = value.removesuffix(" 00:00:00")  # as a spreadsheet gives a day
        value = (datetime if ":" in text else date).fromisoformat(text)
    if isinstance(value, datetime):
        return value.replace(tzinfo=None)
    if isinstance(value, date):
        return datetime.combine(value, time.max)
    raise ValueError(f"{value!r} should be a date, like 2027-01-31")


def _lateness(row: HandIn, due: datetime) -> str:
    """A file's own time says when it was saved or downloaded, so only the platform is believed."""
    if row.sender and row.sender.platform == "blackboard":
        sent = row.sender.attempt
        if sent <= int(f"{due:%Y%m%d%H%M%S}"):
            return "on time"
        is_allowed = row.extension and sent <= int(f"{row.extension:%Y%m%d%H%M%S}")
        return "extended" if is_allowed else "late"
    if row.sender and row.sender.platform == "canvas":
        return "on time" if not row.sender.late else "extended" if row.extension else "late"
    return "unknown"
