"""A whole term beside the one-worksheet class, ten such terms, and how soon --watch shows a save.

python -m benchmarks.term [--big]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.a_class import term_handin
from benchmarks.grading import CLASS, time_grade, time_ours
from guessing.course import KIT, UNIT_TEST, Course
from guessing.files import replace_file
from tests.samples import as_bytes, write_files, zip_of

PUPILS, WEEKS = 120, 15
SHEETS = [
    each for each in Course(KIT).worksheets if UNIT_TEST not in each.name and "b_" not in each.name
]


def write_term(folder, pupils):
    """One Moodle download a week."""
    for week, sheet in enumerate(SHEETS, 1):
        files = {
            f"Student {n}_{week}{n:04}_assignsubmission_file/work.ipynb": term_handin(n, sheet)
            for n in range(pupils)
        }
        replace_file(folder / f"week {week}.zip", zip_of(files))
    return folder


def watch_delays(homes, out, pupils):
    """Every home holds the whole course, with work in each worksheet."""
    lessons = {f"notebooks/{path.name}": path.read_bytes() for path in Course(KIT).lessons}
    for n in range(pupils):
        sheets = {f"exercises/{sheet.path.name}": term_handin(n, sheet) for sheet in SHEETS}
        write_files(homes / f"student{n}/my-course", lessons | sheets)
    command = [sys.executable, "-m", "guessing", "grade", homes, "--out", out, "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watching:
        watching.stdout.readline()
        for n in range(5):
            book = term_handin(n, SHEETS[4])
            book["cells"][-1]["source"] = f"def count_wasted(secret): return saved_{n}"
            time.sleep(1.3)
            began = time.perf_counter()
            replace_file(homes / f"student{n}/my-course/exercises/04_loop.ipynb", as_bytes(book))
            while f"saved_{n}".encode() not in (out / f"feedback/student{n}.html").read_bytes():
                time.sleep(0.2)
            yield time.perf_counter() - began
        watching.terminate()


def main(folder):
    usual = time_ours(folder, CLASS)[0] / CLASS
    size = PUPILS * WEEKS
    seconds, peak, _ = time_grade(write_term(folder / "term", PUPILS), size)
    print(f"{size} hand-ins: {seconds:.0f} s, peak {peak:.0f} MB")
    print(f"That is {usual * size / seconds:.2f} times the rate of the one-worksheet class")
    if "--big" in sys.argv:
        big, peak, _ = time_grade(write_term(folder / "big", 10 * PUPILS), 10 * size)
        print(f"{10 * size} hand-ins: {big / seconds:.1f} times as long, peak {peak:.0f} MB")
    for pupils in (30, PUPILS):
        delays = list(watch_delays(folder / f"homes{pupils}", folder / f"now{pupils}", pupils))
        print(
            f"--watch on {pupils} homes: median {median(delays):.1f} s, worst {max(delays):.1f} s"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
