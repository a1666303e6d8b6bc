"""Type in and click a learner's widgets, and read what a person would see."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn

import ipywidgets
from ipywidgets import Button, Output, Text, Widget

from guessing.checking.answers import Answer, explain, fail
from guessing.checking.calls import show
from guessing.checking.offstage import Action, stages, without_tags
from guessing.running.run import Run
from guessing.text import clip, quote

CALLED_TOO_SOON = (
    "Brackets after your handler's name call it now, before anyone has clicked. "
    "Give on_click the function itself: its name, with no brackets after it."
)
NO_PARAMETER = (
    "A click calls your handler with one argument, the button. "
    "So its def line needs exactly one parameter, even if you never use it."
)
NO_GLOBAL = (
    "Giving a name a value inside a function makes a new variable, for that function only. "
    "To share one, write `global` and its name at the top of each function that changes it."
)
NO_INPUT = "Widgets don't use input(). What was typed is in your Text box's .value."
NOT_WIRED = "That button has no handler. Give it one with on_click."
LOST_PRINT = (
    "Your handler printed something, but a handler's print does not reach the page. "
    "Set a Label's .value, or print inside `with output:`."
)
LEFT_OUT = "Your handler wrote to a widget that is not on the page. Is it in your VBox's list?"
NO_F = "The curly brackets were not filled in. Is the f missing before the quote mark?"
SHOWS_BUTTON = (
    "A handler's parameter always holds the button, whatever you call it. "
    "Call it `button`, so that it hides none of your other variables."
)
HALF_GLOBAL = (
    "Your handler says `global {0}`, but no global has that name. To read the outer function's "
    "{0}, leave that line out. To change it, keep it in a new variable, and say `global` for "
    "that in both functions."
)
TYPE_SLIPS = {
    r"Box\.__init__": "The widgets go in square brackets, as in `widgets.VBox([a, b])`.",
    r"Button\.__init__": 'A button\'s words need a keyword: `widgets.Button(description="Go")`.',
    r"'Text'": "That is the box itself. What was typed in it is its .value.",
    r"'function'": "One of these is a function. To get its result, call it, with brackets.",
}


class App:
    """The widgets that `make(*args)` gives back. A crash in them fails the check.

    `text` is every message on the page; `reply` is the part that the latest click brought.
    """

    def __init__(self, make: Any, *args: Any) -> None:
        if not stages:
            raise RuntimeError("App works only inside offstage()")
        if not isinstance(make, Answer):
            fail(f"I expected a function, but found {show(make)}. Was its name reused later on?")
        self._stage, self._program = stages[-1], make.program
        self._call = f"{show(make)}({', '.join(map(show, args))})"
        self._steps: list[str] = []
        self._typed = self._cause = ""
        for run in make.program.failures.values():  # wiring done outside the function
            if _nudge(run) == CALLED_TOO_SOON:
                self.fail(explain(run, self._program, CALLED_TOO_SOON))
        made = self._do(lambda: make.function(*args))
        # The cell is still running here, so these prints show. A handler's don't.
        self._root, self._printed = made.value, made.uncaptured.strip().splitlines()
        if not isinstance(self._root, Widget):
            self.fail(
                f"It gave back {_describe(self._root)}, but it should give back one widget.",
                "End with return and a VBox that holds your widgets, like `widgets.VBox([a, b])`.",
            )
        self.reply = self.text
        self._steps.append(f"At the start → {_one_line(self.text) or '(no message)'}")

    @property
    def text(self) -> str:
        return "\n".join([*self._printed, *(line for _, line in self._lines(self._visible()))])

    @property
    def numbers(self) -> set[int]:
        """The whole numbers in `text`."""
        return numbers_in(self.text)

    @property
    def box(self) -> Text:
        boxes = self._find(Text)
        if not boxes:
            self.fail("I can't find a Text box to type in.", "Is there one in your VBox's list?")
        return next((box for box in boxes if not box.disabled), boxes[0])

    def can_click(self, name: str = "") -> bool:
        """Is such a button on the page, and switched on?"""
        return any(not button.disabled for button in self._buttons(name))

    def enter(self, text: object, button: str = "") -> str:
        """Type in place of what the box holds, click, and give the reply."""
        box = self.box
        if box.disabled:
            self.fail(f"I wanted to type {show(str(text))}, but the box is disabled.")
        before = self._snapshot()
        self._typed = f"Typed {show(str(text))}"
        self._do(lambda: setattr(box, "value", str(text)), self._typed)
        return self._click(button, before)

    def click(self, name: str = "") -> str:
        """Click the button with `name` on it, or else the first, and give the reply."""
        return self._click(name, self._snapshot())

    def fail(self, problem: str, nudge: str = "") -> NoReturn:
        """End the check with the story so far. A cause that was seen replaces `nudge`."""
        story = quote("\n".join(self._steps))
        fail(f"I called {self._call}{':' if story else '.'}", story, problem, self._cause or nudge)

    def _click(self, name: str, before: Counter[tuple[Widget, str]]) -> str:
        buttons = self._buttons(name)
        if not buttons:
            wanted = f'a Button that says "{name}"' if name else "a Button to click"
            self.fail(f"I can't find {wanted}.", "Is there one in your VBox's list?")
        button = next((each for each in buttons if not each.disabled), buttons[0])
        label = button.description or "the button"
        if button.disabled:
            self.fail(f"I wanted to click {label}, but it is disabled.")
        step = f"{self._typed}, clicked {label}" if self._typed else f"Clicked {label}"
        self._typed = ""
        kept = dict(self._stage.contents)
        run = self._do(button.click, step)
        # What is printed again after an Output was cleared is news, even if it reads the same.
        cleared = [each for each, old in kept.items() if self._stage.contents[each] is not old]
        before = Counter({key: count for key, count in before.items() if key[0] not in cleared})
        news, visible = self._snapshot() - before, self._visible()
        self.reply = "\n".join(line for widget, line in news.elements() if widget in visible)
        self._steps.append(f"{step} → {_one_line(self.reply) or '(no new message)'}")
        if button not in self._stage.wired:
            self._cause = NOT_WIRED
        elif any(widget not in visible for widget, _ in news):
            self._cause = LEFT_OUT
        elif run.uncaptured.strip() and not self.reply:
            self._cause = LOST_PRINT
        elif re.search(r"\{[a-zA-Z_]\w*\}", self.reply):
            self._cause = NO_F
        elif repr(button) in self.reply:
            self._cause = SHOWS_BUTTON
        return self.reply

    def _do(self, action: Callable[[], Any], step: str = "") -> Action:
        self._cause = ""
        run = Action()
        run.call(action)
        if run.ending != "finished":
            self._steps += filter(None, [step])
            nudge = _nudge(run, clicked=bool(step)) or (self._half_global(run) if step else "")
            self.fail(explain(run, self._program, nudge))
        return run

    def _half_global(self, run: Run) -> str:
        name = run.error.name if isinstance(run.error, NameError) else None
        declared = name and re.search(rf"\bglobal [\w, ]*\b{name}\b", self._program.source)
        return HALF_GLOBAL.format(name) if declared else ""

    def _buttons(self, name: str) -> list[Button]:
        return [each for each in self._find(Button) if name.lower() in each.description.lower()]

    def _find(self, kind: type) -> list[Any]:
        return [widget for widget in self._visible() if isinstance(widget, kind)]

    def _visible(self) -> list[Widget]:
        """In the order of the page, however deeply they are boxed."""
        found, waiting = [], [self._root]
        while waiting:
            widget = waiting.pop()
            if widget not in found and widget not in self._stage.closed and not _hidden(widget):
                found.append(widget)
                inside = [*getattr(widget, "children", ()), *self._stage.contents.get(widget, ())]
                waiting += [each for each in reversed(inside) if isinstance(each, Widget)]
        return found

    def _snapshot(self) -> Counter[tuple[Widget, str]]:
        """Every line, with those of widgets that were left off the page."""
        visible = self._visible()
        unboxed = [each for each in self._stage.made if each not in visible and not _hidden(each)]
        return Counter(self._lines([*visible, *unboxed]))

    def _lines(self, widgets: list[Widget]) -> list[tuple[Widget, str]]:
        lines = [(each, line) for each in widgets for line in self._words(each).split("\n")]
        return [(widget, line.strip()) for widget, line in lines if line.strip()]

    def _words(self, widget: Widget) -> str:
        if isinstance(widget, Output):
            appended = [each.get("text", "") for each in widget.outputs]
            parts = [*appended, *self._stage.contents.get(widget, ())]
            return "".join(part for part in parts if isinstance(part, str))
        if isinstance(widget, ipywidgets.HTML | ipywidgets.HTMLMath):
            return f"{widget.description} {without_tags(widget.value)}"
        if isinstance(widget, ipywidgets.Label | ipywidgets.Textarea):
            return f"{widget.description} {widget.value}"
        return ""


def numbers_in(text: str) -> set[int]:
    return {int(digits) for digits in re.findall(r"(?<!\d)\d{1,9}(?!\d)", text)}


def _nudge(run: Run, clicked: bool = False) -> str:
    if run.ending == "waiting":
        return NO_INPUT
    if isinstance(run.error, UnboundLocalError):
        return NO_GLOBAL
    if isinstance(run.error, TypeError):
        if run.line and re.search(r"on_click\(\s*[\w.]+\(", run.line.text):
            return CALLED_TOO_SOON
        if clicked and not run.line and "positional argument" in str(run.error):
            return NO_PARAMETER
        for pattern, advice in TYPE_SLIPS.items():
            if re.search(pattern, str(run.error)):
                return advice
    if "trait of a" in str(run.error) and "unicode string" in str(run.error):
        return 'A widget\'s .value must be text. Turn a number into text with an f-string: f"{n}".'
    return ""


def _hidden(widget: Widget) -> bool:
    layout = getattr(widget, "layout", None)
    return layout is not None and (layout.display == "none" or layout.visibility == "hidden")


def _one_line(text: str) -> str:
    return clip(" | ".join(text.split("\n")), 120)


def _describe(value: object) -> str:
    several = isinstance(value, list | tuple) and any(isinstance(each, Widget) for each in value)
    return "several separate things" if several else show(value)
