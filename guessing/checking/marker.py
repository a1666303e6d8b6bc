"""Collect a worksheet's pytest checks once, then run them on any number of notebooks."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

import pytest

from guessing.checking import answers as loading
from guessing.checking.answers import Answers, Mistake
from guessing.checking.plugin import ANSWERS, Check, Outcome, check_of, nothing_earned, score
from guessing.checking.results import Result
from guessing.course import CourseError, Worksheet
from guessing.reading.cells import Cell
from guessing.reading.statements import split_statements

T = TypeVar("T")

NOT_NEEDED = (
    *("terminal", "terminalprogress", "capture", "logging", "cacheprovider", "stepwise"),
    *("faulthandler", "warnings", "unraisableexception", "threadexception", "debugging"),
    *("doctest", "junitxml", "pastebin", "setuponly", "setupplan", "unittest", "legacypath"),
    "subtests",
)


class Marker:
    """The one way from a notebook's cells to its marks."""

    def __init__(self, worksheets: Sequence[Worksheet], session: pytest.Session) -> None:
        self._originals = {sheet.name: split_statements(sheet.original) for sheet in worksheets}
        self._items: dict[tuple[str, str], list[tuple[Check, pytest.Item]]] = {}
        for sheet in worksheets:
            files = [path.resolve() for path in sheet.checks]
            for item in (each for each in session.items if each.path.resolve() in files):
                check = check_of(item)
                if check is None or check.exercise not in sheet.exercises:
                    raise CourseError(
                        f'{item.name} in {item.path.name} needs a line like @exercise("name") '
                        "above it, with the name written out."
                    )
                self._items.setdefault((sheet.name, check.exercise), []).append((check, item))
        self._config = session.config
        self._problems: list[str] = []
        self._config.pluginmanager.register(self)

    def answers(self, sheet: Worksheet, cells: Sequence[Cell], in_place: bool = False) -> Answers:
        """`in_place`: the cells are the course's own worksheet, so no starter is known."""
        return Answers(cells, () if in_place else self._originals[sheet.name])

    def most(self, sheet: Worksheet) -> int:
        checks = ([check for check, _ in self._items[sheet.name, n]] for n in sheet.exercises)
        return sum(nothing_earned(each, None).max_score for each in checks)

    def mark_all(self, sheet: Worksheet, answers: Answers) -> list[Result]:
        return [self.mark(sheet, answers, name) for name in sheet.exercises]

    def mark(self, sheet: Worksheet, answers: Answers, name: str) -> Result:
        items = self._items[sheet.name, name]
        checks = [check for check, _ in items]
        if reason := answers.why_not_started(name):
            result = nothing_earned(checks, None, reason)
            result.status = "not-started"
            return result
        self._config.stash[ANSWERS] = lambda item: answers
        outcomes = []
        for (check, item), following in zip(items, [*items[1:], (None, None)], strict=True):
            self._problems.clear()
            loading.notes.clear()
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following[1])
            outcomes.append(Outcome(check, next(iter(self._problems), None), list(loading.notes)))
        result = score(checks, outcomes, answers)
        if not answers.notebook.original and not result.score and result.status == "failed":
            self._spot_a_starter(sheet, answers, result)
        return result

    def _spot_a_starter(self, sheet: Worksheet, answers: Answers, result: Result) -> None:
        if Answers(answers.cells, self._originals[sheet.name]).why_not_started(result.name):
            result.status = "not-started"

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> pytest.TestReport:
        """Keep the message, and spare pytest the cost of formatting a traceback."""
        if call.excinfo:
            error = call.excinfo.value
            self._problems.append(
                str(error) if isinstance(error, Mistake) else f"The check could not run: {error}"
            )
        outcome: Any = "failed" if call.excinfo else "passed"
        phase: Any = call.when
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, phase)


def with_marker(worksheets: Sequence[Worksheet], job: Callable[[Marker], T]) -> T:
    """Run `job` inside a pytest session that has collected these worksheets' checks."""
    files = [path for sheet in worksheets for path in sheet.checks]
    session = _Session(worksheets, job)
    options = [f"-pno:{name}" for name in NOT_NEEDED]
    options += [
        "--import-mode=importlib",
        "--assert=plain",
        "-c",
        str(Path(__file__).with_name("pytest.ini")),
    ]
    root = files[0].parent
    with _only_our_checks({path.parent for path in files}):
        pytest.main(
            [*options, f"--rootdir={root}", f"--confcutdir={root}", *map(str, files)], [session]
        )
    if session.error:
        raise session.error
    return session.values[0]


class _Session(Generic[T]):
    def __init__(self, worksheets: Sequence[Worksheet], job: Callable[[Marker], T]) -> None:
        self.worksheets, self.job = worksheets, job
        self.values: list[T] = []
        self.error: BaseException | None = CourseError("pytest could not load the checks.")
        self.broken: list[str] = []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self.broken.append(f"The checks in {report.nodeid} are broken:\n{report.longrepr}")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        try:
            if self.broken:
                raise CourseError(self.broken[0])
            self.values.append(self.job(Marker(self.worksheets, session)))
            self.error = None
        except BaseException as error:  # for our caller, not for pytest to report
            self.error = error
        return True


@contextmanager
def _only_our_checks(folders: set[Path]) -> Iterator[None]:
    """No outside plugins or options, and nothing cached: a teacher may edit a check."""
    settings = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}
    environment = {name: os.environ.get(name) for name in (*settings, "PYTEST_CURRENT_TEST")}
    path, modules = list(sys.path), set(sys.modules)
    os.environ.update(settings)
    sys.path += map(str, folders)
    try:
        yield
    finally:
        sys.path[:] = path
        for name, value in environment.items():
            os.environ.pop(name, None)
            os.environ.update({} if value is None else {name: value})
        for name in set(sys.modules) - modules:
            if Path(vars(sys.modules[name]).get("__file__") or "").parent in folders:
                del sys.modules[name]
