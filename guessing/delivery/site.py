"""The learner's copy as a JupyterLite site, which any static host can serve."""

import json
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE, STDOUT
from urllib.parse import quote

from guessing.course import Course, CourseError
from guessing.delivery.launch import SETTINGS
from guessing.delivery.learner_copy import REFRESHED, copy_course
from guessing.delivery.wheel import kit_wheel, pure_wheel
from guessing.files import replace_file

CONTENTS = ".guessing-site.json"  # the files that we wrote, so that a rebuild touches no other
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
FROM_THE_KERNEL = "../../../../"  # its worker lives in extensions/@jupyterlite/NAME/static/
FRONT_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Guessing Kit</title>
<meta http-equiv="refresh" content="0; url={0}"><a href="{0}">Start the course</a></html>
"""


def build_site(course: Course, out: Path, pyodide: Path | None = None) -> None:
    """`pyodide` is a Pyodide distribution to serve from the site, in place of its CDN."""
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise CourseError('This needs the site extra. In the kit\'s folder: pip install ".[site]"')
    if out.exists() and any(out.iterdir()) and not (out / CONTENTS).exists():
        raise CourseError(f"{out} already holds other files. Name a new or empty folder.")
    if pyodide and not (pyodide / "pyodide.mjs").exists():
        raise CourseError(f"{pyodide} has no pyodide.mjs. Name an unpacked Pyodide release.")
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "built")
        _lay_out(course, source)
        command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(built)]
        command += ["--apps", "lab", "--no-sourcemaps", "--no-unused-shared-packages"]
        if pyodide:
            shutil.copytree(pyodide, source / "static/pyodide")
        done = subprocess.run(command, cwd=source, stdout=PIPE, stderr=STDOUT, errors="replace")
        if done.returncode:
            raise CourseError(f"JupyterLite could not build the site:\n{done.stdout[-2000:]}")
        _open_on_first_lesson(built / "index.html", course.lessons[0].name)
        _move_in(built, out)


def _lay_out(course: Course, source: Path) -> None:
    copy_course(course, source / "files")
    for in_the_wheel in REFRESHED:
        shutil.rmtree(source / "files" / in_the_wheel, ignore_errors=True)
    wheels = dict(
        [kit_wheel(course), *map(pure_wheel, ("ipywidgets", "anywidget", "comm", "psygnal"))]
    )
    for name, data in wheels.items():
        replace_file(source / "pypi" / name, data)
    # Loaded as the kernel starts, so that no lesson needs an install cell.
    packages = [
        "pytest",
        "typing-extensions",
        *(f"{FROM_THE_KERNEL}pypi/{name}" for name in wheels),
    ]
    settings = {
        "appName": "Guessing Kit",
        "exposeAppInBrowser": True,
        "litePluginSettings": {KERNEL: {"loadPyodideOptions": {"packages": packages}}},
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    replace_file(source / "jupyter-lite.json", json.dumps(config).encode())
    overrides = json.loads((SETTINGS / "labconfig/default_setting_overrides.json").read_bytes())
    ours = {name: each for name, each in overrides.items() if "docmanager" in name}
    replace_file(source / "overrides.json", json.dumps(ours).encode())


def _open_on_first_lesson(front_page: Path, lesson: str) -> None:
    """The app reads its settings from this page too, so their tag must stay."""
    address = f"lab/index.html?path=notebooks/{quote(lesson)}"
    settings = '<script id="jupyter-config-data" type="application/json">{}</script>\n'
    front_page.write_text(FRONT_PAGE.format(address) + settings, "utf-8")


def _move_in(built: Path, out: Path) -> None:
    places = sorted(p.relative_to(built).as_posix() for p in built.rglob("*") if p.is_file())
    earlier = json.loads((out / CONTENTS).read_bytes()) if (out / CONTENTS).exists() else []
    replace_file(out / CONTENTS, json.dumps(sorted({*earlier, *places})).encode())
    shutil.copytree(built, out, dirs_exist_ok=True)
    for place in set(earlier) - set(places):
        if (out / place).resolve().is_relative_to(out.resolve()):
            (out / place).unlink(missing_ok=True)
    replace_file(out / CONTENTS, json.dumps(places).encode())
    (out / ".nojekyll").touch()  # or GitHub Pages would hide files that start with _
