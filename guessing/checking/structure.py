"""For exercises where how it is written is the point."""

import ast
import sys
from collections import Counter
from collections.abc import Iterable
from types import FrameType
from typing import Any

from guessing.checking.answers import Answer
from guessing.checking.calls import try_call
from guessing.running.run import learner_frames


def uses(answer: Answer, *kinds: type[ast.AST]) -> bool:
    """Does the answer, or a helper of its own, hold such a piece of syntax, like ast.While?"""
    nodes = filter(None, (statement.node for statement in answer.program.statements))
    return any(isinstance(each, kinds) for node in nodes for each in ast.walk(node))


def is_lambda(answer: object) -> bool:
    return isinstance(answer, Answer) and getattr(answer.function, "__name__", "") == "<lambda>"


def deepest_recursion(answer: Answer, *args: Any, typed: Iterable[object] = ()) -> int:
    """The most calls of one function that were open at once; 1 means no recursion."""
    deepest = 1

    def count(frame: FrameType, event: str, argument: object) -> None:
        nonlocal deepest
        if event == "call" and deepest < 50:
            open_calls = Counter(each.f_code for each in learner_frames())
            deepest = max([deepest, *open_calls.values()])

    fresh = answer.given(**answer.replaced)  # or a cache would already know the result
    getattr(fresh.function, "cache_clear", lambda: None)()
    outside = sys.getprofile()
    sys.setprofile(count)
    try:
        try_call(fresh, *args, typed=typed)
    finally:
        sys.setprofile(outside)
    return deepest
