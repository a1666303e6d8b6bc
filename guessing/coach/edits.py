"""Small edits to a statement, like beginners' own slips. The likeliest come first."""

import ast
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

from guessing.reading.statements import Statement, parse

COMPARISONS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt, ast.GtE],
    ast.LtE: [ast.Lt, ast.GtE, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt, ast.LtE],
    ast.GtE: [ast.Gt, ast.LtE, ast.Lt],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn, ast.Eq],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot, ast.Eq],
    ast.IsNot: [ast.Is],
}
# None of these can make a number grow without bound, as * and ** could.
SIGNS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
}
TWINS = {
    "min": "max",
    "max": "min",
    "append": "extend",
    "extend": "append",
    "lower": "upper",
    "upper": "lower",
}
TWINS |= {"pop": "remove", "remove": "pop", "any": "all", "all": "any", "randrange": "randint"}
ORDER = (
    "comparison",
    "and-or",
    "indent",
    "return",
    "zero",
    "item",
    "line-ends",
    "true-false",
    "off-by-one",
    "sign",
    "order",
    "gap",
    "brackets",
    "function",
    "text",
    "variable",
    "line",
)
Change = Callable[[Any], Any]  # given a copy of the node, gives what takes its place


@dataclass(frozen=True)
class Edit:
    kind: str
    line: int
    statement: Statement
    place: int  # of the node, as ast.walk comes to it
    change: Change

    def node(self) -> ast.stmt:
        """A copy of the statement, with this edit made."""
        tree = ast.Module([parse(self.statement.text).body[self.statement.index]], [])
        old = list(ast.walk(tree.body[0]))[self.place]
        new = self.change(old)
        if new is not None and new is not old:
            _replace(tree, old, ast.copy_location(new, old))
        return ast.fix_missing_locations(tree).body[0]


def edits_of(statements: list[Statement]) -> list[Edit]:
    found = []
    for statement in statements:
        nodes: list[Any] = list(ast.walk(statement.node)) if statement.node else []
        parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        variables = [n.arg for n in nodes if isinstance(n, ast.arg)]
        variables += [
            n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        ]
        texts = [n.value for n in nodes if _is_a_result(n, parents.get(n))]
        for one, other in islice(combinations(dict.fromkeys(texts), 2), 6):
            line = next(n.lineno for n in nodes if isinstance(n, ast.Constant) and n.value == one)
            found.append(Edit("text", line, statement, 0, _swapping(one, other)))
        for place, node in enumerate(nodes):
            changes = [
                *_to_values(node, parents.get(node), list(dict.fromkeys(variables)), texts),
                *_to_blocks(node),
                *_of_several_parts(node, parents.get(node)),
            ]
            found += [
                Edit(kind, line or node.lineno, statement, place, change)
                for kind, line, change in changes
            ]
    return sorted(found, key=lambda edit: (ORDER.index(edit.kind), edit.line))


def _is_a_result(node: Any, parent: Any) -> bool:
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_text and isinstance(parent, ast.Return | ast.IfExp)


def _swapping(one: str, other: str) -> Change:
    def swap(root: ast.AST) -> None:
        for node in ast.walk(root):
            if isinstance(node, ast.Constant) and node.value in (one, other):
                node.value = other if node.value == one else one

    return swap


def _moving(at: int, block: str, inward: bool) -> Change:
    """Across the end of the block of the statement `at`."""

    def move(node: Any) -> None:
        inner = getattr(node.body[at], block)
        inner.append(node.body.pop(at + 1)) if inward else node.body.insert(at + 1, inner.pop())

    return move


def _setting(field: str, value: object) -> Change:
    return lambda node: setattr(node, field, deepcopy(value))


def _plus(amount: int) -> Change:
    return lambda node: ast.BinOp(deepcopy(node), ast.Add(), ast.Constant(amount))


def _to_values(
    node: Any, parent: Any, variables: list[str], texts: list[str]
) -> Iterator[tuple[str, int, Change]]:
    match node:
        case ast.Compare(ops=ops):
            if len(ops) == 2:  # both ends of a range
                yield (
                    "comparison",
                    0,
                    _setting("ops", [COMPARISONS[type(each)][0]() for each in ops]),
                )
            for at, sign in enumerate(ops):
                for other in COMPARISONS[type(sign)]:
                    yield "comparison", 0, _setting("ops", [*ops[:at], other(), *ops[at + 1 :]])
        case ast.BoolOp(op):
            yield "and-or", 0, _setting("op", ast.And() if isinstance(op, ast.Or) else ast.Or())
        case ast.UnaryOp(ast.Not()):
            yield "true-false", 0, lambda node: node.operand
        case ast.Constant(bool(value)):
            yield "true-false", 0, _setting("value", not value)
        case ast.Constant(int(value)):
            yield from (("off-by-one", 0, _setting("value", value + step)) for step in (1, -1))
        case ast.Constant(str(value)) if _is_a_result(node, parent):
            yield from (
                ("text", 0, _setting("value", other))
                for other in dict.fromkeys(texts)
                if other != value
            )
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (("sign", 0, _setting("op", other())) for other in SIGNS.get(type(op), []))
            if isinstance(node, ast.BinOp) and isinstance(
                op, ast.Sub | ast.Div | ast.FloorDiv | ast.Add
            ):
                yield "order", 0, lambda node: ast.BinOp(node.right, node.op, node.left)
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments):
            if name in TWINS:
                yield (
                    "function",
                    0,
                    lambda node: setattr(
                        node.func, "id" if isinstance(node.func, ast.Name) else "attr", TWINS[name]
                    ),
                )
            if len(arguments) == 2 and name != "print":
                yield "order", 0, lambda node: node.args.reverse()
            if name in ("sort", "sorted") and all(each.arg != "reverse" for each in node.keywords):
                yield (
                    "order",
                    0,
                    lambda node: node.keywords.append(ast.keyword("reverse", ast.Constant(True))),
                )
        case ast.Name(name, ast.Load()) if name in variables and not isinstance(
            getattr(parent, "op", None), ast.Mult | ast.Pow
        ):
            yield from (
                ("variable", 0, _setting("id", other)) for other in variables if other != name
            )
    is_counted = isinstance(parent, ast.Return | ast.Slice) or getattr(
        getattr(parent, "func", None), "id", ""
    ) in ("range", "randint")
    is_index = isinstance(parent, ast.Subscript) and node is parent.slice
    if (
        (is_counted or is_index)
        and isinstance(node, ast.Name | ast.BinOp | ast.Call)
        and node is not getattr(parent, "func", None)
    ):
        yield from (("off-by-one", 0, _plus(step)) for step in (1, -1))


def _of_several_parts(node: Any, parent: Any) -> Iterator[tuple[str, int, Change]]:
    """Slips that no single sign or name can mend."""
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            a, b = ast.unparse(left), "+" if isinstance(sign, ast.Add) else "-"
            if b == "-":
                yield "gap", 0, _rewriting(f"abs({ast.unparse(node)})")
            if isinstance(right, ast.BinOp) and isinstance(right.op, ast.Div | ast.FloorDiv):
                text = ast.unparse(right).replace(" /", ") /", 1)
                yield "brackets", 0, _rewriting(f"({a} {b} {text}")
                yield "brackets", 0, _rewriting(f"{a.replace(' + ', ' + (', 1)} {b} {text}")
        case ast.Name(name) if isinstance(parent, ast.BoolOp) or node is getattr(parent, "test", 0):
            yield "zero", 0, _rewriting(f"{name} is not None")
        case ast.UnaryOp(ast.Not(), ast.Name(name)):
            yield "zero", 0, _rewriting(f"{name} is None")
        case ast.Call(ast.Name("range"), [top]):
            yield "off-by-one", 0, _rewriting(f"range(1, {ast.unparse(top)} + 1)")
        case ast.Call(ast.Attribute(file, "readlines")):
            yield "line-ends", 0, _rewriting(f"{ast.unparse(file)}.read().splitlines()")
        case (
            ast.Lambda(ast.arguments(args=[_, _]))
            | ast.FunctionDef(args=ast.arguments(args=[_, _]))
        ):
            if {each.arg for each in node.args.args} <= {
                getattr(n, "id", 0) for n in ast.walk(node)
            }:
                yield "order", 0, lambda node: node.args.args.reverse()
        case ast.For(
            ast.Name(name), ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [items])])
        ):
            inside = (n for each in node.body for n in ast.walk(each))
            uses = [n for n in inside if isinstance(n, ast.Name) and n.id == name]
            if uses:
                yield "item", uses[0].lineno, lambda node: setattr(node, "iter", deepcopy(items))
        case ast.Compare(ast.BinOp(op=sign), _, [ast.BinOp(op=other)]) if type(sign) is type(other):
            for new in SIGNS.get(type(sign), []):
                yield "sign", 0, _setting_both(new())


def _rewriting(text: str) -> Change:
    """Text that is no expression leaves the node as it is."""

    def rewrite(node: ast.AST) -> ast.AST | None:
        try:
            new = ast.parse(text, mode="eval").body
        except SyntaxError:
            return None
        for each in ast.walk(new):
            ast.copy_location(each, node)
        return new

    return rewrite


def _setting_both(sign: ast.operator) -> Change:
    def change(node: Any) -> None:
        node.left.op = node.comparators[0].op = sign

    return change


def _to_blocks(node: Any) -> Iterator[tuple[str, int, Change]]:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call | ast.Name):
        yield "return", 0, lambda node: ast.Return(node.value)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Break | ast.Continue):
        yield "line", 0, lambda node: ast.Pass()
    body = getattr(node, "body", None)
    for at, inner in enumerate(body if isinstance(body, list) else []):
        if not isinstance(inner, ast.For | ast.While | ast.If):
            continue
        block = "orelse" if inner.orelse and isinstance(inner, ast.If) else "body"
        last = getattr(inner, block)[-1]
        if len(getattr(inner, block)) > 1:
            yield "indent", last.lineno, _moving(at, block, inward=False)
        if at + 1 < len(node.body) and not isinstance(last, ast.Return | ast.Break | ast.Continue):
            yield "indent", node.body[at + 1].lineno, _moving(at, block, inward=True)


def _replace(tree: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            if value is old:
                setattr(parent, field, new)
            elif isinstance(value, list):
                value[:] = [new if each is old else each for each in value]
