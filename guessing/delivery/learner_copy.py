"""The learner's copy: lessons without outputs, worksheets and their checks, no solutions."""

import json
import os
import re
import shutil
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

from guessing.course import CHECKS, CONTENTS, KIT, ORIGINALS, Course, CourseError, originals_in
from guessing.delivery.contents import contents_of
from guessing.delivery.editions import (
    Json,
    carry_over,
    edition_of,
    holds_work,
    is_current,
    stamp_of,
)
from guessing.delivery.origin import remember_course
from guessing.delivery.stage import Stage, without_dead_links
from guessing.delivery.wheel import kit_wheel
from guessing.files import replace_file

REFRESHED = (
    CHECKS,
    Path("notebooks/questions"),
    Path("notebooks/stuck.md"),
    Path("notebooks/glossary.md"),
)
EVERYTHING = Stage()  # but solutions and unit tests
EARLIER = "earlier"  # where a notebook with work in it is kept before it is corrected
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


@dataclass
class Changes:
    """To the copy's notebooks."""

    added: list[Path] = field(default_factory=list)
    corrected: list[Path] = field(default_factory=list)
    carried_over: list[Path] = field(default_factory=list)  # the corrected ones that held work

    def __str__(self) -> str:
        said = f"Notebooks added: {len(self.added)}. Corrected: {len(self.corrected)}."
        if self.carried_over:
            return f"{said} Your answers are still in them, and the old files are in {EARLIER}/."
        return said


def default_folder() -> Path:
    """From inside a copy, that copy; from anywhere else, my-course."""
    inside = (each for each in (Path.cwd(), *Path.cwd().parents) if (each / ORIGINALS).exists())
    return next(inside, Path("my-course"))


def make_copy(course: Course, folder: Path, stage: Stage = EVERYTHING) -> Changes:
    """Make or mend the copy. Whatever a learner wrote stays in it."""
    _refuse_a_bad_place(course, folder)
    changes = copy_course(course, folder, stage)
    remember_course(course, folder, stage)
    stage.remember_in(folder)
    if not (folder / "pytest.ini").exists():
        replace_file(folder / "pytest.ini", PYTEST_INI)
    _make_publishable(folder, stage)
    return changes


def copy_course(course: Course, folder: Path, stage: Stage) -> Changes:
    changes, editions = Changes(), {}
    files = stage.files(course)
    _record_originals(course, folder, stage)
    for place, source in files.items():
        target = folder / place
        if place.suffix == ".ipynb":
            editions[place] = edition_of(
                source, partial(without_dead_links, place=place, there=set(files))
            )
            _hand_out(editions[place], folder, place, changes)
        elif not os.path.lexists(target) or any(map(place.is_relative_to, REFRESHED)):
            data = source.read_bytes()
            if place.suffix == ".md":
                data = without_dead_links(
                    data.decode("utf-8", "replace"), place, set(files)
                ).encode()
            replace_file(target, data)
    replace_file(folder / CONTENTS, json.dumps(contents_of(files, editions)).encode())
    return changes


def _hand_out(fresh: Json, folder: Path, place: Path, changes: Changes) -> None:
    target = folder / place
    if not os.path.lexists(target):
        changes.added.append(place)
        return _write(target, fresh)
    try:
        mine = json.loads(target.read_bytes())
        before = stamp_of(mine, place)
        if not before or is_current(mine, fresh, before):
            return None
        has_work, corrected = holds_work(mine, before), carry_over(mine, fresh, before)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None  # a damaged file may still hold work
    if has_work:
        names = (folder / EARLIER / f"{'-'.join(place.parts)[:-6]} ({n}).ipynb" for n in count(1))
        (folder / EARLIER).mkdir(exist_ok=True)
        shutil.copy2(target, next(name for name in names if not name.exists()))
        changes.carried_over.append(place)
    changes.corrected.append(place)
    return _write(target, corrected if has_work else fresh)


def _write(target: Path, notebook: Json) -> None:
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    replace_file(target, text.encode("utf-8", "replace"))


def _make_publishable(folder: Path, stage: Stage) -> None:
    """With these, Binder can build the copy as a repository of its own."""
    name, wheel = kit_wheel(replace(stage, solutions_up_to=None).files(Course(KIT)))
    replace_file(folder / "kit" / name, wheel)
    recipe = folder / "environment.yml"
    text = recipe.read_text("utf-8-sig") if recipe.exists() else ENVIRONMENT
    replace_file(recipe, re.sub(r"guessing_kit-\S+\.whl", name, text).encode())


def _refuse_a_bad_place(course: Course, folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder for the learner's copy.")
    here = folder.resolve()
    for root in course.roots:
        if here == root or any(here.is_relative_to(root / p) for p in ("notebooks", "exercises")):
            raise CourseError(f"{folder} is part of the course itself. Name another folder.")


def _record_originals(course: Course, folder: Path, stage: Stage) -> None:
    """Earlier starters are kept, since the learner's notebook may still hold them."""
    record: dict[str, object] = {"version": 1}
    for kind, sheets in (("worksheets", course.worksheets), ("practice", course.practice)):
        try:
            originals = originals_in(folder, kind)
        except CourseError:
            originals = {}
        for sheet in (each for each in sheets if stage.has(Path("exercises", each.path.name))):
            now = [cell.source for cell in sheet.original]
            originals[sheet.name] = [s for s in originals.get(sheet.name, []) if s not in now] + now
        record[kind] = dict(sorted(originals.items()))
    replace_file(folder / ORIGINALS, json.dumps(record, indent=1).encode())
