"""What a check is written with. See docs/authoring.md."""

from guessing.checking.answers import Answer, Mistake, fail, note
from guessing.checking.calls import Call, call, expect, same, show, try_call
from guessing.checking.games import judge_game
from guessing.checking.plugin import exercise
from guessing.checking.structure import deepest_recursion, is_lambda, uses

__all__ = [
    "Answer",
    "Call",
    "Mistake",
    "call",
    "deepest_recursion",
    "exercise",
    "expect",
    "fail",
    "is_lambda",
    "judge_game",
    "note",
    "same",
    "show",
    "try_call",
    "uses",
]
