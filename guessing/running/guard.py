"""Rewrite a learner's code so that it reports each step, and so can be stopped.

A bare `except` survives an exception from input() and often one from sys.settrace. It does not
survive one that is raised again at the top of its own handler.
"""

import ast
import warnings
from types import CodeType
from typing import TypeVar

STEP = "__step__"
SEEN = "__seen__"
LEARNER_FILE = "<learner "
STEPPED = (ast.While, ast.For, ast.ExceptHandler, ast.FunctionDef)

Node = TypeVar("Node", ast.expr, ast.stmt)


def compile_guarded(
    tree: ast.Module, label: str, *, watch: bool = False, flags: int = 0
) -> CodeType:
    """Changes `tree`. With `watch`, it also reports what is compared with what."""
    for number, node in enumerate(list(ast.walk(tree))):
        if isinstance(node, STEPPED):
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node, False)
            step = _placed(ast.Expr(_call(STEP, node)), node)
            node.body.insert(1 if has_docstring else 0, step)
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _call(STEP, node.iter))
        elif watch:
            _watch(node, number)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        code: CodeType = compile(tree, f"{LEARNER_FILE}{label}>", "exec", flags, dont_inherit=True)
    return code


def _watch(node: ast.AST, number: int) -> None:
    def seen(operand: ast.expr, side: int) -> ast.expr:
        place = [_placed(ast.Constant(value), operand) for value in (number, side)]
        return _call(SEEN, operand, operand, *place)

    if isinstance(node, ast.Compare):
        node.left = seen(node.left, 0)
        node.comparators = [seen(each, side) for side, each in enumerate(node.comparators, 1)]
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
        node.left, node.right = seen(node.left, 0), seen(node.right, 1)


def _call(name: str, where: ast.AST, *args: ast.expr) -> ast.expr:
    return _placed(ast.Call(_placed(ast.Name(name, ast.Load()), where), list(args), []), where)


def _placed(node: Node, where: ast.AST) -> Node:
    node.lineno = node.end_lineno = getattr(where, "lineno", 1)
    node.col_offset = node.end_col_offset = 0
    return node
