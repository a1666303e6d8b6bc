"""Make tkinter at home in a notebook: real windows where there is a screen, else drawn ones."""

import asyncio
import io
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from pathlib import Path
from traceback import extract_tb
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from guessing.cards import card
from guessing.running import tk_stand_in
from guessing.running.run import learner_frames
from guessing.running.tk_stand_in import Part, Popup, Window

HERE = Path(__file__).parent
TICK = 0.02  # seconds between looks for a click
LAST_TICKS = 25
DONT_WAIT = 2  # a flag of Tcl's
ON_SCREEN = (
    "Each one opens on your desktop, and closes the one before. "
    "If you can't see it, look behind your browser."
)
IN_PAGE = "Each one is drawn under its cell. Your code is just the same, and so are your marks."


def prepare_windows(*, in_page: bool = False) -> None:
    """Run this before importing tkinter. Afterwards, mainloop() never holds up the notebook."""
    if not in_page and _has_screen():
        _share_the_kernel()
        card("Windows will open on your screen", ON_SCREEN, "good").show()
    else:
        sys.modules.update(tk_stand_in.modules())
        sys.modules.pop("guessing.play.windows", None)  # it may hold the other tkinter
        tk_stand_in.screen.on_mainloop = _draw
        card("Windows will open in this page", IN_PAGE, "good").show()


def _has_screen() -> bool:
    try:
        import tkinter
    except ImportError:
        return False
    if tkinter is tk_stand_in.tk_module("tkinter"):
        return False
    try:
        tkinter.Tk().destroy()
    except tkinter.TclError:
        return False
    return True


@cache
def _share_the_kernel() -> None:
    """Let the kernel's own loop serve Tk. `%gui tk` would still leave mainloop() blocking."""
    import tkinter

    real_init, real_mainloop = tkinter.Tk.__init__, tkinter.Misc.mainloop
    open_windows: list[tkinter.Tk] = []

    def init(window: tkinter.Tk, *args: Any, **options: Any) -> None:
        while open_windows:  # or Run All would litter the desktop
            with suppress(tkinter.TclError):
                open_windows.pop().destroy()
        real_init(window, *args, **options)
        open_windows.append(window)

    def mainloop(widget: tkinter.Misc, n: int = 0) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # not in a kernel
            return real_mainloop(widget, n)

        def serve() -> None:
            try:
                widget.update()
                is_open = widget.winfo_exists()
            except tkinter.TclError:
                is_open = False
            if is_open:
                loop.call_later(TICK, serve)
            else:
                see_it_out(LAST_TICKS)

        def see_it_out(ticks: int) -> None:
            """macOS takes a closed window off the screen only while events are still served."""
            for _ in range(100):
                widget.tk.dooneevent(DONT_WAIT)
            if ticks:
                loop.call_later(TICK, see_it_out, ticks - 1)

        loop.call_soon(serve)
        return None

    tkinter.Tk.__init__ = init  # type: ignore[method-assign, assignment]
    tkinter.Misc.mainloop = mainloop  # type: ignore[method-assign, assignment]


def _draw(window: Window) -> None:
    if not any(learner_frames()):  # a check is not the time to draw
        display(PageWindow(window))  # type: ignore[no-untyped-call]


class PageWindow(anywidget.AnyWidget):
    """A window of the stand-in's. Each click arrives with the text of every entry."""

    _esm = (HERE / "screens.js").read_text(encoding="utf-8")
    _css = (HERE / "screens.css").read_text(encoding="utf-8")
    view: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, window: Window) -> None:
        super().__init__()
        self.window = window
        self.parts: list[Part] = []
        self.on_msg(lambda widget, message, buffers: self.use(**message))
        self._refresh(tk_stand_in.screen.take_popups(), "")

    def use(self, target: int, texts: dict[str, str]) -> None:
        """Click the button, or press Return in the entry, that has the number `target`."""
        for number, text in texts.items():
            self.parts[int(number)].text = text
        part = self.parts[target]
        act = self.window.click if part.kind == "Button" else self.window.press_return
        with redirect_stdout(io.StringIO()) as printed:
            try:
                popups = act(part)
            except (Exception, KeyboardInterrupt) as error:
                popups = tk_stand_in.screen.take_popups()
                print(_describe(error))
        self._refresh(popups, printed.getvalue())

    def _refresh(self, popups: list[Popup], printed: str) -> None:
        self.view = {
            "turn": self.view.get("turn", 0) + 1,  # the same reply twice is still news
            "window": None if self.window.part.closed else self._node(self.window.part),
            "popups": [vars(each) for each in popups[:20]],
            "printed": printed[-5000:],
        }

    def _node(self, part: Part) -> dict[str, Any]:
        if part not in self.parts:
            self.parts.append(part)
        wanted = ("manager", "side", "row", "column", "columnspan")
        return {
            "number": self.parts.index(part),
            "kind": part.kind,
            "text": part.text,
            "enabled": part.enabled,
            "layout": {key: str(part.layout[key]) for key in wanted if key in part.layout},
            "children": [self._node(each) for each in part.shown],
        }

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Where widgets don't run, as on GitHub, say what the window holds."""
        parts = [each for each in self.window.part.walk() if each.kind != "Frame"]
        lines = [f"    {each.kind:8}{each.text}".rstrip() for each in parts]
        still = card(f"A window called “{self.window.part.text}”", "\n".join(lines))
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**bundle, "text/plain": still.text, "text/html": still.html}, metadata


def _describe(error: BaseException) -> str:
    """The error and the learner's own line, with no frame of ours."""
    frames = extract_tb(error.__traceback__)
    theirs = [each for each in frames if not Path(each.filename).is_relative_to(HERE.parent)]
    where = "".join(f"\n    line {each.lineno}:  {each.line}" for each in theirs[-1:])
    if isinstance(error, KeyboardInterrupt):
        return f"You stopped it here:{where}\nA handler deals with one click, and needs no loop."
    if isinstance(error, EOFError):
        return f"\nA window can't use input(). Read its entry with .get().{where}"
    return f"{type(error).__name__}: {error}{where}"
