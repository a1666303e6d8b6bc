"""Worksheet 04 set up for nbgrader. Its checks are plain asserts, lighter than ours."""

import os
import subprocess
import time

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.a_class import answers_of
from guessing.course import KIT, Course

GIVEN = next(c.source for c in Course(KIT).worksheet("04").original if "def read_guess" in c.source)
TYPING = """
import builtins, contextlib, io
def typing(function, *args, typed, **keywords):
    answers, out, real = iter(map(str, typed)), io.StringIO(), builtins.input
    builtins.input = lambda prompt="": next(answers)
    try:
        with contextlib.redirect_stdout(out):
            return function(*args, **keywords), out.getvalue(), len(list(answers))
    finally:
        builtins.input = real
MISSES = [10, 90, 20, 80, 30, 70, 35]
"""
CHECKS = [
    (2, "assert typing(count_guesses, 17, typed=[60, 30, 17])[0] == 3"),
    (1, "assert typing(ask_to_replay, typed=[' Yes '])[0] is True"),
    (2, "assert typing(ask_to_replay, typed=['a', 'b', 'c', 'yes'])[::2] == (False, 1)"),
    (1, "assert all(typing(play_game, n, typed=[n, 5])[2] == 1 for n in (1, 42, 100))"),
    (1, "assert len({typing(play_game, 42, typed=[n, 42])[1] for n in (10, 90)}) == 2"),
    (1, "assert '42' in typing(play_game, 42, typed=MISSES)[1]"),
    (1, "assert typing(play_game, 42, typed=['abc', 101, *MISSES[:6], 42])[2] == 0"),
    (1, "assert [typing(play_game, 42, typed=t)[0] for t in ([42], MISSES)] == [True, False]"),
    (0, "assert typing(count_wasted, 63, typed=[80, 90, 20, 5, 63])[0] == 2"),
]


def _cell(source, id, **flags):
    marks = {"grade": False, "solution": False, "locked": False, "task": False} | flags
    return new_code_cell(
        source, metadata={"nbgrader": marks | {"grade_id": id, "schema_version": 3}}
    )


def _save(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def _timed(command, folder):
    path = {"PATH": f"{command[0].parent}{os.pathsep}{os.environ['PATH']}"}
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, env=os.environ | path, check=True, capture_output=True)
    return time.perf_counter() - started


def time_nbgrader(programs, folder, numbers):
    """Seconds for `nbgrader autograde` alone: not its set-up, feedback pages or export."""

    def cells(number):
        answers = [_cell(code, name, solution=True) for name, code in answers_of(number).items()]
        checks = [
            _cell(code, f"check{n}", grade=True, locked=True, points=points)
            for n, (points, code) in enumerate(CHECKS)
        ]
        return [_cell(GIVEN + "\n" + TYPING, "given", locked=True), *answers, *checks]

    _save(folder / "source/w04/04_loop.ipynb", cells(numbers[0]))
    _timed([programs / "nbgrader", "generate_assignment", "w04"], folder)
    for number in numbers:
        _save(folder / f"submitted/s{number}/w04/04_loop.ipynb", cells(number))
    seconds = _timed([programs / "nbgrader", "autograde", "w04"], folder)
    assert len(list(folder.glob("autograded/*/w04/*.ipynb"))) == len(numbers)
    return seconds
