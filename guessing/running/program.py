"""Find an answer by its name, and load it with only the statements that it needs."""

import ast
from collections.abc import Sequence
from functools import cached_property
from types import CodeType
from typing import Any

from guessing.reading.statements import Statement, parse
from guessing.running.guard import compile_guarded
from guessing.running.run import Line, Run
from guessing.running.stand_ins import new_namespace


class Notebook:
    """A learner's statements. `original` is the worksheet as it was handed out."""

    def __init__(self, statements: Sequence[Statement], original: Sequence[Statement] = ()) -> None:
        self.statements = statements
        self.original = original

    def is_starter(self, statement: Statement) -> bool:
        return any(
            each.defines == statement.defines and each.is_like(statement) for each in self.original
        )

    def makers(self, name: str, before: Statement | None = None) -> list[Statement]:
        """The definition of `name` that counts, and the changes made to it afterwards."""
        end = self.statements.index(before) if before in self.statements else None
        found = self._makers(name, self.statements[:end])
        if not found and end is not None:  # cells can be run in any order
            found = self._makers(name, self.statements[end + 1 :])
        return found

    def given(self, name: str) -> list[Statement]:
        """What the worksheet supplied under this name, for when its cell was deleted."""
        return [each for each in self.original if name in each.defines][-1:]

    def _makers(self, name: str, statements: Sequence[Statement]) -> list[Statement]:
        definitions = [each for each in statements if name in each.defines]
        start = 0
        if len(definitions) > 1:
            definitions = [max(reversed(definitions), key=self._standing)]
        if definitions:
            start = statements.index(definitions[0])
        return definitions + [each for each in statements[start:] if name in each.changes]

    def _standing(self, statement: Statement) -> int:
        """Neither a starter nor an import from the kit replaces the learner's own work."""
        return 0 if self.is_starter(statement) else 1 if statement.module == "guessing" else 2


class Program:
    """One answer and all that it depends on. Each `load` starts afresh."""

    def __init__(self, notebook: Notebook, name: str) -> None:
        self.name = name
        self.own = notebook.makers(name)
        self.statements = _needed(notebook, self.own)
        self.failures: dict[Statement, Run] = {}  # from the latest load
        self._sources: dict[str, str] = {}

    @property
    def source(self) -> str:
        return "\n\n".join(each.source for each in self.statements)

    def load(self, **replaced: object) -> dict[str, Any]:
        """The program's globals. A statement that fails costs only what depends on it."""
        namespace = new_namespace(self._sources)
        self.failures = {}
        for statement in self.statements:
            if not statement.defines & replaced.keys():
                self._execute(statement, namespace)
            namespace.update(replaced)
        for statement, run in list(self.failures.items()):
            if isinstance(run.error, NameError):  # it may have needed a later cell
                self._execute(statement, namespace)
        return namespace

    def failure_behind(self, name: str) -> Run | None:
        """Why `name` is missing, if the statement that makes it failed."""
        failed = self.failures.items()
        return next((run for each, run in failed if name in each.defines | each.changes), None)

    def _execute(self, statement: Statement, namespace: dict[str, Any]) -> None:
        if statement.script:
            namespace.update(dict.fromkeys(statement.defines, statement.script))
            return
        code = self._compiled[statement]
        if isinstance(code, SyntaxError):
            run = syntax_failure(code, statement.text)
        else:
            run = Run().call(lambda: exec(code, namespace))
        self.failures.pop(statement, None)
        if run.ending != "finished":
            self.failures[statement] = run

    @cached_property
    def _compiled(self) -> dict[Statement, CodeType | SyntaxError]:
        return {
            statement: statement.error or self._compile(statement, str(number))
            for number, statement in enumerate(self.statements)
            if not statement.script
        }

    def _compile(self, statement: Statement, label: str) -> CodeType | SyntaxError:
        node = parse(statement.text).body[statement.index]  # a copy, as guarding changes it
        try:
            code = compile_guarded(ast.Module([node], []), label, watch=self.watched)
        except SyntaxError as error:
            return error
        self._sources[code.co_filename] = statement.text
        return code

    watched = False  # set before the first load to have comparisons reported


def syntax_failure(error: SyntaxError, text: str) -> Run:
    """A run that never began."""
    run, lines = Run(), text.split("\n")
    number = min(error.lineno or 1, len(text.rstrip().split("\n")))
    run.ending, run.error, run.line = "crashed", error, Line(number, lines[number - 1].strip())
    return run


def _needed(notebook: Notebook, own: list[Statement]) -> list[Statement]:
    needed, waiting = set(own), list(own)
    while waiting:
        statement = waiting.pop()
        now, later = statement.needs
        for name, before in [*((each, statement) for each in now), *((n, None) for n in later)]:
            makers = notebook.makers(name, before)
            if not any(name in each.defines for each in makers):
                makers += notebook.given(name)
                makers += [each for each in notebook.statements if "*" in each.defines]
            waiting += set(makers) - needed
            needed.update(makers)
    return [each for each in (*notebook.original, *notebook.statements) if each in needed]
