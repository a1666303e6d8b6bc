"""The stand-in against real Tk: the same code must show the same things on both."""

import builtins
import random
import subprocess
import sys
from contextlib import suppress
from textwrap import dedent

import pytest

from guessing.running.stand_ins import BUILTINS
from guessing.running.tk import parts as tk_stand_in
from guessing.running.tk.using import Desk as Window
from tests.worksheets import answers_12_window, answers_13_tutor

IMPORTS = "import tkinter as tk\nfrom tkinter import messagebox\n"
CASES = answers_12_window.CASES | answers_13_tutor.CASES
# Under real Tk these two would wait at the keyboard, or recurse.
LEFT_OUT = ("input", "no super")
ANSWERS = [
    pytest.param(name, code, id=f"{name}-{label}")
    for name in ("Greeter", "Game", "MindReader", "Ed")
    for label, code in [
        *enumerate(CASES[name].right),
        *((each.mistake, each.code) for each in CASES[name].wrong),
    ]
    if label not in LEFT_OUT
]
TYPED = ["50", "", "abc", " 7 ", "4.5", "101", *map(str, range(101))]


def load(code, importer):
    random.seed(1)
    namespace = {"randint": random.randint, "choice": random.choice}

    def tk_only(name, *args):
        return (importer if name.startswith("tkinter") else builtins.__import__)(name, *args)

    namespace["__builtins__"] = {**vars(builtins), "__import__": tk_only}
    exec(IMPORTS + dedent(code), namespace)
    return namespace


def error_from(action):
    try:
        action()
    except Exception as error:
        return type(error).__name__
    return None


def on_the_stand_in(name, code):
    window = Window.open(load(code, BUILTINS["__import__"])[name])
    for turn, text in enumerate(TYPED):
        buttons, popups = window.find("Button"), []
        for entry in window.find("Entry")[-1:]:
            entry.text = text
        error = error_from(lambda: popups.extend(window.click(buttons[turn % len(buttons)])))  # noqa: B023
        popups += tk_stand_in.screen.take_popups()
        shown = [each.text for kind in ("Entry", "Label") for each in window.find(kind)]
        yield error, [(each.title, each.message) for each in popups], shown


@pytest.fixture
def real_tk(screen, monkeypatch):
    """Real tkinter, with a message box that does not wait for OK."""
    import tkinter
    from tkinter import messagebox

    def show(box):
        tkinter.seen.append((box.options.get("title", ""), box.options.get("message", "")))
        return "ok"

    monkeypatch.setattr(tkinter, "seen", [], raising=False)
    monkeypatch.setattr(messagebox.Message, "show", show)
    yield tkinter
    with suppress(AttributeError, tkinter.TclError):
        tkinter._default_root.destroy()


def on_real_tk(tk, name, code):
    root, errors = load(code, builtins.__import__)[name]().winfo_toplevel(), []
    root.report_callback_exception = lambda kind, *rest: errors.append(kind.__name__)

    def find(kind, parent=root):
        for child in parent.pack_slaves() + parent.grid_slaves()[::-1]:
            yield from [child] if child.winfo_class().endswith(kind) else find(kind, child)

    for turn, text in enumerate(TYPED):
        buttons, errors[:], tk.seen[:] = list(find("Button")), [], []
        for entry in list(find("Entry"))[-1:]:
            entry.delete(0, "end")
            entry.insert(0, text)
        buttons[turn % len(buttons)].invoke()
        while root.tk.call("after", "info"):
            root.update()
        shown = [each.get() for each in find("Entry")]
        shown += [str(each["text"]) for each in find("Label")]
        yield next(iter(errors), None), list(tk.seen), shown


@pytest.mark.parametrize(("name", "code"), ANSWERS)
def test_an_answer_shows_the_same_on_both(real_tk, name, code):
    ours, real = [], []
    our_error = error_from(lambda: ours.extend(on_the_stand_in(name, code)))
    real_error = error_from(lambda: real.extend(on_real_tk(real_tk, name, code)))
    assert (ours, our_error) == (real, real_error)
    assert ours or code not in CASES[name].right  # only a wrong answer may fail to open


@pytest.mark.parametrize(
    "line",
    [
        "entry.delete(1)",
        "entry.delete(1, 3)",
        "entry.delete(3, 1)",
        "entry.delete(-4, 99)",
        "entry.delete('0', tk.END)",
        "entry.delete('1.0', tk.END)",
        "entry.delete(0, 'END')",
        "entry.delete()",
        "entry.clear()",
        "entry.set('')",
        "entry.insert(2, 42)",
        "entry.insert(99, True)",
        "entry.insert(0, [1, 'a b'])",
        "entry.insert(0, None)",
        "entry.insert('7')",
        "entry.config(text='other')",
        "entry.config(colour='red')",
        "entry.config(command=print)",
        "entry['state'] = 'readonly'; entry.delete(0, 'end'); entry.insert(0, 'x')",
        "entry.config(state=tk.DISABLED); entry.config(state='normal'); entry.delete(0)",
        "text = tk.StringVar(value='a'); entry.config(textvariable=text); text.set(5)",
        "n = tk.IntVar(); entry.config(textvariable=n); entry.insert(0, 'x'); n.get()",
        "entry.pack(); tk.Label(root).grid()",
        "entry.grid(); tk.Label(root).place(x=0, y=0)",
        "tk.Label('Hello')",
        "tk.Label(root, 'Hello')",
        "messagebox.showinfo('Title', 'Guesses:', 3)",
        "root.geometry('200x100'); root.resizable(False, False); entry.focus()",
        "label = tk.Label(root); label.destroy(); label.config(text='x')",
    ],
)
def test_a_line_does_the_same_on_both(real_tk, line):
    def outcome(importer):
        tk_stand_in.screen.root = None
        names = load("root = tk.Tk(); entry = tk.Entry(root); entry.insert(0, 'hello')", importer)
        return error_from(lambda: exec(line, names)) is None, names["entry"].get()

    assert outcome(BUILTINS["__import__"]) == outcome(builtins.__import__)


def test_return_reaches_the_entry_and_then_its_window():
    code = """
        root = tk.Tk()
        entry = tk.Entry(root)
        entry.pack()
        root.bind("<Return>", lambda event: messagebox.showinfo("", "window"))
        entry.bind("<Key-Return>", lambda event: messagebox.showinfo("", event.widget.get()))
        entry.insert(0, "entry")
    """
    window = Window(load(code, BUILTINS["__import__"])["root"])
    popups = window.press_return(window.find("Entry")[0])
    assert [each.message for each in popups] == ["entry", "window"]


def test_every_style_of_import_works_without_real_tkinter():
    code = """
        import tkinter, tkinter.messagebox, tkinter.ttk as themed
        from tkinter import *
        from tkinter import font, messagebox as box
        from tkinter.constants import END
        from tkinter.messagebox import *
        assert tkinter.messagebox.showinfo is box.showinfo is showinfo
        themed.Style().configure("TButton", font=font.Font(size=20))
        Tk().mainloop()
    """
    program = (
        "import sys; sys.modules['tkinter'] = sys.modules['_tkinter'] = None\n"
        "from guessing.running.stand_ins import new_namespace\n"
        f"exec({dedent(code)!r}, new_namespace({{}}))"
    )
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)
