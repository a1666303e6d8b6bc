"""`pytest exercises`: the checks, run on the saved worksheets beside them."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from guessing.checking import answers as loading
from guessing.checking.answers import Answers, Mistake
from guessing.checking.plugin import ANSWERS, Check, Outcome, check_of, score
from guessing.checking.results import points, total
from guessing.course import Course, Worksheet
from guessing.reading.cells import Unreadable, read_cells
from guessing.reading.statements import split_statements


def pytest_configure(config: pytest.Config) -> None:
    plugins = config.pluginmanager
    if plugins.has_plugin("terminal") and not plugins.has_plugin("guessing"):
        plugins.register(Terminal(config), "guessing")


class Terminal:
    def __init__(self, config: pytest.Config) -> None:
        config.stash[ANSWERS] = self.answers_for
        self.sheets: dict[Path, Worksheet] = {}
        self.answers: dict[Worksheet, Answers] = {}
        self.outcomes: dict[Worksheet, dict[str, list[Outcome]]] = {}
        self.untouched: set[str] = set()  # the checks of worksheets that nobody has begun

    def sheet_for(self, item: pytest.Item) -> Worksheet:
        if item.path.resolve() not in self.sheets:
            sheets = Course.around(item.path.parent).worksheets
            self.sheets |= {path: sheet for sheet in sheets for path in sheet.checks}
        return self.sheets[item.path.resolve()]

    def answers_for(self, item: pytest.Item) -> Answers:
        sheet, check = self.sheet_for(item), check_of(item)
        if sheet not in self.answers:
            try:
                cells = read_cells(sheet.path.read_bytes())
            except (OSError, Unreadable) as error:
                raise Mistake(f"I can't read {sheet.path.name}. {error}") from None
            original = () if sheet.is_original else split_statements(sheet.original)
            self.answers[sheet] = Answers(cells, original)
        if check and (reason := self.answers[sheet].why_not_started(check.exercise)):
            if all(map(self.answers[sheet].why_not_started, sheet.exercises)):
                self.untouched.add(item.nodeid)
            raise Mistake(f"Not started. {reason}")
        return self.answers[sheet]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        report = yield
        check: Check | None = check_of(item)
        if check and (call.when == "call" or call.excinfo):
            mistake = str(call.excinfo.value) if call.excinfo else None
            outcomes = self.outcomes.setdefault(self.sheet_for(item), {})
            outcomes.setdefault(check.exercise, []).append(
                Outcome(check, mistake, [*loading.notes])
            )
            if call.excinfo and isinstance(call.excinfo.value, Mistake):
                report.longrepr = mistake
                if check.stretch:  # it lies outside the marks, so it can't fail the run
                    report.outcome, report.wasxfail = "skipped", "stretch task"
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> Generator[None, None, None]:
        """Untouched worksheets still fail, but they don't bury the messages that matter."""
        stats, saved = terminalreporter.stats, dict(terminalreporter.stats)
        for kind in saved.keys() & {"failed", "xfailed"}:
            stats[kind] = [each for each in saved[kind] if each.nodeid not in self.untouched]
        yield
        stats.update(saved)
        self.show_marks(terminalreporter)

    def show_marks(self, terminalreporter: Any) -> None:
        for sheet, answers in self.answers.items():
            results = []
            for name, outcomes in self.outcomes.get(sheet, {}).items():
                results.append(score([each.check for each in outcomes], outcomes, answers))
                if answers.why_not_started(name):
                    results[-1].status = "not-started"
            earned, most = total(results)
            terminalreporter.section(f"{sheet.name}: {earned} of {points(most)}")
            if any(result.status != "not-started" for result in results):
                for result in results:
                    terminalreporter.write_line(result.headline)
            else:
                terminalreporter.write_line("○ not started")
