"""grades.csv, results.json, report.html and the feedback pages."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from guessing import cards
from guessing.checking.results import points
from guessing.classroom.intake.handins import HandIn, Pile
from guessing.classroom.intake.names import words
from guessing.classroom.summary import commonest_causes, concerns, overviews
from guessing.classroom.tables import as_csv
from guessing.course import Course
from guessing.reading.cells import read_cells
from guessing.text import plain

RESULTS_VERSION = 1
COLUMNS = ["student", "id", "worksheet", "score", "max_score", "status", "late", "note", "file"]
RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def reports(
    pile: Pile, course: Course, source: str, gradebook_notes: list[str]
) -> Iterator[tuple[str, bytes]]:
    """Each file's place in the output folder, and its contents."""
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    pages.globals.update(card=cards.card, code=cards.code, inline=cards.inline)
    pages.filters["mark"] = _mark

    def page(template: str, **values: object) -> bytes:
        return plain(pages.get_template(template).render(values)).encode()

    students = _name_the_pages(pile.handins)
    yield "grades.csv", as_csv([COLUMNS, *map(_csv_row, pile.handins)])
    for student, rows in students.items():
        yield rows[0].feedback, page("feedback.html", student=student, handins=rows)
    looks = [(row, reasons) for row in pile.handins if (reasons := concerns(row))]
    yield (
        "report.html",
        page(
            "report.html",
            source=source,
            pile=pile,
            handins=pile.handins,
            looks=sorted(looks, key=lambda look: look[0].score is not None),
            sheets=overviews(pile.handins),
            lessons={path.stem: _title(path) for path in course.lessons},
            causes=commonest_causes(pile.handins),
            gradebook_notes=gradebook_notes,
        ),
    )
    results = {
        "version": RESULTS_VERSION,
        "handins": [_as_json(row) for row in pile.handins],
        "passed_over": [{"file": file, "reason": reason} for file, reason in pile.passed_over],
        "warnings": pile.warnings,
        "gradebook": gradebook_notes,
    }
    yield "results.json", json.dumps(results, indent=1).encode()


def _name_the_pages(handins: list[HandIn]) -> dict[str, list[HandIn]]:
    """File names that are safe, and distinct, on every system."""
    students: dict[str, list[HandIn]] = defaultdict(list)
    for row in handins:
        students[row.student].append(row)
    taken: set[str] = set()
    for student, rows in students.items():
        name = stem = "-".join(re.findall("[a-z0-9]+", " ".join(words(student))))[:50] or "student"
        number = 1
        while name in taken or RESERVED_ON_WINDOWS.fullmatch(name):
            number += 1
            name = f"{stem}_{number}"
        taken.add(name)
        for row in rows:
            row.feedback = f"feedback/{name}.html"
    return students


def _mark(row: HandIn) -> str:
    if row.score is None and row.exercises:
        return "not judged"
    return "not graded" if row.score is None else f"{row.score:g} of {points(row.max_score or 0)}"


def _csv_row(row: HandIn) -> list[object]:
    notes = ["Your own mark." * row.adjusted, row.comment, *concerns(row)]
    cells = vars(row) | {"late": "late" * row.late, "note": " ".join(filter(None, notes))}
    return [cells[name] for name in COLUMNS]


def _as_json(row: HandIn) -> dict[str, Any]:
    exercises = [{k: v for k, v in vars(each).items() if k != "code"} for each in row.exercises]
    return {k: v for k, v in vars(row).items() if k not in ("work", "rival")} | {
        "exercises": exercises
    }


def _title(lesson: Path) -> str:
    prose = "\n".join(cell.source for cell in read_cells(lesson.read_bytes()) if not cell.is_code)
    heading = re.search(r"(?m)^# (.+)", prose)
    return heading[1].replace("`", "") if heading else lesson.stem
