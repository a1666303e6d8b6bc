"""The teacher's own rules, from a course.toml: due dates, the late rule and rubrics."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from guessing.classroom.deadlines import moment
from guessing.course import Course
from guessing.reading.cells import Unreadable
from guessing.text import read_toml

FILE = "course.toml"
SECTIONS = ("due", "late", "rubric")


@dataclass(frozen=True)
class Rules:
    due: dict[str, datetime] = field(default_factory=dict)  # by worksheet
    percent_off: float = 0
    rubric: dict[str, int] = field(default_factory=dict)  # its points, by worksheet

    @classmethod
    def beside(cls, handins: Path, course: Course) -> "Rules":
        """The term's folder may have the file, or else the teacher's course."""
        places = (folder / FILE for folder in (handins, *reversed(course.roots)))
        if not (path := next(filter(Path.is_file, places), None)):
            return cls()
        try:
            settings = read_toml(path)
            due, late, rubric = (dict(settings.pop(name, {})) for name in SECTIONS)
            percent = float(late.pop("percent_off", 0))
            if unknown := [*settings, *late]:
                raise ValueError(f"{unknown[0]} is not [due], [late] percent_off or [rubric]")
            if not 0 <= percent <= 100:
                raise ValueError("percent_off should be from 0 to 100")
            if not all(type(most) is int and most > 0 for most in rubric.values()):
                raise ValueError("a rubric's points should be a whole number, as in 14 = 12")
            return cls(
                {course.worksheet(name).name: moment(at) for name, at in due.items()},
                percent,
                {course.worksheet(name).name: most for name, most in rubric.items()},
            )
        except (ValueError, TypeError) as error:
            raise Unreadable(f"I can't use {path}: {error}") from None
