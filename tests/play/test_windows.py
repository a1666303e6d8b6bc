"""Real Tk windows, and every face held to the same script."""

import gc
import re
import subprocess
import sys
from html import unescape
from random import Random

import pytest

import guessing as kit
from guessing.game.match import Match
from guessing.game.rules import LEVELS
from guessing.game.sums import draw_sum
from guessing.play.game_widget import GameWidget


@pytest.fixture
def window(screen):
    opened = []

    def open_it(kind, seed):
        opened.append(kind(seed=seed))
        opened[-1].update()
        return opened[-1]

    yield open_it
    while opened:
        opened.pop().master.destroy()
    gc.collect()  # Tk objects must die in this thread


def enter(window, text, by_key=False):
    """Type, submit, and read and close the real message window."""
    seen = []

    def close_message():
        if not window.tk.eval("grab current"):
            return window.after(10, close_message)
        seen.append(window.tk.eval("[lindex [grab current] 0].msg cget -text"))
        return window.tk.eval("[lindex [grab current] 0].ok invoke")

    window.entry.insert(0, text)
    window.entry.focus_force()
    window.update()
    window.after(10, close_message)
    window.entry.event_generate("<Return>") if by_key else window.button.invoke()
    assert window.entry.get() == ""
    return seen[0]


def test_the_game_window(window):
    dice = Random(5)
    first, second = dice.randint(1, 100), dice.randint(1, 100)
    game = window(kit.Game, 5)
    assert game.button["text"] == "Enter"
    assert "isn't a number" in enter(game, "abc")
    assert {enter(game, "1") for _ in range(8)} == {"1 is too low. Go higher."}
    assert "Go lower" in enter(game, "100", by_key=True)
    assert "in 10 guesses" in enter(game, str(first))
    assert "in 1 guess." in enter(game, str(second))


def test_the_tutor_window(window):
    dice = Random(2)
    first, second = draw_sum(dice), draw_sum(dice)
    tutor = window(kit.Ed, 2)
    shown, _ = (each for each in tutor.winfo_children() if each.winfo_class() == "Entry")
    assert "Not quite" in enter(tutor, "99") and "isn't" in enter(tutor, "1+1")
    assert shown.get() == str(first)
    assert "Well done" in enter(tutor, str(first.answer), by_key=True)
    assert shown.get() == str(second)


def test_every_face_gives_the_same_outcome(window, guessing):
    script = ["50", "abc", " +90", "", "101", "７９", "80"]
    in_console = guessing("play", "--seed", 5, typed="\n".join(script)).stdout
    widget, game = GameWidget(Match(LEVELS["classic"], Random(5))), window(kit.Game, 5)
    in_widget = []
    for text in script:
        widget.form.fields[0].value = text
        widget.form.button.click()
        in_widget.append(unescape(widget.reply.value))
    in_window = [enter(game, text) for text in script]
    for said in (in_console, "\n".join(in_widget), "\n".join(in_window)):
        assert re.findall(r"\d+ is too \w+|isn't|didn't|out of range|found \d+ in \d", said) == [
            *("50 is too low", "isn't", "90 is too high", "didn't", "out of range"),
            *("79 is too low", "found 80 in 4"),
        ]


@pytest.mark.parametrize(("command", "instead"), [("play", "show_game"), ("sums", "show_sums")])
def test_with_no_display(guessing, command, instead):
    pytest.importorskip("tkinter")
    done = guessing(command, "--window", env={"DISPLAY": ""})
    assert done.returncode == 2 and "no display" in done.stderr and instead in done.stderr


def test_with_no_tkinter():
    code = "import sys; sys.modules['tkinter'] = None\n"
    code += "from guessing import Game, Ed; print('in'); Ed()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "in\n" and "no tkinter" in done.stderr and "guessing sums" in done.stderr
