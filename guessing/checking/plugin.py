"""The pytest side of checking: `@exercise`, and from test outcomes to marks."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pytest

from guessing.checking import answers as loading
from guessing.checking.answers import Answers, Mistake, explain, fail
from guessing.checking.results import Result
from guessing.running.explain import quote_run
from guessing.running.run import STEPS, Run
from guessing.text import clip, plain

Test = Callable[..., object]


@dataclass(frozen=True, eq=False)
class Check:
    """A check worth no points must pass for its exercise to earn any."""

    exercise: str
    points: int
    stretch: bool
    label: str


@dataclass
class Outcome:
    check: Check
    mistake: str | None = None  # None is a pass
    notes: list[tuple[str, bool]] = field(default_factory=list)


# Whose answers a check is about: set by a Marker, or by the terminal plugin.
ANSWERS = pytest.StashKey[Callable[[pytest.Item], Answers]]()


def exercise(name: str, *, points: int = 1, stretch: bool = False) -> Callable[[Test], Test]:
    """Make a test a check of the answer called `name`, which it gets as that argument."""
    if type(points) is not int or points < 0:
        raise ValueError(f"points must be a whole number, 0 or more, not {points!r}")

    def decorate(test: Test) -> Test:
        parameters = dict(inspect.signature(test).parameters)
        if parameters.pop(name, None) is None:
            raise TypeError(f"{test.__name__} needs an argument called {name}")
        label = inspect.cleandoc(test.__doc__ or test.__name__).split("\n")[0]

        def check(request: pytest.FixtureRequest, **fixtures: Any) -> None:
            answers = request.config.stash[ANSWERS](request.node)
            _run(lambda: test(**{name: answers.get(name)}, **fixtures), answers, name, label)

        arguments = [inspect.Parameter(each, inspect.Parameter.KEYWORD_ONLY) for each in parameters]
        request = inspect.Parameter("request", inspect.Parameter.KEYWORD_ONLY)
        check.__name__, check.__doc__ = test.__name__, test.__doc__
        vars(check).update(vars(test), check=Check(name, points, stretch, label))
        vars(check)["__signature__"] = inspect.Signature([request, *arguments])
        return check

    return decorate


def _run(test: Callable[[], object], answers: Answers, name: str, label: str) -> None:
    """The whole test is one run, so even a plain method call on an answer is bounded."""
    loading.notes.clear()
    run = Run(steps=5 * STEPS).call(test)
    if run.ending == "finished":
        return
    if isinstance(run.error, Mistake):
        raise Mistake(*run.error.args)
    if run.line or not run.error:
        fail(f"I was checking this: {label}", quote_run(run), explain(run, answers.program(name)))
    said = clip(plain(str(run.error)), 400)
    cause = said if isinstance(run.error, AssertionError) else f"{type(run.error).__name__}: {said}"
    fail(f"This is not true yet: {label}", cause)


def check_of(item: pytest.Item) -> Check | None:
    return getattr(getattr(item, "function", None), "check", None)


def score(checks: Sequence[Check], outcomes: Sequence[Outcome], answers: Answers) -> Result:
    """A check earns its points only when it ran and every one of its cases passed."""
    result = nothing_earned(checks, answers)
    failed = [each for each in outcomes if each.mistake is not None]
    passed = {each.check for each in outcomes} - {each.check for each in failed}
    if passed == set(checks):
        result.status = "passed"
    # What blocks every point is the first thing to mend.
    if blocking := [each for each in failed if not each.check.points]:
        failed = blocking
    elif not result.stretch:
        result.score = sum(check.points for check in passed)
    if failed:
        result.message, result.check = failed[0].mistake or "", failed[0].check.label
    notes = sorted((note for each in outcomes for note in each.notes), key=lambda n: not n[1])
    result.notes = list(dict.fromkeys([text for text, _ in notes] + answers.advice(result.name)))
    result.needs_a_look = any(for_teacher for _, for_teacher in notes)
    return result


def nothing_earned(checks: Sequence[Check], answers: Answers | None, message: str = "") -> Result:
    name, stretch = checks[0].exercise, any(check.stretch for check in checks)
    most = 0 if stretch else sum(check.points for check in set(checks))
    code = clip(answers.program(name).source, 20_000) if answers else ""
    return Result(name, "failed", 0, most, message, stretch, code=code)
