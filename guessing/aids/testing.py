"""Real pytest, run on the tests in a notebook. It needs no subprocess and leaves no file."""

import inspect
import io
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent
from typing import Any

import pytest

from guessing.cards import Card, card, code

MODULE = "test_notebook"
OPTIONS = [
    *("-q", "-rN", "--tb=short", "--color=no", "--capture=sys", "--import-mode=importlib"),
    *("-o", "verbosity_test_cases=1", "-o", "console_output_style=classic"),
    *("-pno:cacheprovider", "-pno:faulthandler", "-pno:debugging"),
]
NO_TESTS = (
    "pytest looks for functions whose names start with `test_`. Has your test's cell been run?"
)

borrowed: dict[str, Any] = {}  # the notebook's names, while its tests run


def run_pytest(*tests: Callable[..., object]) -> None:
    """Run these tests, or else every test that the notebook has defined so far."""
    _report(sys._getframe(1).f_globals, tests).show()


def _report(notebook: dict[str, Any], chosen: tuple[Any, ...]) -> Card:
    if not all(map(_is_test, chosen)):
        advice = "Give me the names of tests, with no brackets or quote marks. Each starts `test_`."
        return card("That is not a test", advice, "warn")
    found = [each for name, each in notebook.items() if name.startswith("test") and _is_test(each)]
    tests = list(dict.fromkeys(chosen or found))
    if not tests:
        return card("No tests found", NO_TESTS, "warn")
    try:
        sources = [inspect.getsource(test) for test in tests]
    except OSError:
        return card("I can't read your tests", "Run their cells again, then this one.", "warn")
    # pytest explains a failed assert only in a file that it has loaded itself.
    header = f"from {__name__} import borrowed\nglobals().update(borrowed)\n"
    borrowed.update({name: value for name, value in notebook.items() if _is_lent(name, value)})
    try:
        passed, printed = _pytest_on("\n".join([header, *map(dedent, sources)]))
    finally:
        borrowed.clear()
    *details, summary = _steady(printed).split("\n")
    text = "\n".join(details).strip("\n")
    title = f"{'✓' if passed else '✗'} pytest: {summary.strip('= ')}"
    return card(title, text, "good" if passed else "bad", html=code(text))


def _is_test(value: object) -> bool:
    return inspect.isfunction(value) and value.__name__.startswith("test")


def _is_lent(name: str, value: object) -> bool:
    """All but what pytest would collect as another test."""
    return not (name.startswith("__") or (name.startswith(("test", "Test")) and callable(value)))


def _pytest_on(source: str) -> tuple[bool, str]:
    printed = io.StringIO()
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        Path(folder, f"{MODULE}.py").write_text(source, encoding="utf-8")
        Path(folder, "pytest.ini").touch()  # or pytest would look further up for settings
        patch.chdir(folder)
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        patch.setenv("COLUMNS", "64")
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS", "CI", "BUILD_NUMBER"):
            patch.delenv(name, raising=False)
        with redirect_stdout(printed):
            status = pytest.main([*OPTIONS, f"{MODULE}.py"])
        sys.modules.pop(MODULE, None)  # or the next run would get these tests again
    return status == pytest.ExitCode.OK, printed.getvalue()


def _steady(report: str) -> str:
    """Without timings, links, places in unseen files, or version-bound markers."""
    report = report.replace(f"{MODULE}.py::", "")
    report = re.sub(r"(?m)^\S.*:\d+: in (\S+)$", r"in \1:", report)
    report = re.sub(r"(?m)^  \S.*:\d+: \w+Warning: ", "  ", report)
    report = re.sub(r"(?m)^(  See https:|-- Docs: https:| +warnings\.warn\().*\n", "", report)
    report = re.sub(r"(?m)^ +[~^]+\n| +$", "", report)
    return re.sub(r" in [\d.]+s\b.*$", "", report.strip())
