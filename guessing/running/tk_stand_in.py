"""Enough of tkinter for a first window. It draws nothing, and records what would be seen.

Checks use it on every computer, so that marks never depend on having a screen. It makes the
same fuss as Tk over a beginner's slips, and lets decoration pass.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any

CONSTANTS = """
    end insert left right top bottom center both x y none all normal disabled active horizontal
    vertical n s e w ne nw se sw ns ew nsew flat raised sunken groove ridge solid word
"""
OPTIONS = """
    activebackground activeforeground anchor aspect background bd bg bitmap borderwidth command
    compound cursor default disabledbackground disabledforeground exportselection fg font
    foreground height highlightbackground highlightcolor highlightthickness image insertbackground
    insertwidth invalidcommand justify labelanchor menu name overrelief padding padx pady
    readonlybackground relief selectbackground selectforeground show state style takefocus text
    textvariable underline validate validatecommand vcmd width wraplength
"""
DECORATION = """
    attributes bell columnconfigure deiconify focus focus_force focus_set geometry grab_set
    grid_columnconfigure grid_propagate grid_rowconfigure icursor iconbitmap iconphoto lift maxsize
    minsize option_add pack_propagate protocol quit register resizable rowconfigure select_range
    selection_clear selection_range tkraise transient update update_idletasks withdraw
"""
ORNAMENTS = "Canvas Listbox Menu PhotoImage Progressbar Scrollbar Separator Style Text Font"
RETURN_KEY = ("<Return>", "<Key-Return>", "<KeyPress-Return>")


class TclError(Exception):
    """What Tk raises."""


@dataclass(frozen=True)
class Popup:
    kind: str
    title: str
    message: str


@dataclass(eq=False)
class Part:
    """A widget's state, kept apart so that a subclass can call its attributes anything."""

    widget: Misc
    parent: Part | None
    options: dict[str, Any] = field(default_factory=dict)
    layout: dict[str, Any] = field(default_factory=dict)
    children: list[Part] = field(default_factory=list)
    shown: list[Part] = field(default_factory=list)  # the children that were laid out, in order
    keys: dict[str, Callable[[Any], object]] = field(default_factory=dict)
    timers: dict[str, Callable[[], object]] = field(default_factory=dict)
    closed: bool = False

    @property
    def kind(self) -> str:
        kinds = (Label, Button, Entry)
        return next((each.__name__ for each in kinds if isinstance(self.widget, each)), "Frame")

    @property
    def text(self) -> str:
        variable = self.options.get("textvariable")
        return variable.text if isinstance(variable, StringVar) else _text(self.options.get("text"))

    @text.setter
    def text(self, text: str) -> None:
        self.options["text"] = text
        if isinstance(variable := self.options.get("textvariable"), StringVar):
            variable.set(text)

    @property
    def enabled(self) -> bool:
        return self.options.get("state") not in ("disabled", "readonly")

    @property
    def top(self) -> Part:
        return self.parent.top if self.parent and not isinstance(self.widget, Toplevel) else self

    def walk(self, hidden_too: bool = False) -> Iterator[Part]:
        for child in self.children if hidden_too else self.shown:
            yield child
            yield from child.walk(hidden_too)


@dataclass
class Screen:
    """`on_mainloop` lets a notebook draw the window."""

    root: Tk | None = None
    popups: list[Popup] = field(default_factory=list)
    on_mainloop: Callable[[Window], None] = lambda window: None

    def default_root(self) -> Tk:
        return self.root if self.root and self.root.winfo_exists() else Tk()

    def take_popups(self) -> list[Popup]:
        popups, self.popups = self.popups, []
        return popups


screen = Screen()


class Window:
    """The window around a widget, as a person at the screen would use it."""

    def __init__(self, widget: Misc) -> None:
        self.widget = widget
        self.part = _part(widget).top

    @classmethod
    def open(cls, make: Callable[[], Misc]) -> Window:
        """On an empty screen, so that nothing is left over from the last window."""
        screen.root, screen.popups = None, []
        return cls(make())

    def find(self, kind: str, hidden_too: bool = False) -> list[Part]:
        """Each "Label", "Button" or "Entry"."""
        return [each for each in self.part.walk(hidden_too) if each.kind == kind]

    def click(self, button: Part) -> list[Popup]:
        assert isinstance(button.widget, Button)
        return self._after(button.widget.invoke)

    def press_return(self, entry: Part) -> list[Popup]:
        def tell_handlers() -> None:
            event = SimpleNamespace(widget=entry.widget, keysym="Return", char="\r")
            for part in (entry, self.part):
                for key in part.keys.keys() & RETURN_KEY:
                    part.keys[key](event)

        return self._after(tell_handlers)

    def _after(self, action: Callable[[], object]) -> list[Popup]:
        """The pop-ups that an action opens, once the timers that it set have gone off."""
        screen.take_popups()
        action()
        for name in list(self.part.timers):
            self.part.timers.pop(name, _nothing)()
        return screen.take_popups()


def _nothing(*args: object, **options: object) -> None:
    return None


def _text(value: object) -> str:
    """A value as Tcl shows it."""
    if isinstance(value, tuple | list):
        return " ".join(f"{{{each}}}" if " " in each else each for each in map(_text, value))
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _part(widget: object, closed_too: bool = False) -> Part:
    if not isinstance(widget, Misc):
        raise AttributeError(f"a widget goes inside a window, not a {type(widget).__name__}")
    if "_tk_part" not in vars(widget):
        raise AttributeError("the window is not set up yet: call super().__init__() first")
    if widget._tk_part.closed and not closed_too:
        raise TclError("the window has been closed")
    return widget._tk_part


class Misc:
    """What every window and widget can do."""

    def __init__(self, master: Misc | None = None, cnf: Any = None, **options: Any) -> None:
        self.master = None if isinstance(self, Tk) else master or screen.default_root()
        parent = _part(self.master) if self.master else None
        self._tk_part = Part(self, parent)
        Misc.configure(self, cnf, **options)
        if parent:
            parent.children.append(self._tk_part)

    def configure(self, cnf: Any = None, **options: Any) -> None:
        if not isinstance(cnf, dict | None):
            raise TclError(f'unknown option "-{cnf}"')
        for name, value in {**(cnf or {}), **options}.items():
            if name not in _words(OPTIONS) or (name == "command" and not isinstance(self, Button)):
                raise TclError(f'unknown option "-{name}"')
            # To an Entry, text= is short for textvariable=, so it shows nothing.
            if value is not None and not (name == "text" and isinstance(self, Entry)):
                _part(self).options[name] = value

    config = configure

    def cget(self, key: str) -> Any:
        return _part(self).options.get(key, "normal" if key == "state" else "")

    __getitem__ = cget

    def __setitem__(self, key: str, value: Any) -> None:
        Misc.configure(self, {key: value})

    def bind(self, sequence: str, func: Any = None, add: Any = None) -> None:
        if func:
            _part(self).keys[sequence] = func

    def bind_all(self, sequence: str, func: Any = None, add: Any = None) -> None:
        self.winfo_toplevel().bind(sequence, func)

    def after(self, ms: int, func: Any = None, *args: Any) -> str:
        timers = _part(self).top.timers
        name = max(timers, default="after") + "#"
        timers[name] = lambda: func(*args) if func else None
        return name

    def after_cancel(self, id: str) -> None:
        _part(self).top.timers.pop(id, None)

    def destroy(self) -> None:
        part = _part(self, closed_too=True)
        if part.parent and not part.closed:
            _hide(part)
            part.parent.children.remove(part)
        for each in (part, *part.walk(hidden_too=True)):
            each.closed, each.timers = True, {}

    def mainloop(self, n: int = 0) -> None:
        if self.winfo_exists():
            screen.on_mainloop(Window(self))

    def winfo_exists(self) -> bool:
        return not _part(self, closed_too=True).closed

    def winfo_toplevel(self) -> Misc:
        return _part(self).top.widget

    def winfo_children(self) -> list[Misc]:
        return [each.widget for each in _part(self).children]

    def winfo_width(self) -> int:
        return 800

    winfo_height = winfo_screenwidth = winfo_screenheight = winfo_width


for _name in DECORATION.split():
    setattr(Misc, _name, _nothing)


class Toplevel(Misc):
    def title(self, string: object = None) -> str:
        if string is not None:
            _part(self).text = _text(string)
        return _part(self).text

    wm_title = title


class Tk(Toplevel):
    def __init__(self, screenName: object = None, className: str = "tk") -> None:
        Misc.__init__(self)
        _part(self).text = className
        if not (screen.root and screen.root.winfo_exists()):
            screen.root = self


class Widget(Misc):
    def pack(self, cnf: Any = None, **options: Any) -> None:
        _lay_out(_part(self), "pack", options)

    def grid(self, cnf: Any = None, **options: Any) -> None:
        _lay_out(_part(self), "grid", options)

    def place(self, cnf: Any = None, **options: Any) -> None:
        _lay_out(_part(self), "place", options)

    def pack_forget(self) -> None:
        _hide(_part(self))

    grid_forget = grid_remove = place_forget = pack_forget


def _lay_out(part: Part, manager: str, options: dict[str, Any]) -> None:
    assert part.parent
    others = {each.layout["manager"] for each in part.parent.shown if each is not part}
    if manager != "place" and others - {manager, "place"}:
        raise TclError("pack and grid cannot be mixed inside one window or frame")
    part.layout.update(options, manager=manager)
    if part not in part.parent.shown:
        part.parent.shown.append(part)


def _hide(part: Part) -> None:
    if part.parent and part in part.parent.shown:
        part.parent.shown.remove(part)


class Frame(Widget):
    pass


class Label(Widget):
    pass


class Button(Widget):
    def invoke(self) -> Any:
        part = _part(self)
        command = part.options.get("command")
        return command() if callable(command) and part.enabled else None


class Entry(Widget):
    def get(self) -> str:
        return _part(self).text

    def index(self, index: int | str) -> int:
        length = len(_part(self).text)
        try:
            return length if index in ("end", "insert") else min(max(int(str(index)), 0), length)
        except ValueError:
            raise TclError(f'bad entry index "{index}"') from None

    def insert(self, index: int | str, string: object) -> None:
        part, at = _part(self), self.index(index)
        if string is None:
            raise TclError("there is nothing to insert")
        if part.enabled:
            part.text = part.text[:at] + _text(string) + part.text[at:]

    def delete(self, first: int | str, last: int | str | None = None) -> None:
        part, start = _part(self), self.index(first)
        end = start + 1 if last is None else max(start, self.index(last))
        if part.enabled:
            part.text = part.text[:start] + part.text[end:]


class StringVar:
    def __init__(self, master: object = None, value: object = "", name: object = None) -> None:
        self.set(value)

    def set(self, value: object) -> None:
        self.text = _text(value)

    def get(self) -> Any:
        return self.text


class IntVar(StringVar):
    def __init__(self, master: object = None, value: object = 0, name: object = None) -> None:
        self.set(value)

    def get(self) -> Any:
        try:
            return int(float(self.text))
        except ValueError:
            raise TclError(f'expected floating-point number but got "{self.text}"') from None


class Ornament:
    """A canvas, a menu, a font: it takes any call, and no check looks at it."""

    __init__ = __setitem__ = _nothing

    def __getattr__(self, name: str) -> Callable[..., None]:
        return _nothing


def _message_box(kind: str, answer: object) -> Callable[..., object]:
    def show(title: object = None, message: object = None, **options: Any) -> object:
        for name in options.keys() - {"parent", "detail", "icon", "default", "type"}:
            raise TclError(f'bad option "-{name}"')
        said = "\n".join(_text(each) for each in (message, options.get("detail")) if each)
        screen.popups.append(Popup(kind, _text(title or ""), said))
        return answer

    show.__name__ = show.__qualname__ = kind
    return show


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _contents() -> dict[str, dict[str, Any]]:
    widgets = {each.__name__: each for each in (Frame, Label, Button, Entry, Widget)}
    widgets |= {"LabelFrame": Frame, "Message": Label}
    ornaments = dict.fromkeys(ORNAMENTS.split(), Ornament)
    answers = {
        **dict.fromkeys(["showinfo", "showwarning", "showerror"], "ok"),
        **dict.fromkeys(["askyesno", "askokcancel", "askretrycancel", "askyesnocancel"], True),
        "askquestion": "yes",
    }
    return {
        "tkinter": {
            **{each.upper(): each for each in CONSTANTS.split()},
            **{each.__name__: each for each in (Tk, Toplevel, Misc, StringVar, IntVar, TclError)},
            **widgets,
            **ornaments,
            "mainloop": lambda n=0: screen.default_root().mainloop(),
        },
        "tkinter.constants": {each.upper(): each for each in CONSTANTS.split()},
        "tkinter.font": {"Font": Ornament, "BOLD": "bold", "ITALIC": "italic"},
        "tkinter.messagebox": {kind: _message_box(kind, answers[kind]) for kind in answers},
        "tkinter.ttk": {**widgets, **ornaments},
    }


@cache
def modules() -> dict[str, ModuleType]:
    """Each stand-in, by the name that it is imported under."""
    made: dict[str, ModuleType] = {}
    for name, contents in _contents().items():
        made[name] = ModuleType(name)
        vars(made[name]).update(contents, __all__=list(contents), __spec__=ModuleSpec(name, None))
        if part := name.partition(".")[2]:
            setattr(made["tkinter"], part, made[name])
    return made


def tk_module(name: str) -> ModuleType:
    if name not in modules():
        raise ModuleNotFoundError(f"{name} is not one of the parts of tkinter that I can check")
    return modules()[name]
