"""A teacher's own marks, kept in a file so that they survive regrading."""

import difflib
import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from guessing.checking.results import is_settled, points, total
from guessing.classroom.deadlines import moment
from guessing.classroom.intake.handins import HandIn, Pile
from guessing.classroom.intake.names import words
from guessing.classroom.rubric import RUBRIC
from guessing.classroom.tables import Table, read_number, read_table, tidy
from guessing.course import Course, CourseError
from guessing.reading.cells import Unreadable

COLUMNS = {
    "student": ("student", "name", "student name"),
    "worksheet": ("worksheet",),
    "score": ("score", "mark", "marks", "points"),
    "comment": ("comment", "comments"),
    "exercise": ("exercise",),
    "answer": ("answer",),
    "extension": ("extension",),
}


@dataclass(frozen=True)
class Adjustment:
    place: str  # for messages
    student: str
    worksheet: str
    score: float | None  # None leaves the score as it is
    comment: str
    exercise: str = ""  # with none, it is for the whole worksheet
    answer: str = ""  # the fingerprint of the answer that was marked
    extension: datetime | None = None
    sign: str = ""  # "-" takes the score off, and "%" makes it a share of the maximum

    def applied_to(self, earned: float | None, most: int, name: str) -> float | None:
        assert self.score is not None
        if self.sign == "-":
            return None if earned is None else tidy(max(earned - self.score, 0))
        score = tidy(self.score * most / 100) if self.sign == "%" else self.score
        if score > most:
            raise Unreadable(
                f"{self.place}: {score} is more than {name} is worth ({most}). Nothing was written."
                " For points on top, turn on a [rubric] in course.toml."
            )
        return score


def fingerprint(code: str) -> str:
    """It starts with a letter, so that a spreadsheet leaves it alone."""
    return "x" + sha256(code.strip().encode("utf-8", "replace")).hexdigest()[:10]


def read_adjustments(path: Path, course: Course) -> list[Adjustment]:
    def fits(table: Table) -> bool:
        return all(table.column(*COLUMNS[name]) is not None for name in list(COLUMNS)[:3])

    table = read_table(path, fits, "It should be: student,worksheet,score,comment")
    columns = {name: table.column(*titles) for name, titles in COLUMNS.items()}
    adjustments = []
    for number, row in table.rows.items():
        place = f"{path.name}, line {number}"
        cells = {name: "" if at is None else row[at].strip() for name, at in columns.items()}
        is_no_mark = not cells["score"] or cells["student"].casefold() in ("total", "average")
        if row[0].startswith("#") or (not cells["worksheet"] and is_no_mark):
            continue  # a remark or a total, not an adjustment
        if extra := [cell for cell in row[len(table.header) :] if cell.strip()]:
            if columns["comment"] != len(table.header) - 1 or cells["comment"].isdigit():
                raise Unreadable(f"{place} has more cells than the header. Quote any commas.")
            cells["comment"] = f"{table.delimiter} ".join([cells["comment"], *extra])
        adjustments.append(_adjustment(place, course, **cells))
    return adjustments


def _adjustment(
    place: str,
    course: Course,
    student: str,
    worksheet: str,
    score: str,
    comment: str,
    exercise: str,
    answer: str,
    extension: str,
) -> Adjustment:
    if not student:
        raise Unreadable(f"{place} has no student.")
    try:
        sheet = course.worksheet(re.sub(r"\.0+$", "", worksheet))
    except CourseError as error:
        raise Unreadable(f"{place}: {error}") from None
    bare = score.lstrip("'").replace("−", "-")
    sign = "-" if bare.startswith("-") else "%" if bare.endswith("%") else ""
    number = read_number(bare.removeprefix("-") if sign == "-" else bare.removesuffix("%"))
    if score and number is None:
        raise Unreadable(f"{place}: the score {score!r} should be a number, like 7.5, -2 or 80%.")
    if exercise and exercise not in (*sheet.exercises, RUBRIC):
        choices = ", ".join(sheet.exercises)
        raise Unreadable(f"{place}: {sheet.name} has no exercise {exercise!r}. It has {choices}.")
    try:
        until = moment(extension) if extension else None
    except ValueError:
        raise Unreadable(
            f"{place}: which day is {extension!r}? Write it like 2027-01-31."
        ) from None
    name = unicodedata.normalize("NFC", " ".join(student.split()))
    return Adjustment(place, name, sheet.name, number, comment, exercise, answer, until, sign)


def match_adjustments(adjustments: list[Adjustment], pile: Pile) -> list[tuple[Adjustment, HandIn]]:
    """Find, or add, the row for each. One that fits nobody is reported and left."""
    matched: dict[tuple[str, ...], tuple[Adjustment, HandIn]] = {}
    for each in adjustments:
        rows = _rows_of(each.student, pile.handins)
        students = sorted({row.student for row in rows})
        if len(students) != 1 and each.answer:
            continue  # their name may have changed, but the answer still finds them
        if len(students) != 1:
            everyone = {row.student for row in pile.handins}
            close = students or difflib.get_close_matches(each.student, everyone, 2)
            guess = f" Did you mean {' or '.join(close)}?" if close else ""
            pile.warnings.append(f"{each.place} was not applied: who is {each.student}?{guess}")
            continue
        key = students[0], each.worksheet, each.exercise, each.answer, str(each.extension)
        if key in matched and (matched[key][0].score, matched[key][0].sign) != (
            each.score,
            each.sign,
        ):
            raise Unreadable(f"{matched[key][0].place} and {each.place} disagree about {key[0]}.")
        matched[key] = each, _row_for(each.worksheet, rows, pile)
    return list(matched.values())


def adjust_exercises(
    matched: list[tuple[Adjustment, HandIn]], adjustments: list[Adjustment], handins: list[HandIn]
) -> None:
    """An answer that was marked by hand is not asked about again, whoever gives it."""
    for each, row in matched:
        row.extension = each.extension or row.extension
        if each.exercise:
            _mark_one_exercise(each, row)
    marks = {(each.worksheet, each.exercise, each.answer): each for each in adjustments}
    for row in handins if marks else ():
        for result in (each for each in row.exercises if each.needs_a_look):
            if mark := marks.get((row.worksheet or "", result.name, fingerprint(result.code))):
                _mark_one_exercise(mark, row)


def adjust_worksheets(matched: list[tuple[Adjustment, HandIn]]) -> None:
    """A mark for a whole worksheet has the last word, even after the late rule."""
    for each, row in (pair for pair in matched if not pair[0].exercise):
        row.comment = each.comment or row.comment
        if each.score is None:
            continue
        score = each.applied_to(row.score, row.max_score or 0, each.worksheet)
        if score is None:
            row.warnings.append(f"{each.place} waits for a mark to take its points off.")
            continue
        row.status, row.score, row.adjusted = "graded", score, True
        if each.sign == "-":
            row.comment = f"{points(each.score)} off. {row.comment}".strip()
        else:
            row.raw_score = None
        for result in (result for result in row.exercises if result.status == "not-judged"):
            result.message, result.notes = "Your teacher's mark covers this.", []


def _mark_one_exercise(mark: Adjustment, row: HandIn) -> None:
    result = next((each for each in row.exercises if each.name == mark.exercise), None)
    if not result:
        is_off = mark.exercise == RUBRIC and row.exercises
        why = "course.toml does not turn the rubric on" if is_off else "there is no answer to mark"
        row.warnings.append(f"{mark.place} was not applied: {why}.")
    elif mark.answer and mark.answer != fingerprint(result.code):
        row.remarks.append(f"{result.name}: changed since you marked it ({mark.place})")
    elif mark.score is None:
        result.notes += [f"From your teacher: {mark.comment}"] * bool(mark.comment)
    elif (score := mark.applied_to(result.score, result.max_score, result.name)) is None:
        row.warnings.append(f"{mark.place} waits for a mark to take its points off.")
    else:
        is_enough = score * (2 if result.name == RUBRIC else 1) >= result.max_score
        if is_enough or result.status != "failed":  # else the pupil still needs to hear why
            result.message, result.cause, result.check = "", None, ""
        result.status = "passed" if is_enough else "failed"
        result.score, result.needs_a_look = score, False
        result.notes = [f"Your teacher set this mark. {mark.comment}".strip()]
        row.score = tidy(total(row.exercises)[0]) if is_settled(row.exercises) else None


def _rows_of(name: str, handins: list[HandIn]) -> list[HandIn]:
    """The surest way of matching that finds anyone."""
    spellings = (name, name.removeprefix("'"))  # as grades.csv writes a name like =1
    loosely = sorted(words(name))
    return (
        [row for row in handins if row.student in spellings]
        or [
            row
            for row in handins
            if row.school_id and row.school_id.lstrip("0") == name.lstrip("0")
        ]
        or [row for row in handins if row.id == name]
        or [
            row for row in handins if sorted(words(row.student.partition(" [")[0])) == loosely != []
        ]
    )


def _row_for(worksheet: str, rows: list[HandIn], pile: Pile) -> HandIn:
    for wanted in (worksheet, None):
        for row in rows:
            if row.worksheet == wanted:
                row.worksheet = worksheet
                return row
    row = HandIn(rows[0].student, "", worksheet, "missing", reason="It was not handed in.")
    row.platform, row.id = rows[0].platform, rows[0].id
    row.form, row.school_id = rows[0].form, rows[0].school_id
    pile.handins.insert(pile.handins.index(rows[-1]) + 1, row)
    return row
