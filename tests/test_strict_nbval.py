"""Each way in which a stored notebook could lie must fail."""

import base64
import io
import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image

from guessing.course import KIT
from tests.notebook_tools.store_outputs import store_outputs

CHART = "import matplotlib.pyplot as plt\nplt.bar([1, 2], [30, {}])\nplt.show()"


def printed(text):
    return [new_output("stream", text=text)]


def black_square():
    out = io.BytesIO()
    Image.new("RGB", (9, 9)).save(out, "PNG")
    return base64.b64encode(out.getvalue()).decode()


# What is stored honestly, and then the change that must be caught.
CASES = {
    "nothing": ("print(input('? '))", lambda cell: None),
    "output": ("print(input('? '))", lambda cell: cell.update(outputs=printed("? 4\n5\n"))),
    "never run": ("print(1)", lambda cell: cell.update(outputs=[], execution_count=None)),
    "unknown magic": ("pass", lambda cell: cell.update(source="%no_such_magic")),
    "exit": ("pass", lambda cell: cell.update(source="exit()")),
    "skipped": ("pass", lambda cell: cell.update(source="# NBVAL_SKIP\n1 / 0")),
    "ignored": ("pass", lambda cell: cell.update(source="# NBVAL_IGNORE_OUTPUT\nprint(2)")),
    "unread answer": ("pass", lambda cell: cell.metadata.update(typed=["4"])),
    "chart data": (CHART.format(40), lambda cell: cell.update(source=CHART.format(40.1))),
    "picture": (
        CHART.format(40),
        lambda c: c.outputs[0].data.update({"image/png": black_square()}),
    ),
}


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    path = tmp_path_factory.mktemp("nbval") / "lesson.ipynb"
    cells = [
        new_code_cell(s, metadata={"typed": ["4"] * ("input" in s)}) for s, _ in CASES.values()
    ]
    nbformat.write(new_notebook(cells=cells), path)
    store_outputs(path)
    notebook = nbformat.read(path, as_version=4)
    for cell, (_, change) in zip(notebook.cells, CASES.values(), strict=True):
        change(cell)
    nbformat.write(notebook, path)
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-v",
        "--nbval",
        "-ptests.notebook_tools.strict_nbval",
    ]
    done = subprocess.run(
        [*command, "--rootdir", path.parent, path], cwd=KIT, capture_output=True, text=True
    )
    outcomes = re.findall(r"Cell \d+ (PASSED|FAILED|SKIPPED)", done.stdout)
    return {name for name, outcome in zip(CASES, outcomes, strict=True) if outcome == "FAILED"}


def test_every_change_fails_and_the_honest_cell_passes(failing):
    assert failing == CASES.keys() - {"nothing"}
