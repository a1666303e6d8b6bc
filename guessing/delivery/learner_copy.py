"""The learner's copy: lessons without outputs, worksheets and their checks, no solutions."""

import json
import os
import re
from pathlib import Path

from guessing.course import CHECKS, ORIGINALS, Course, CourseError, originals_in
from guessing.delivery.wheel import kit_wheel
from guessing.files import replace_file
from guessing.reading.cells import decode

REFRESHED = (CHECKS, Path("notebooks/questions"))
PYTEST_INI = b"[pytest]\ntestpaths = exercises\naddopts = -p no:nbval\n"
ENVIRONMENT = """\
# Binder builds this. Add any package that your own lessons need.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - jupyterlab
  - ipywidgets
  - pytest
  - pip
  - pip:
      - ./kit/guessing_kit-VERSION.whl
"""


def default_folder() -> Path:
    """From inside a copy, that copy; from anywhere else, my-course."""
    inside = (each for each in (Path.cwd(), *Path.cwd().parents) if (each / ORIGINALS).exists())
    return next(inside, Path("my-course"))


def make_copy(course: Course, folder: Path) -> list[Path]:
    """Make or mend the copy, and return the notebooks that were added. None is ever replaced."""
    _refuse_a_bad_place(course, folder)
    added = copy_course(course, folder)
    if not (folder / "pytest.ini").exists():
        replace_file(folder / "pytest.ini", PYTEST_INI)
    _make_publishable(folder)
    return added


def copy_course(course: Course, folder: Path) -> list[Path]:
    added = []
    for place, source in course.handed_out.items():
        target = folder / place
        if place.suffix == ".ipynb":
            if not os.path.lexists(target):
                replace_file(target, _cleared(source))
                added.append(place)
        elif not os.path.lexists(target) or any(map(place.is_relative_to, REFRESHED)):
            replace_file(target, source.read_bytes())
    _record_originals(course, folder)
    return added


def _make_publishable(folder: Path) -> None:
    """With these, Binder can build the copy as a repository of its own."""
    name, wheel = kit_wheel()
    replace_file(folder / "kit" / name, wheel)
    recipe = folder / "environment.yml"
    text = decode(recipe.read_bytes()) if recipe.exists() else ENVIRONMENT
    replace_file(recipe, re.sub(r"guessing_kit-\S+\.whl", name, text).encode())


def _refuse_a_bad_place(course: Course, folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder for the learner's copy.")
    here = folder.resolve()
    for root in course.roots:
        if here == root or any(here.is_relative_to(root / p) for p in ("notebooks", "exercises")):
            raise CourseError(f"{folder} is part of the course itself. Name another folder.")


def _cleared(source: Path) -> bytes:
    try:
        notebook = json.loads(decode(source.read_bytes()))
        notebook.setdefault("metadata", {}).pop("widgets", None)
        for cell in notebook["cells"]:
            for for_the_tests in ("typed", "seed", "execution"):
                cell.get("metadata", {}).pop(for_the_tests, None)
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise CourseError(f"{source} is not a whole notebook ({error}).") from None
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _record_originals(course: Course, folder: Path) -> None:
    """Earlier starters are kept, since the learner's notebook may still hold them."""
    try:
        originals = originals_in(folder)
    except CourseError:
        originals = {}
    for sheet in course.worksheets:
        now = [cell.source for cell in sheet.original]
        originals[sheet.name] = [s for s in originals.get(sheet.name, []) if s not in now] + now
    record = {"version": 1, "worksheets": dict(sorted(originals.items()))}
    replace_file(folder / ORIGINALS, json.dumps(record, indent=1).encode())
