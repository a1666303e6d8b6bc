"""Mark many hand-ins at once, each in a process of its own."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from guessing.checking.marker import Marker, with_marker
from guessing.checking.results import SIGNS, Result, total
from guessing.classroom.intake.handins import HandIn
from guessing.course import Course, Worksheet
from guessing.reading.cells import Cell
from guessing.reading.statements import split_statements
from guessing.referee.questions import warm_up
from guessing.sandbox.processes import Outcome, Sandbox, WorkerError
from guessing.sandbox.worker import Serve

SECONDS = 5  # of processor time, for any one exercise
STOPPED = {
    "time": f"Your code was still running after {SECONDS} seconds, so I stopped it.\n"
    "Is there a loop that never ends, or a gigantic number?",
    "memory": "Your code kept using more and more memory, so I stopped it.",
    "idle": "Your code sat waiting for something that never came, so I stopped it.",
    "": "Your code shut Python down before the checks had finished.",
}


def mark_handins(
    handins: Sequence[HandIn], course: Course, jobs: int, on_done: Callable[[], object]
) -> None:
    """Fill in the scores."""
    waiting = [row for row in handins if row.work]
    names = sorted({row.worksheet for row in handins if row.worksheet})
    if not names:
        return
    setup = {"roots": [str(root) for root in course.roots], "worksheets": names}
    free: SimpleQueue[Sandbox] = SimpleQueue()

    def borrowing(task: Callable[..., Any], *args: Any) -> Any:
        sandbox = free.get()
        try:
            return task(sandbox, *args)
        finally:
            free.put(sandbox)

    jobs = max(1, min(jobs, len(waiting)))
    with ExitStack() as stack:
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)  # runs after the sandboxes close
        for _ in range(jobs):
            free.put(stack.enter_context(Sandbox(f"{__name__}:service", setup, SECONDS)))
        # Each sandbox gets ready at the same time, by marking the blank worksheets.
        blanks = [pool.submit(borrowing, _blanks, course, names) for _ in range(jobs)][0].result()
        for row in handins:
            row.max_score = total(blanks[row.worksheet])[1] if row.worksheet else None
        tasks = [pool.submit(borrowing, _mark, row, blanks[row.worksheet]) for row in waiting]
        for task in as_completed(tasks):
            task.result()
            on_done()


def _blanks(sandbox: Sandbox, course: Course, names: list[str]) -> dict[str, list[Result]]:
    """What each exercise is worth, from a process that has run no student's code."""
    wanted = [[name, each] for name in names for each in course.worksheet(name).exercises]
    records = sandbox.run({"cells": [], "exercises": wanted}).records[1::2]
    if len(records) != len(wanted):
        raise WorkerError("The checks could not be run, even on a blank worksheet.")
    results = [(name, Result(**record)) for (name, _), record in zip(wanted, records, strict=True)]
    return {name: [result for sheet, result in results if sheet == name] for name in names}


def _mark(sandbox: Sandbox, row: HandIn, blanks: list[Result]) -> None:
    """After an answer ends its process, the rest carry on in a new one."""
    assert row.work
    cells = [[cell.source, cell.is_code] for cell in row.work.cells]
    while left := blanks[len(row.exercises) :]:
        outcome = sandbox.run(
            {"cells": cells, "exercises": [[row.worksheet, r.name] for r in left]}
        )
        done = list(_believable(outcome.records[1::2], left))
        row.exercises += done
        if len(done) < len(left) and (culprit := _culprit(outcome, len(done), left[len(done)])):
            row.exercises.append(culprit)
    row.score, row.work = total(row.exercises)[0], None


def _believable(records: list[Any], blanks: list[Result]) -> Iterator[Result]:
    for record, blank in zip(records, blanks, strict=False):
        fields = asdict(blank)
        if not isinstance(record, dict) or record.keys() != fields.keys():
            return
        if any(type(record[name]) is not type(value) for name, value in fields.items()):
            return
        result = Result(**record)
        is_in_range = result.status in SIGNS and 0 <= result.score <= blank.max_score
        if not is_in_range or (result.name, result.max_score) != (blank.name, blank.max_score):
            return
        yield replace(result, notes=[str(note) for note in result.notes])


def _culprit(outcome: Outcome, index: int, blank: Result) -> Result | None:
    """None if the answers before it used up its time or memory: it gets a process to itself."""
    match outcome.records[2 * index :]:
        case [{"used": float(used), "code": str(code)}, *_]:
            pass
        case _:
            used, code = SECONDS, ""
    if index and (used > 0.3 or outcome.stopped in ("memory", "")):
        return None
    check = "It finishes within the limits."
    return replace(blank, status="failed", message=STOPPED[outcome.stopped], check=check, code=code)


def service(setup: dict[str, list[str]], serve: Serve) -> None:
    """Runs in the worker."""
    course = Course(*map(Path, setup["roots"]))
    sheets = {name: course.worksheet(name) for name in setup["worksheets"]}

    def serve_with(marker: Marker) -> None:
        _warm_up(marker, list(sheets.values()))

        def mark(job: dict[str, Any]) -> Iterator[object]:
            started, cells = time.process_time(), [Cell(*cell) for cell in job["cells"]]
            answers = {name: marker.answers(sheets[name], cells) for name in dict(job["exercises"])}
            for sheet, name in job["exercises"]:
                code = answers[sheet].program(name).source[:20_000]
                yield {"used": time.process_time() - started, "code": code}
                yield vars(marker.mark(sheets[sheet], answers[sheet], name))

        serve(mark)

    with_marker(list(sheets.values()), serve_with)


def _warm_up(marker: Marker, sheets: list[Worksheet]) -> None:
    """Imports and patterns are prepared on first use: let that be once, not once a hand-in."""
    split_statements([Cell("%magic")])
    warm_up()
    for sheet in sheets:
        marker.mark_all(sheet, marker.answers(sheet, sheet.original, in_place=True))
