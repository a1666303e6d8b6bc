"""Syntax trees are shared, so they are never changed: a change makes new nodes."""

import ast
from collections.abc import Mapping
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)


def changed(node: Node, /, **fields: object) -> Node:
    new = type(node).__new__(type(node))
    vars(new).update(vars(node), **fields)
    return new


def parents_in(root: ast.AST) -> dict[Any, Any]:
    """Every node, outermost first, with its parent. Signs and contexts are left out."""
    parents: dict[Any, Any] = {root: None}
    waiting = [root]
    for node in waiting:
        for value in vars(node).values():
            for child in value if type(value) is list else (value,):
                if isinstance(child, ast.AST) and (child._fields or child._attributes):
                    parents[child] = node
                    waiting.append(child)
    return parents


def replaced(old: ast.AST, new: Any, parents: Mapping[Any, Any]) -> Any:
    """The whole tree, with `new` in the place of `old`."""
    while parent := parents[old]:
        for field, value in vars(parent).items():
            if value is old:
                new = changed(parent, **{field: new})
            elif type(value) is list and old in value:
                new = changed(parent, **{field: [new if each is old else each for each in value]})
        old = parent
    return new
