"""Points that a person gives for how a hand-in reads, where the teacher has turned that on."""

import json
from collections.abc import Sequence

from guessing.checking.results import Result
from guessing.classroom.intake.handins import HandIn
from guessing.course import Worksheet

RUBRIC = "rubric"  # its name as an exercise, and the tag of the cell that holds it
HOW = "Give the total by the rubric, or a mark for each row, as in 2 1 2 0."


def add_rubrics(handins: Sequence[HandIn], points: dict[str, int]) -> None:
    """Each becomes one more exercise, which waits for the teacher."""
    for row in (each for each in handins if each.worksheet in points):
        most = points[row.worksheet or ""]
        row.max_score = (row.max_score or 0) + most
        written = [each.code for each in row.exercises if each.status != "not-started"]
        if written:
            result = Result(RUBRIC, "not-judged", None, most, "Your teacher will read this.")
            result.notes, result.needs_a_look = [f"For your teacher: {HOW}"], True
            result.code, row.score = "\n\n".join(dict.fromkeys(written)), None
            row.exercises.append(result)
        elif row.exercises:
            row.exercises.append(Result(RUBRIC, "not-started", 0, most))


def rubric_of(sheet: Worksheet) -> str:
    """As Markdown."""
    cells = json.loads(sheet.path.read_bytes())["cells"]
    tagged = (cell for cell in cells if RUBRIC in cell["metadata"].get("tags", []))
    return "\n\n".join("".join(cell["source"]) for cell in tagged)
