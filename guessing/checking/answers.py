"""A learner's answers, found by name and ready for a check."""

import ast
import difflib
import re
from collections.abc import Sequence
from types import FunctionType
from typing import Any, NoReturn

from guessing.reading.cells import Cell
from guessing.reading.statements import Script, Statement, split_statements
from guessing.running.explain import what_went_wrong
from guessing.running.program import Notebook, Program
from guessing.running.run import Run

BARE_EXCEPT = (
    "A bare `except:` catches everything, even the Stop button, so a loop around it can't be "
    "stopped. Name the error that you expect, as in `except ValueError:`."
)


class Mistake(AssertionError):
    """A check failed; the message is for the learner."""


def fail(*lines: str) -> NoReturn:
    """End this check, and tell the learner why."""
    raise Mistake("\n".join(filter(None, lines)))


notes: list[tuple[str, bool]] = []  # of the check in progress


def note(text: str, *, for_teacher: bool = False) -> None:
    """Say something that costs no marks."""
    notes.append((text, for_teacher))


class Answer:
    """A learner's function. Calling it is bounded, and a crash becomes feedback."""

    def __init__(self, program: Program, **replaced: object) -> None:
        self.program = program
        self.__name__ = program.name
        self.function = load(program, **replaced)

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        from guessing.checking.calls import call

        return call(self, *args, keywords=keywords).value

    def given(self, **replaced: object) -> "Answer":
        """The same answer loaded afresh, with some of the notebook's names replaced."""
        return Answer(self.program, **replaced)


def load(program: Program, **replaced: object) -> Any:
    namespace = program.load(**replaced)
    failure = program.failure_behind(program.name)
    if failure and (program.name not in namespace or program.own[0] in program.failures):
        fail(f"I could not load your {program.name}.", what_went_wrong(failure))
    if program.name not in namespace:
        fail(f"The lines that make {program.name} never ran. Are they inside an if or a loop?")
    return refuse_impostor(namespace[program.name])


def refuse_impostor(value: Any) -> Any:
    if _equals_anything(value):
        fail("Your code gave me an object that claims to be equal to everything.")
    return value


def _equals_anything(value: Any, depth: int = 0) -> bool:
    if type(value) in (list, tuple, dict) and depth < 3:
        items = list(value.values()) if isinstance(value, dict) else value
        return any(_equals_anything(each, depth + 1) for each in items[:100])
    try:
        return (value == object()) is True
    except Exception:  # an __eq__ that expects its own kind
        return False


def explain(run: Run, program: Program | None, nudge: str = "") -> str:
    """What went wrong; for a missing name, also why the line that makes it did not work."""
    name = getattr(run.error, "name", None) if isinstance(run.error, NameError) else None
    if name and program and (failure := program.failure_behind(name)):
        if failure.ending == "waiting":
            cause = f"{name} comes from an input() outside your answer, and nobody types there."
            nudge = f"{cause}\nUse the function's own parameters instead."
        else:
            nudge = f"{name} is missing because of this:\n{what_went_wrong(failure)}"
    return what_went_wrong(run, nudge)


class Answers:
    """Everything in one notebook. `original` is the worksheet as it was handed out."""

    def __init__(self, cells: Sequence[Cell], original: Sequence[Statement] = ()) -> None:
        self.cells = cells
        self.notebook = Notebook(_under_the_set_name(split_statements(cells), original), original)
        self._programs: dict[str, Program] = {}

    def program(self, name: str) -> Program:
        if name not in self._programs:
            self._programs[name] = Program(self.notebook, name)
        return self._programs[name]

    def cells_for(self, name: str) -> list[Cell]:
        """Those that the answer needs."""
        sources = [each.source.strip() for each in self.program(name).statements]
        return [c for c in self.cells if c.is_code and any(each in c.source for each in sources)]

    def get(self, name: str) -> Any:
        """A fresh copy: a function comes as an Answer, anything else as it is."""
        answer = Answer(self.program(name))
        return answer if isinstance(answer.function, FunctionType) else answer.function

    def why_not_started(self, name: str) -> str | None:
        """None once there is something of the learner's own to judge."""
        program = self.program(name)
        if not program.own:
            return self._why_missing(name)
        own_work = [each for each in program.statements if not self._was_given(each)]
        if own_work:
            return None
        return f"{name} is still as it was handed out. Change it, run its cell, then check again."

    def advice(self, name: str) -> list[str]:
        nodes = [each.node for each in self.program(name).statements if "except" in each.text]
        handlers = [
            each
            for node in filter(None, nodes)
            for each in ast.walk(node)
            if isinstance(each, ast.ExceptHandler)
        ]
        return [BARE_EXCEPT] if any(each.type is None for each in handlers) else []

    def _was_given(self, statement: Statement) -> bool:
        return statement in self.notebook.original or self.notebook.is_starter(statement)

    def _why_missing(self, name: str) -> str:
        if any(not cell.is_code and defines(cell.source, name) for cell in self.cells):
            return (
                f"I see {name} only in a Markdown (text) cell, and Python does not run those. "
                "Select that cell and change Markdown to Code in the toolbar."
            )
        if any(each.script and name in each.defines for each in self.notebook.original):
            return f"I can't find your program. Its cell must start with %%writefile {name}.py"
        handed_out = {each for statement in self.notebook.original for each in statement.defines}
        made = {each for statement in self.notebook.statements for each in statement.defines}
        by_lower_case = {each.lower(): each for each in sorted(made - handed_out)}
        if close := difflib.get_close_matches(name.lower(), by_lower_case, 1, 0.8):
            return f"I can't find {name}, but I see {by_lower_case[close[0]]}. The name must match."
        return f"I can't find {name}. Has its cell been run, or was it deleted?"


def _under_the_set_name(own: list[Statement], original: Sequence[Statement]) -> list[Statement]:
    """Where a worksheet asks for one program, it counts whatever its file was called."""
    asked = {each.script.name: each for each in original if each.script}
    written = [each for each in own if each.script]
    if len(asked) == 1 and written:
        (name, starter), *_ = asked.items()
        mine = [each for each in written if not each.is_like(starter)]
        if mine and not any(each.defines == starter.defines for each in mine):
            return [*own, Statement(mine[-1].text, script=Script(mine[-1].text, name))]
    return own


def defines(text: str, name: str) -> bool:
    """A quick look that needs no parsing."""
    pattern = rf"(?m)^\s*(?:(?:def|class)\s+{name}\b|{name}\s*=(?!=))|writefile\W+{name}\.py"
    return re.search(pattern, text) is not None


def student_name(cells: Sequence[Cell]) -> str:
    """The last `student = "..."` that is not blank, even if its quote marks went astray."""
    pattern = r"""(?m)^[ \t]*student[ \t]*=[ \t]*(?:"(.*?)"|'(.*)'|[“‘](.*?)[”’])?([^#\n]*)"""
    found = [each for cell in cells if cell.is_code for each in re.findall(pattern, cell.source)]
    names = [
        " ".join(("".join(quoted).strip() or rest.strip("\"' ")).split())
        for *quoted, rest in found
        if any(quoted) or "(" not in rest
    ]
    return next(filter(None, reversed(names)), "")
