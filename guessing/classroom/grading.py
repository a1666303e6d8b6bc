"""`guessing grade`, from the hand-ins to the closing summary."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from guessing.classroom import output
from guessing.classroom.adjustments import apply_adjustments, match_adjustments, read_adjustments
from guessing.classroom.gradebooks import Gradebook
from guessing.classroom.intake.handins import Pile, collect
from guessing.classroom.marking import mark_handins
from guessing.classroom.remarks import add_remarks
from guessing.classroom.reports import reports
from guessing.classroom.summary import concerns, overviews
from guessing.course import Course
from guessing.reading.cells import Unreadable
from guessing.sandbox import confinement
from guessing.text import clip, plain

MOST_LISTED = 15


def grade(
    path: Path,
    out: Path,
    course: Course,
    jobs: int,
    gradebook: Gradebook | None,
    adjust: Path | None,
    assumptions: Sequence[str] = (),
) -> list[str]:
    """Write the marks to `out`, and return the lines of the summary."""
    if out.resolve() == path.resolve():
        raise Unreadable("--out is the folder of hand-ins itself. Name another, such as marks.")
    adjustments = read_adjustments(adjust, course) if adjust else []
    pile = collect(path, course, skip=out)
    if not pile.handins:
        raise Unreadable(
            f"I found no hand-in in {path}. Files passed over: {len(pile.passed_over)}."
        )
    pile.warnings += filter(None, [confinement.caution(), *assumptions])
    matched = match_adjustments(adjustments, pile)
    output.prepare(out)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:
        task = progress.add_task("Grading", total=sum(bool(row.work) for row in pile.handins))
        mark_handins(pile.handins, course, jobs, lambda: progress.advance(task))
    add_remarks(pile.handins, course)
    apply_adjustments(matched)
    filled = [("gradebook.csv", gradebook.filled_in(pile.handins))] if gradebook else []
    notes = gradebook.notes if gradebook else []
    kept = output.publish(out, chain(filled, reports(pile, course, path.resolve().name, notes)))
    lines = _summary(pile)
    if gradebook:
        lines += [f"Upload {out / 'gradebook.csv'}:", *_listed(notes)]
    lines += [*pile.warnings, *kept, f"Open {out / 'report.html'} first."]
    return [clip(" ".join(plain(line).split("\n")), 300) for line in lines]


def _summary(pile: Pile) -> list[str]:
    statuses = Counter(row.status for row in pile.handins)
    lines = [
        f"{statuses['graded']} graded, {statuses['unreadable']} unreadable, "
        f"{statuses['missing']} missing. Other files passed over: {len(pile.passed_over)}."
    ]
    for sheet in (each for each in overviews(pile.handins) if each.scores):
        lines.append(f"  {sheet.name}: median {sheet.median:g} of {sheet.max_score}")
    looks = [
        f"{row.student} ({row.worksheet or 'no worksheet'}): {' '.join(why)}"
        for row in pile.handins
        if (why := concerns(row))
    ]
    return lines + ([f"Need a look ({len(looks)}):", *_listed(looks)] if looks else [])


def _listed(items: list[str]) -> list[str]:
    more = [f"and {len(items) - MOST_LISTED} more, in the report"] * (len(items) > MOST_LISTED)
    return [f"  {item}" for item in items[:MOST_LISTED] + more]
