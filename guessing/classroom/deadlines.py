"""Who was late, and what that costs."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time

from dateutil.parser import parse

from guessing.classroom.intake.handins import HandIn
from guessing.classroom.tables import tidy


def apply_deadlines(
    handins: Sequence[HandIn], due: dict[str, datetime], percent_off: float
) -> None:
    for row in (each for each in handins if each.worksheet in due and each.file):
        row.lateness = _lateness(row, due[row.worksheet or ""])
        row.late = row.lateness == "late"
        if row.late and row.score and percent_off:
            row.raw_score, row.score = row.score, tidy(row.score * (1 - percent_off / 100))


def moment(value: object) -> datetime:
    """A day lasts until its end."""
    if isinstance(value, str):
        value = _read_date(value.removesuffix(" 00:00:00"))  # as a spreadsheet gives a day
    if isinstance(value, datetime):
        return value.replace(tzinfo=None)
    if isinstance(value, date):
        return datetime.combine(value, time.max)
    raise ValueError(f"{value!r} should be a date, like 2027-01-31")


def _read_date(text: str) -> date:
    """In any form that can mean only one day."""
    ways = [not re.match(r"\d{4}", text), False]
    defaults = datetime(2001, 1, 1), datetime(2002, 3, 3)
    try:
        read = {parse(text, dayfirst=way, default=each) for way in ways for each in defaults}
    except OverflowError:
        read = set()
    if len(read) != 1:
        raise ValueError(f"I can't be sure which day {text} is. Write it like 2027-01-31")
    return read.pop() if ":" in text else read.pop().date()


def _lateness(row: HandIn, due: datetime) -> str:
    """A file's own time says when it was saved or downloaded, so only the platform is believed."""
    if row.sender and row.sender.platform == "blackboard":
        sent = row.sender.attempt
        if sent <= int(f"{due:%Y%m%d%H%M%S}"):
            return "on time"
        is_allowed = row.extension and sent <= int(f"{row.extension:%Y%m%d%H%M%S}")
        return "extended" if is_allowed else "late"
    if row.sender and row.sender.late is not None:
        return "on time" if not row.sender.late else "extended" if row.extension else "late"
    return "unknown"
