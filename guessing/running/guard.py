"""Rewrite a learner's code so that it reports each step, and so can be stopped.

A bare `except` survives an exception from input() and often one from sys.settrace. It does not
survive one that is raised again at the top of its own handler.
"""

import ast
import warnings
from types import CodeType
from typing import Any, TypeVar

from guessing.reading.trees import changed

STEP = "__step__"
SEEN = "__seen__"
LEARNER_FILE = "<learner "
STEPPED = (ast.While, ast.For, ast.ExceptHandler, ast.FunctionDef)
LEAVES = {ast.Name, ast.Constant, ast.arg}

Node = TypeVar("Node", ast.expr, ast.stmt)


class Guard:
    """It changes no tree, and remembers each part, so an edited statement costs only its edit.

    With `watch`, the code also reports what is compared with what.
    """

    def __init__(self, watch: bool = False) -> None:
        self.watch = watch
        self._done: dict[ast.AST, Any] = {}

    def compile(self, tree: ast.Module, label: str, flags: int = 0) -> CodeType:
        try:
            guarded = self._guarded(tree)
        except RecursionError:
            raise SyntaxError("too deeply nested") from None
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code: CodeType = compile(guarded, f"{LEARNER_FILE}{label}>", "exec", flags, True)
        return code

    def _guarded(self, node: Any) -> Any:
        if type(node) in LEAVES or not isinstance(node, ast.AST) or not node._fields:
            return node
        if node in self._done:
            return self._done[node]
        parts = {}
        for field in node._fields:
            old = getattr(node, field, None)
            new = list(map(self._guarded, old)) if type(old) is list else self._guarded(old)
            if new != old:
                parts[field] = new
        result: Any = changed(node, **parts) if parts else node
        if isinstance(result, STEPPED):
            at = isinstance(result, ast.FunctionDef) and bool(ast.get_docstring(result, False))
            step = _placed(ast.Expr(_call(STEP, node)), node)
            result = changed(result, body=[*result.body[:at], step, *result.body[at:]])
        elif isinstance(result, ast.comprehension):
            result = changed(result, ifs=[_call(STEP, result.iter), *result.ifs])
        elif self.watch:
            result = _watched(result, len(self._done))
        self._done[node] = result
        return result


def _watched(node: ast.AST, number: int) -> ast.AST:
    def seen(operand: ast.expr, side: int) -> ast.expr:
        place = [_placed(ast.Constant(value), operand) for value in (number, side)]
        return _call(SEEN, operand, operand, *place)

    if isinstance(node, ast.Compare):
        others = [seen(each, side) for side, each in enumerate(node.comparators, 1)]
        return changed(node, left=seen(node.left, 0), comparators=others)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
        return changed(node, left=seen(node.left, 0), right=seen(node.right, 1))
    return node


def _call(name: str, where: ast.AST, *args: ast.expr) -> ast.expr:
    return _placed(ast.Call(_placed(ast.Name(name, ast.Load()), where), list(args), []), where)


def _placed(node: Node, where: ast.AST) -> Node:
    node.lineno = node.end_lineno = getattr(where, "lineno", 1)
    node.col_offset = node.end_col_offset = 0
    return node
