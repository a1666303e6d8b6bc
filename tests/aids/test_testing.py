"""run_pytest, called from the cells of a real IPython shell."""

import json
import os
import subprocess
import sys

import pytest

SHELL = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
shell, shown = InteractiveShell.instance(), {}
for name, cell in json.load(sys.stdin).items():
    with capture_output() as captured:
        shell.run_cell(cell).raise_error()
    shown[name] = captured.stdout + "".join(each.data["text/plain"] for each in captured.outputs)
print(json.dumps(shown))
"""
CELLS = {
    "none": "from guessing.aids.testing import run_pytest\ntest_data = 3\nrun_pytest()",
    "defined": "def _half(n):\n    return 8 // n\ndef test_half():\n    assert _half(2) == 3",
    "failing": "run_pytest()",
    "mended": "def test_half():\n    assert _half(2) == 4\nrun_pytest()",
    "crashing": "def test_zero():\n    print('né')\n    assert 1 + _half(0)\nrun_pytest()",
    "chosen": "run_pytest(test_half)",
    "called": "run_pytest(test_half())",
    "variable": "def test_reads():\n    assert test_data == 3\nrun_pytest(test_reads)",
    "cases": (
        "import pytest\n@pytest.mark.parametrize('n', [1, 2])\n"
        "def test_each(n):\n    assert _half(n)\nrun_pytest(test_each)"
    ),
    "returns": "def test_back():\n    return True\nrun_pytest(test_back)",
    "no source": "exec(compile('def test_x(): pass', 'gone', 'exec'))\nrun_pytest(test_x)",
    "after": "import os\nprint(sorted(os.listdir()), os.environ['CI'])",
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    (folder / "test_notebook.py").write_text("def test_mine(): assert False")
    settings = {"CI": "yes", "PYTEST_ADDOPTS": "-x -vv", "IPYTHONDIR": f"{folder}-ipython"}
    done = subprocess.run(
        [sys.executable, "-c", SHELL],
        input=json.dumps(CELLS),
        capture_output=True,
        text=True,
        cwd=folder,
        env=os.environ | settings,
    )
    assert done.returncode == 0, done.stderr
    assert (folder / "test_notebook.py").read_text() == "def test_mine(): assert False"
    return json.loads(done.stdout)


def test_a_warning_keeps_its_advice_and_loses_its_paths_and_links(shown):
    assert "instead of `return`?" in shown["returns"]
    assert ".py" not in shown["returns"] and "https:" not in shown["returns"]


def test_a_failure_is_explained_by_pytest_with_nothing_that_varies(shown):
    assert shown["failing"].startswith("✗ pytest: 1 failed\n\ntest_half FAILED\n")
    assert shown["failing"].endswith(
        "in test_half:\n    assert _half(2) == 3\nE   assert 4 == 3\nE    +  where 4 = _half(2)"
    )


def test_the_latest_version_of_a_test_is_run(shown):
    assert shown["mended"] == "✓ pytest: 1 passed\n\ntest_half PASSED"


def test_a_crash_shows_the_learners_line_and_prints_but_no_path(shown):
    said = shown["crashing"]
    assert said.startswith("✗ pytest: 1 failed, 1 passed\n")
    assert "in _half:\n    return 8 // n\nE   ZeroDivisionError" in said and said.endswith("né")
    assert ".py" not in said and "ipython" not in said and "^" not in said


def test_only_the_chosen_tests_run(shown):
    assert shown["chosen"] == shown["mended"]


def test_a_test_sees_the_notebooks_variables_and_marks(shown):
    assert shown["variable"].startswith("✓ pytest: 1 passed")
    assert shown["cases"].startswith("✓ pytest: 2 passed")


@pytest.mark.parametrize(
    ("cell", "says"),
    [("none", "start with `test_`"), ("called", "no brackets"), ("no source", "can't read")],
)
def test_a_slip_gets_a_sentence(shown, cell, says):
    assert says in shown[cell]


def test_the_folder_and_the_environment_are_left_as_they_were(shown):
    assert shown["after"] == "['test_notebook.py'] yes\n"
