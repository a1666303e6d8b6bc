"""Judge a learner's game by having the referee play it."""

from functools import lru_cache
from typing import Any

from guessing.checking.answers import Answer, fail, load, note
from guessing.checking.calls import show
from guessing.game.rules import LEVELS, Rules
from guessing.reading.statements import Script
from guessing.referee.findings import Blocked, Finding
from guessing.referee.inquiry import Inquiry
from guessing.referee.questions import ASK
from guessing.referee.table import FunctionTable
from guessing.running.program import Program


def judge_game(
    game: Answer | Script, *faults: str, rules: Rules = LEVELS["classic"], **keywords: Any
) -> None:
    """Fail if the game has any of these faults, or can't be played far enough to tell.

    A function is called as game(secret, **keywords); a script draws its own secret.
    """
    if not isinstance(game, Answer | Script):
        fail(f"I expected a game to play, but found {show(game)}. Was its name reused later on?")
    try:
        inquiry = _inquiry(game if isinstance(game, Script) else game.program, rules, **keywords)
        inquiry.play(inquiry.secret, [])
        for id in faults:
            _weigh(ASK[id](inquiry))
    except Blocked as blocked:
        finding = blocked.cause
    else:
        return
    settings = "".join(f", {name}={show(value)}" for name, value in keywords.items())
    fail(f"I played {show(game)}(secret{settings})." if keywords else "", str(finding))


def _weigh(finding: Finding) -> None:
    """Only doubt about wording is free: anything else needs proof."""
    if finding.status == "undecided" and finding.id == "hints-swapped" and finding.transcript:
        note(str(finding), for_teacher=True)
    elif finding.status != "fine":
        raise Blocked(finding)


@lru_cache(maxsize=4)  # the checks of one answer share their rounds
def _inquiry(game: Program | Script, rules: Rules, **keywords: Any) -> Inquiry:
    if isinstance(game, Script):
        from guessing.referee.scripts import inquiry_into

        return inquiry_into(game, rules)
    table = FunctionTable(lambda secret: load(game)(secret, **keywords), rules)
    return Inquiry(table, rules)
