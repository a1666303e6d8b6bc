"""Call a learner's function, and say what happened in their terms."""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from guessing.checking.answers import Answer, Mistake, explain, fail, refuse_impostor
from guessing.running.explain import quote_run
from guessing.running.run import STEPS, Run
from guessing.text import clip, plain

SHORT = reprlib.Repr()
SHORT.maxstring = SHORT.maxother = 120
SHORT.maxlist = SHORT.maxtuple = SHORT.maxdict = 12


def show(value: object) -> str:
    """A value as a learner would write it."""
    if isinstance(value, str) and value.isprintable() and not set(value) & set('"\\'):
        return f'"{clip(value)}"'
    if callable(value):
        name = getattr(value, "__name__", "a function")
        return "a lambda" if name == "<lambda>" else str(name)
    if type(value).__repr__ is object.__repr__:  # its address would differ from run to run
        return f"a {type(value).__name__} object"
    try:
        return plain(SHORT.repr(value))
    except ValueError:
        return "a gigantic number"


@dataclass(frozen=True)
class Call:
    """One call and what came of it."""

    text: str
    run: Run

    @property
    def value(self) -> Any:
        return self.run.value

    @property
    def printed(self) -> str:
        return self.run.printed

    def fail(self, *lines: str) -> NoReturn:
        """End the check: the call and its transcript, then these lines."""
        screen = quote_run(self.run)
        fail(f"I called {self.text}{':' if screen else '.'}", screen, *lines)


def try_call(
    function: Callable[..., Any],
    *args: Any,
    typed: Iterable[object] = (),
    keywords: Mapping[str, Any] | None = None,
    steps: int = STEPS,
) -> Call:
    """Call it and report back, however it ends. `typed` answers its input() calls."""
    if not callable(function):
        fail(f"I expected a function, but found {show(function)}. Was its name reused later on?")
    keywords = keywords or {}
    given = [*map(show, args), *(f"{name}={show(value)}" for name, value in keywords.items())]
    real = function.function if isinstance(function, Answer) else function
    run = Run(typed, steps=steps).call(lambda: real(*args, **keywords))
    if isinstance(run.error, Mistake):  # from a stand-in that the check handed over
        raise run.error
    refuse_impostor(run.value)
    return Call(f"{show(function)}({', '.join(given)})", run)


def call(
    function: Callable[..., Any],
    *args: Any,
    mistakes: Mapping[Any, str] | None = None,
    **options: Any,
) -> Call:
    """Like try_call, but the check fails unless the call returns."""
    result = try_call(function, *args, **options)
    if result.run.ending != "finished":
        cause = type(result.run.error) if result.run.error else result.run.ending
        program = function.program if isinstance(function, Answer) else None
        result.fail(explain(result.run, program, (mistakes or {}).get(cause, "")))
    return result


def expect(
    function: Callable[..., Any],
    *args: Any,
    returns: Any,
    nudge: str = "",
    mistakes: Mapping[Any, str] | None = None,
    **options: Any,
) -> Call:
    """The call must give back `returns`.

    `mistakes` maps a wrong value, an exception class or an ending such as "looping" to a
    nudge about that very mistake. `nudge` is for any other wrong value.
    """
    result = call(function, *args, mistakes=mistakes, **options)
    if not same(result.value, returns):
        known = [text for wrong, text in (mistakes or {}).items() if same(result.value, wrong)]
        result.fail(
            f"It gave back {show(result.value)}, but it should give back {show(returns)}.",
            known[0] if known else _usual_cause(result, returns) or nudge,
        )
    return result


def same(got: Any, wanted: Any) -> bool:
    """Equal and of the same type, so that neither True nor "1" passes for 1."""
    if type(wanted) is float and type(got) in (int, float):
        return bool(abs(got - wanted) <= 1e-9 * max(1, abs(wanted)))
    if isinstance(wanted, dict):
        same_keys = isinstance(got, dict) and dict.keys(got) == wanted.keys()
        return same_keys and all(same(got[key], wanted[key]) for key in wanted)
    if type(got) is not type(wanted):
        return False
    if isinstance(wanted, list | tuple):
        return len(got) == len(wanted) and all(map(same, got, wanted))
    return bool(got == wanted)


def _usual_cause(result: Call, wanted: Any) -> str:
    got = result.value
    if got is None:
        if result.printed.strip() and not result.run.typed:
            return "print only shows a value. To hand it back to the caller, use return."
        return "None is what a function gives back when it ends without reaching a return."
    if callable(got):
        return "That is the function itself. To get its result, call it, with brackets."
    if isinstance(got, str) and isinstance(wanted, str):
        alike = got.strip(" .!").lower() == wanted.strip(" .!").lower()
        return "Nearly! Capitals, spaces and punctuation must match too." if alike else ""
    if isinstance(got, str) and got.strip() == str(wanted):
        return f"The quote marks show that this is text. It should be {wanted}, without them."
    if type(got) is float and got == wanted:
        return "The .0 shows that this is not a whole number to Python. // divides into whole ones."
    return ""
