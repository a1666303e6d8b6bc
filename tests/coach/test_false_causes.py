"""Wrong answers that look like one mistake, and are another."""

import pytest

from tests.worksheets.test_worksheets import SHEETS, mark_each

ONE_GUESS = """
def play_game(secret, attempts=7):
    used = 0
    while used < attempts:
        guess = read_guess(input("? "))
        if guess is None:
            continue
        used += 1
        if guess == secret:
            return True
        print("Too low" if guess < secret else "Too high")
        print("It was", secret)
        return False
"""
NOTHING_SHOWN = """
class Greeter(tk.Tk):
    def __init__(self):
        super().__init__()
        self.title("Hello")
        self.entry = tk.Entry(self)
"""
TABLE = "def attempts_needed(size): return {1: 1}.get(size)"


@pytest.mark.parametrize(
    ("sheet", "name", "code", "cause", "unsaid"),
    [
        ("04_loop", "play_game", ONE_GUESS, "loop-ends-on-first-pass", "count start"),
        ("12_window", "Greeter", NOTHING_SHOWN, None, "drops it"),
        ("09_halving", "attempts_needed", TABLE, None, "without reaching"),
    ],
)
def test_the_likely_cause_is_not_the_one_named(sheet, name, code, cause, unsaid):
    (result,) = mark_each(next(each for each in SHEETS if each.name == sheet), name, [code])
    assert (result.status, result.cause) == ("failed", cause) and unsaid not in result.message


def test_opening_a_number_leaves_our_own_streams_alone(marked):
    result = marked("def f(n):\n    open(n).close()\nassert f(0) == 1")
    assert "needs the name of a file" in result.message
