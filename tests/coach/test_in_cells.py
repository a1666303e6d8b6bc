"""`%load_ext guessing`, in a real kernel."""

import re
import subprocess
import threading

import pytest
from jupyter_client.manager import start_new_kernel

from guessing.text import plain


class Kernel:
    def __init__(self, folder):
        self.manager, self.client = start_new_kernel(cwd=str(folder), stderr=subprocess.DEVNULL)

    def run(self, code, typed=()):
        """The cell's status, and all that it showed, as text."""
        shown, answers = [], iter(typed)

        def keep(message):
            content = message["content"]
            shown.append(content.get("text", "") + content.get("data", {}).get("text/plain", ""))
            shown.append("\n".join(content.get("traceback", [])))

        reply = self.client.execute_interactive(
            code,
            output_hook=keep,
            stdin_hook=lambda _: self.client.input(next(answers)),
            timeout=90,
        )
        return reply["content"]["status"], " ".join(plain("".join(shown)).split())


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    kernel = Kernel(tmp_path_factory.mktemp("kernel"))
    assert kernel.run("%load_ext guessing") == ("ok", "")
    yield kernel
    kernel.manager.shutdown_kernel(now=True)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("secret = 1\nprint(secert)", r"line 2: print\(secert\) NameError: .* it knows secret"),
        ("x = 1\nIf x:\n    pass", r"line 2: If x: SyntaxError: .* write if, not If"),
        ("if 1:\nprint(1)", r"line 2: print\(1\) IndentationError: .* four spaces further in"),
        ("def f():\n    pass\nreturn 1", r"line 3: return 1 SyntaxError: .* not inside a function"),
        ("import random\nrandom.randint(6, 1)", r"^line 2: .* ValueError: .* smaller number must"),
        ("def f(n):\n    return f(n - 1)\nf(1)", r"line 2, in f: .* RecursionError.* base case"),
        ("input('Guess', 1)", "takes only one text"),
        (
            "n = 1\nwhile n < 5:\n    print(n)",
            r"^(1 ){1,3}line 2: .* exactly the same .* changes n",
        ),
        ("while True:\n    try:\n        int('a')\n    except:\n        pass", "exactly the same"),
        ("n = 0\nwhile True:\n    n = 1 - n", "exactly the same"),
    ],
)
def test_an_error_is_short_and_names_its_cause(kernel, code, said):
    status, text = kernel.run(code)
    assert status == "error" and re.search(said, text), text
    assert len(text) < 420 and ".py" not in text


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("n = 0\nwhile n < 2_000_000:\n    n += 1\nn", "2000000"),
        ("for _ in range(3):\n    n = 0\n    while n < 2:\n        n += 1\nn", "2"),
        (("def f():\n    n = 0\n    while n < 2:\n       "
         " n += 1\n    return n\n[f(), f(), f()]"), "[2, 2, 2]"),
        ("from random import *\nseed(1)\nwhile random() < 0.99:\n    pass\n'done'", "'done'"),
        ("items = iter([0] * 9)\nwhile 0 in items:\n    pass\n'done'", "'done'"),
        (("import threading\nup = []\nthreading.Timer(0.3, "
         "up.append, [1]).start()\nwhile not up: pass\nup"), "[1]"),
        (("def f():\n    'Its docstring.'\nf.__doc__, "
         "[n for n in range(2)]"), "('Its docstring.', [0, 1])"),
        ("for n in range(10_000):\n    print(end='\\n')\nn", "9999"),
        ("[name for name in dir() if 'alarm' in name or 'look' in name]", "[]"),
    ],
)  # fmt: skip
def test_honest_work_is_left_alone(kernel, code, shown):
    assert kernel.run(code) == ("ok", shown)


def test_a_loop_that_asks_is_never_stopped(kernel):
    code = "while input() != 'yes':\n    pass\n'done'"
    assert kernel.run(code, ["no"] * 5 + ["yes"]) == ("ok", "'done'")


def test_a_flood_is_stopped_even_under_a_bare_except(kernel):
    code = (
        "n = 0\nwhile True:\n    try:\n        n += 1\n        print(n)\n    except:\n        pass"
    )
    status, text = kernel.run(code)
    assert status == "error" and "printing more than" in text and len(text) < 100_000
    assert kernel.run("print('fine')") == ("ok", "fine")


def test_any_other_loop_is_stopped_when_patience_runs_out(kernel):
    kernel.run("%patience 1")
    status, text = kernel.run("n = 1\nwhile n != 0:\n    n += 1")
    kernel.run("%patience 10")
    assert status == "error" and re.search(r"line 2: while n != 0: I stopped .* %patience 6", text)


def test_stop_is_one_calm_line(kernel):
    threading.Timer(2, kernel.manager.interrupt_kernel).start()
    said = "You stopped this cell at line 2. Run it again whenever you like."
    assert kernel.run("import time\ntime.sleep(60)") == ("error", said)


def test_steps_take_input_and_show_variables_and_returns(kernel):
    kernel.run(
        "from guessing import step_through\ndef f(n):\n    m = int(input())\n    return n + m"
    )
    assert "n = 1, m = 5 line 4: f returns 6." in kernel.run("step_through(f, 1)", ["5"])[1]
    assert "line 3: a = 1, b = 2" in kernel.run("%%steps\na = 1\nb = 2\na = b")[1]
    assert kernel.run("a") == ("ok", "2")
    assert kernel.run("%%steps\nwhile True:\n    a += 1\n    b = a")[0] == "ok"
    assert kernel.run("%%steps\nwhile True: pass")[0] == "error"
    status, text = kernel.run("%%steps\na = 1\nb = a + 'x'")
    assert status == "error" and "line 2: a = 1" in text and "line 2: b = a + 'x' TypeError" in text


def test_it_can_be_switched_off(tmp_path):
    kernel = Kernel(tmp_path)
    try:
        before = kernel.run("1 / 0")[1].replace("In[1]", "")
        kernel.run("%load_ext guessing\ndef f():\n    return 1")
        kernel.run("%unload_ext guessing")
        assert kernel.run("1 / 0")[1].replace("In[4]", "") == before
        assert kernel.run("f()") == ("ok", "1")
    finally:
        kernel.manager.shutdown_kernel(now=True)
