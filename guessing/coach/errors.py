"""An error's cause, from the values and types on the failing line."""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from traceback import walk_tb
from types import ModuleType

from guessing.coach import names
from guessing.coach.catalogue import Cause, cause
from guessing.coach.crashes import Crash
from guessing.coach.values import (
    UNKNOWN,
    is_number,
    is_of_another_kind,
    kind_called,
    kind_of,
    own_nodes,
    show,
    stores,
)

NUMBERS = {"int", "float", "bool"}
FUNCTIONS = {"function", "builtin_function_or_method", "method"}
MIXED = (
    r"unsupported operand type\(s\) for (?P<sign>\S+).*: '(?P<left>\w+)' and '(?P<right>\w+)'",
    r"'(?P<sign>[<>]=?)' not supported between instances of '(?P<left>\w+)' and '(?P<right>\w+)'",
    r'can only (?P<sign>concatenate) (?P<left>\w+) \(not "(?P<right>\w+)"\)',
    r"can't (?P<sign>multiply) (?P<left>sequence) by non-int of type '(?P<right>\w+)'",
    r"(?P<left>must be real number), not (?P<right>str)(?P<sign>)",
)


def why_crashed(crash: Crash) -> Cause | None:
    finder = next((FINDERS[kind] for kind in type(crash.error).__mro__ if kind in FINDERS), None)
    return next(finder(crash), None) if finder else None


def _type_error(crash: Crash) -> Iterator[Cause]:
    said = crash.message
    if re.search(r"on_click\(\s*[\w.]+\(", crash.source.split("\n")[crash.line - 1]):
        yield cause("handler-called-too-soon")
    if "is not callable" in said:
        yield from _not_callable(crash)
    if "NoneType" in said or "got None" in said:
        yield from names.unexpected_none(crash)
    if "coroutine" in said or "'await'" in said:
        yield cause("async-not-needed")
    if re.search(
        (
            r"positional argument|takes (no|exactly|at most|from) |"
            r"expected (at|\d)|keyword arg|multiple values"
        ),
        said,
    ):
        yield from _wrong_arguments(crash)
    if re.search(rf"'({'|'.join(FUNCTIONS)}|type)'|\"({'|'.join(FUNCTIONS)})\"", said):
        yield from _uncalled(crash)
    for pattern in MIXED:
        if found := re.search(pattern, said):
            yield from _mixed(crash, found["sign"], found["left"], found["right"])
    if found := re.search(
        r"'(\w+)' object is not iterable|argument of type '(\w+)' is not|non-iterable (\w+)", said
    ):
        kind = kind_called(found[1] or found[2] or found[3])
        if found[3]:
            yield cause("unpacking-count")
        if any(isinstance(each.op, ast.Add) for each in crash.on_line(ast.AugAssign)):
            yield cause("item-added-to-list", kind=kind, whole="list")
        if kind == "a number":
            yield cause("number-has-no-items")
    if found := re.search(
        (
            r"'(int|float|bool)' object (is not subscriptable|does not "
            r"support item)|type '(int|float)' has no len"
        ),
        said,
    ):
        yield cause("number-has-no-items")
    if found := re.search(r"'(str|tuple)' object (does not|doesn't) support item", said):
        yield cause("cannot-be-changed", kind=kind_called(found[1]))
    if found := re.search(r"indices must be integers(?:.*not '?(\w+))?", said):
        yield cause(
            "index-not-a-whole-number",
            kind="a decimal number" if found[1] == "float" else kind_called(found[1] or "str"),
        )
    if found := re.search(r"'(\w+)' object cannot be interpreted as an integer", said):
        id = {"str": "text-used-as-number", "float": "decimal-for-whole-number"}.get(
            found[1], "range-needs-len"
        )
        yield cause(id, what=_first(crash, str), kind=kind_called(found[1]))
    if re.search(
        r"sequence item \d+: expected str|write\(\) argument must be str|'in <string>' requires",
        said,
    ):
        yield cause("number-joined-to-text")
    if "unhashable type" in said:
        yield cause("list-as-key")
    if "not all arguments converted during string formatting" in said:
        yield cause("text-used-as-number", what=_first(crash, str))
    if re.search(r"argument must be a string.*not '(list|tuple)'", said):
        yield cause("whole-list-for-one-item", kind="a list", other="a number")


def _first(crash: Crash, kind: type) -> str:
    operands = [
        part
        for each in crash.on_line(ast.expr)
        if isinstance(each, ast.BinOp | ast.Compare)
        for part in ast.iter_child_nodes(each)
    ]
    found = [each for each in crash.holding(kind) if each in operands or not operands]
    return f"`{crash.text(found[0])}`" if found else "One value here"


def _not_callable(crash: Crash) -> Iterator[Cause]:
    for call in crash.on_line(ast.Call):
        target = crash.value(call.func)
        if isinstance(call.func, ast.Name):
            yield from names.taken_over(crash, call.func.id)
        if isinstance(call.func, ast.Attribute) and not callable(target):
            method = getattr(type(crash.value(call.func.value)), call.func.attr, None)
            if callable(method) and target is not UNKNOWN:
                yield cause("attribute-hides-method", name=call.func.attr)
        if (
            isinstance(target, list | dict | tuple | str)
            and len(call.args) == 1
            and isinstance(call.func, ast.Name)
        ):
            yield cause("round-brackets-for-item", name=call.func.id)
        if isinstance(target, ModuleType):
            yield cause("module-called", name=target.__name__)
        if (is_number(target) or isinstance(call.func, ast.BinOp)) and len(call.args) == 1:
            yield cause("times-sign-missing")
        if target is not UNKNOWN and target is not None and not callable(target):
            yield cause("value-called", name=crash.text(call.func), kind=kind_of(target))


def _wrong_arguments(crash: Crash) -> Iterator[Cause]:
    said = crash.message
    said = re.sub(r".* (keyword argument) for (\S+)", r"\2 got a \1", said)
    if not (found := re.match(r"(?:[\w.<>]+\.)?([\w<>]+)(?:\(\))? ", said)):
        return
    if re.match(r"\w*(Box|Button)\.__init__", said):
        yield cause("widget-arguments")
    name = found[1].replace("<lambda>", "lambda")
    function = next(
        (each for each in reversed(crash.everywhere(ast.FunctionDef)) if each.name == name), None
    )
    parameters = [each.arg for each in function.args.args] if function else []
    is_method = any(function in each.body for each in crash.everywhere(ast.ClassDef))
    if is_method and "self" not in parameters and "were given" in said.replace("was", "were"):
        yield cause("self-not-a-parameter", name=name)
    if (
        function
        and not parameters
        and any(
            getattr(call.func, "attr", "") in ("on_click", "bind", "observe")
            and name in ast.unparse(call)
            for call in crash.everywhere(ast.Call)
        )
    ):
        yield cause("handler-needs-a-parameter", name=name)
    for each in crash.everywhere(ast.ClassDef):
        near = [
            n.name
            for n in each.body
            if isinstance(n, ast.FunctionDef) and re.fullmatch(names.NEARLY_INIT, n.name)
        ]
        if each.name == name and "takes no arguments" in said:
            yield cause("init-misspelt", name=near[0]) if near else cause("init-missing", name=name)
    if any(
        re.match(r"super\(\)\.\w+\(self\b", ast.unparse(each)) for each in crash.on_line(ast.Call)
    ):
        yield cause("self-given-twice")
    if "keyword argument" in said:
        yield cause("no-such-keyword", name=name)
    if name in ("input", "raw_input", "ask", "getpass") and not function:
        yield cause("input-takes-one-text")
    if function and not crash.place:
        yield cause("parameters-differ", name=name)
    is_few = re.search(r"missing|at least|\(0 given", said)
    yield cause("too-few-arguments" if is_few else "too-many-arguments", name=name)


def _uncalled(crash: Crash) -> Iterator[Cause]:
    called = [call.func for call in crash.on_line(ast.Call)]
    for node in crash.on_line(ast.Subscript):
        if "subscriptable" in crash.message and (
            callable(crash.value(node.value)) or isinstance(node.value, ast.Attribute)
        ):
            yield cause("square-brackets-for-call", name=crash.text(node.value))
    for part in crash.on_line(ast.expr):
        is_method = isinstance(part, ast.Attribute) and callable(
            getattr(type(crash.value(part.value)), part.attr, None)
        )
        if part not in called and (
            is_method or isinstance(part, ast.Name) and callable(crash.value(part))
        ):
            is_builtin = (
                isinstance(part, ast.Name) and part.id not in crash.names and part.id != "input"
            )
            yield cause(
                "variable-never-made" if is_builtin else "function-not-called",
                name=crash.text(part),
            )


def _mixed(crash: Crash, sign: str, left: str, right: str) -> Iterator[Cause]:
    kinds = {left, right}
    if "str" in kinds and (
        kinds & NUMBERS or left in ("sequence", "must be real number") or left == right
    ):
        texts = [crash.value(node) for node in crash.holding(str)]
        has_digits = any(re.fullmatch(r"\s*-?[\d.]+\s*", text) for text in texts)
        has_words = (
            any(isinstance(each.value, str) for each in crash.on_line(ast.Constant))
            and not has_digits
        )
        is_joining = sign in ("concatenate", "+", "+=") and (
            has_words or (texts and not has_digits)
        )
        worded = [each for each in crash.holding(str) if crash.value(each).strip().isalpha()]
        if worded and not (is_joining or has_digits):
            text = show(crash.value(worded[0]))
            yield cause("words-used-as-number", what=f"`{crash.text(worded[0])}`", text=text)
        is_in_a_library = crash.place and crash.place.tb_next
        yield (
            cause("number-joined-to-text")
            if is_joining and not is_in_a_library
            else cause("text-used-as-number", what=_first(crash, str))
        )
    elif left in ("list", "tuple") and sign == "concatenate" and right != "NoneType":
        if right in ("list", "tuple"):
            yield cause("list-and-tuple")
        counting = (c for c in crash.on_line(ast.Call) if ast.unparse(c.func) in ("len", "range"))
        if right == "int" and any(isinstance(a, ast.BinOp) for c in counting for a in c.args):
            yield cause("whole-list-for-one-item", kind=kind_called(left), other="a number")
        yield cause("item-added-to-list", kind=kind_called(right), whole=left)
    elif left != right and (whole := kinds & {"list", "tuple", "dict"}):
        other = next(iter(kinds - whole), None)
        if other and other != "NoneType":
            yield cause(
                "whole-list-for-one-item", kind=kind_called(min(whole)), other=kind_called(other)
            )
    if "ellipsis" in kinds:
        yield cause("dots-still-there")


def _value_error(crash: Crash) -> Iterator[Cause]:
    said = crash.message
    if found := re.search(
        r"(?:invalid literal for int.*?|could not convert string to float): ['\"](.*)['\"]$", said
    ):
        if found[1] in crash.names and any(
            each.value == found[1] for each in crash.on_line(ast.Constant)
        ):
            yield cause("name-in-quotes", name=found[1])
        yield cause(
            "text-is-not-a-number",
            text=show(found[1]),
            what="a whole number" if "int" in said[:25] else "a number",
        )
    if "values to unpack" in said:
        is_dict = any(isinstance(crash.value(each.iter), dict) for each in crash.on_line(ast.For))
        yield cause("items-missing" if is_dict else "unpacking-count")
    if re.search(r"not in (list|tuple)|substring not found", said):
        for call in crash.on_line(ast.Call):
            if isinstance(call.func, ast.Attribute) and call.args:
                item, items = crash.value(call.args[0]), crash.value(call.func.value)
                if is_of_another_kind(item, items):
                    yield cause(
                        "item-of-another-kind", kind=kind_of(item), others=kind_of(items[0])
                    )
        yield cause("item-not-there")
    if re.search(r"empty (sequence|iterable)|is empty", said):
        yield cause("empty-list", name="This list")
    if said in ("not readable", "not writable"):
        yield cause("file-mode")
    if "empty range" in said:
        yield cause("range-back-to-front")


def _index_error(crash: Crash) -> Iterator[Cause]:
    for node in crash.on_line(ast.Subscript):
        whole, index = crash.value(node.value), crash.value(node.slice)
        if (
            not isinstance(whole, list | tuple | str)
            or type(index) is not int
            or -len(whole) <= index < len(whole)
        ):
            continue
        name = f"`{crash.text(node.value)}`"
        for loop in crash.on_line(ast.For):
            shrinks = (
                rf"{re.escape(ast.unparse(node.value))}\.(pop|remove)\(|"
                rf"del {re.escape(ast.unparse(node.value))}\["
            )
            if re.search(shrinks, ast.unparse(loop)):
                yield cause("list-changed-in-loop", name=ast.unparse(node.value), line=loop.lineno)
            if ast.unparse(loop.iter) == ast.unparse(node.value) and ast.unparse(
                loop.target
            ) == ast.unparse(node.slice):
                yield cause(
                    "item-used-as-index",
                    name=ast.unparse(loop.target),
                    whole=ast.unparse(loop.iter),
                )
        if not whole:
            yield cause(
                "empty-list" if isinstance(node.ctx, ast.Load) else "index-to-grow", name=name
            )
        yield cause("index-past-the-end", name=name, index=index, last=len(whole) - 1)
    for call in crash.on_line(ast.Call) if "pop index" in crash.message else ():
        if isinstance(call.func, ast.Attribute) and call.func.attr == "pop" and call.args:
            items, index = crash.value(call.func.value), crash.value(call.args[0])
            if isinstance(items, list) and index in items:
                yield cause("pop-given-an-item", index=index)
    if "empty" in crash.message:
        yield cause("empty-list", name="This list")


def _key_error(crash: Crash) -> Iterator[Cause]:
    key = crash.error.args[0] if crash.error.args else None
    for node in crash.on_line(ast.Subscript):
        whole = crash.value(node.value)
        if (
            type(whole) is not dict
            or crash.value(node.slice) not in (key, UNKNOWN)
            or key in list(whole)
        ):
            continue
        if isinstance(node.slice, ast.Constant) and crash.names.get(key, UNKNOWN) in list(whole):  # type: ignore[arg-type]
            yield cause("name-in-quotes", name=key)
        twins = [each for each in whole if str(each) == str(key)]
        meant = (
            names.closest(key, [each for each in whole if isinstance(each, str)])
            if isinstance(key, str)
            else ""
        )
        if twins or meant:
            yield cause("key-misspelt", key=show(key), meant=show(twins[0] if twins else meant))
        others = [n for n, each in crash.names.items() if type(each) is dict and key in list(each)]
        for other in (each for each in others if each[0] != "_" and each != "Out"):
            yield cause(
                "key-of-another-dictionary", key=show(key), name=crash.text(node.value), meant=other
            )
        yield cause("key-not-there", key=show(key), name=crash.text(node.value))


def _recursion_error(crash: Crash) -> Iterator[Cause]:
    frames = [frame for frame, _ in walk_tb(crash.error.__traceback__)]
    code = crash.place.tb_frame.f_code if crash.place else None
    calls = [frame for frame in frames if frame.f_code is code][-4:-1]
    if not code or len(calls) < 3 or not (function := crash.function):
        return
    arguments = [
        [show(frame.f_locals.get(name)) for name in code.co_varnames[: code.co_argcount]]
        for frame in calls
    ]
    if not any(
        isinstance(node, ast.If | ast.IfExp | ast.Try | ast.While | ast.For | ast.BoolOp)
        for node in own_nodes(function)
    ):
        yield cause("no-base-case", name=function.name)
    if arguments[0] == arguments[1] == arguments[2]:
        yield cause("recursion-goes-nowhere", name=function.name)
    yield cause(
        "base-case-missed", name=function.name, call=f"{function.name}({', '.join(arguments[-1])})"
    )


def _zero_division(crash: Crash) -> Iterator[Cause]:
    for node in crash.on_line(ast.BinOp):
        if isinstance(node.op, ast.Div | ast.FloorDiv | ast.Mod) and crash.value(node.right) in (
            0,
            UNKNOWN,
        ):
            yield cause("divided-by-zero", name=crash.text(node.right))


def _import_error(crash: Crash) -> Iterator[Cause]:
    name = getattr(crash.error, "name", None) or ""
    if isinstance(crash.error, ModuleNotFoundError):
        if meant := names.closest(name, [*sys.stdlib_module_names, "ipywidgets", "guessing"]):
            yield cause("name-misspelt", name=name, meant=meant)
    elif (found := re.search(r"import name '(\w+)' from '(\w+)", crash.message)) and (
        meant := names.closest(found[1], dir(sys.modules.get(found[2])))
    ):
        yield cause("name-misspelt", name=found[1], meant=meant)


def _other(crash: Crash) -> Iterator[Cause]:
    if "changed size during iteration" in crash.message:
        for loop in crash.on_line(ast.For)[-1:]:
            yield cause("list-changed-in-loop", name=ast.unparse(loop.iter), line=loop.lineno)
    if "trait of a" in crash.message and "unicode string" in crash.message:
        yield cause("widget-needs-text")
    if isinstance(crash.error, FileNotFoundError):
        yield cause("file-not-there", name=crash.error.filename)


def why_endless(source_nodes: list[ast.AST], line: int) -> Cause | None:
    """Why the `while` around that line never ends, if its shape shows it."""
    loops = [
        n
        for n in source_nodes
        if isinstance(n, ast.While) and n.lineno <= line <= (n.end_lineno or 0)
    ]
    for loop in sorted(loops, key=lambda loop: -loop.lineno):
        inside = [node for statement in loop.body for node in ast.walk(statement)]
        tested = sorted({n.id for n in ast.walk(loop.test) if isinstance(n, ast.Name)} - {"len"})
        if (
            any(isinstance(node, ast.Break | ast.Return | ast.Raise) for node in inside)
            and not tested
        ):
            continue
        if isinstance(loop.test, ast.Constant):
            return cause("loop-has-no-way-out", line=loop.lineno)
        calls = [node for node in ast.walk(loop) if isinstance(node, ast.Call)]
        may_change = any(
            getattr(call.func, "id", "") not in ("print", "len", "int", "str", "input")
            for call in calls
        )
        reaches_in = any(
            isinstance(n, ast.Attribute | ast.Subscript) and not isinstance(n.ctx, ast.Load)
            for n in inside
        )
        if not (
            may_change
            or reaches_in
            or any(stores(node, name) for node in inside for name in tested)
        ):
            return cause(
                "loop-test-never-changes",
                line=loop.lineno,
                names=" or ".join(f"`{each}`" for each in tested),
            )
    return None


FINDERS: dict[type, Callable[[Crash], Iterator[Cause]]] = {
    NameError: names.missing_name,
    AttributeError: names.missing_attribute,
    TypeError: _type_error,
    ValueError: _value_error,
    IndexError: _index_error,
    KeyError: _key_error,
    RecursionError: _recursion_error,
    ZeroDivisionError: _zero_division,
    ImportError: _import_error,
    Exception: _other,
}
