"""A crash, with what is known of the place where it happened."""

import ast
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from types import TracebackType
from typing import Any, TypeVar

from guessing.coach.values import UNKNOWN, nodes_in, own_nodes, statements_in, stores, value_of

Node = TypeVar("Node", bound=ast.AST)


@dataclass
class Crash:
    error: BaseException
    place: TracebackType | None  # the innermost of the learner's own
    source: str  # that cell or file
    cells: Sequence[str] = ()  # all the learner's code that is known, the latest last
    known: Sequence[str] = ()  # names that the notebook makes, beyond those in reach here

    @cached_property
    def message(self) -> str:
        try:
            return str(self.error)
        except Exception:  # a learner's own exception class can fail here too
            return ""

    @property
    def line(self) -> int:
        return self.place.tb_lineno if self.place else 0

    @cached_property
    def names(self) -> Mapping[str, Any]:
        frame = self.place.tb_frame if self.place else None
        return ChainMap(dict(frame.f_locals), frame.f_globals) if frame else {}

    @cached_property
    def function(self) -> ast.FunctionDef | None:
        name = self.place.tb_frame.f_code.co_name if self.place else ""
        around = [
            each
            for each in self._around(ast.FunctionDef)
            if each.name == name or each.lineno < self.line
        ]
        return max(around, key=lambda node: node.lineno, default=None)

    def on_line(self, kind: type[Node]) -> list[Node]:
        """Such nodes on the failing line. The one that failed is first, where Python says which."""
        return sorted(self._around(kind), key=lambda node: _span(node) != self._failing_span)

    def value(self, node: ast.AST) -> Any:
        return value_of(node, self.names)

    def text(self, node: ast.AST) -> str:
        return ast.get_source_segment(self.source, node) or ast.unparse(node)

    def holding(self, kind: type) -> list[ast.expr]:
        """The names and the like on the line that hold that kind of value."""
        found = [
            n
            for n in self.on_line(ast.expr)
            if isinstance(n, ast.Name | ast.Attribute | ast.Subscript)
        ]
        loaded = [n for n in found if isinstance(n.ctx, ast.Load) and self.value(n) is not UNKNOWN]
        return [node for node in loaded if type(self.value(node)) is kind]

    def assignments(self, name: str) -> Iterator[tuple[ast.AST, str]]:
        """The statements that give the name a value here, the latest first, with their text."""
        if self.function and any(stores(node, name) for node in own_nodes(self.function)):
            scopes = [(self.function, self.source)]
        else:
            cells = dict.fromkeys([*self.cells, self.source])
            tops = [(each.node, cell) for cell in cells for each in statements_in(cell)]
            scopes = [(ast.Module([node], []), cell) for node, cell in tops if node]  # type: ignore[misc]
        for scope, cell in reversed(scopes):
            for node in reversed(list(own_nodes(scope))):
                targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
                if isinstance(node, ast.stmt) and any(stores(each, name) for each in targets):
                    yield node, cell.split("\n")[node.lineno - 1].strip()

    def everywhere(self, kind: type[Node]) -> list[Node]:
        cells = dict.fromkeys([*self.cells, self.source])
        return [node for cell in cells for node in nodes_in(cell) if isinstance(node, kind)]

    def _around(self, kind: type[Node]) -> list[Any]:
        found: list[Any] = [node for node in nodes_in(self.source) if isinstance(node, kind)]
        return [node for node in found if node.lineno <= self.line <= node.end_lineno]

    @cached_property
    def _failing_span(self) -> object:
        positions = self.place and getattr(self.place.tb_frame.f_code, "co_positions", None)
        return (
            positions
            and self.place
            and next(islice(positions(), self.place.tb_lasti // 2, None), None)
        )


def _span(node: Any) -> tuple[int, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset
