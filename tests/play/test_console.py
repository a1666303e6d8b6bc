import signal
import subprocess
import sys
import time
from random import Random

import psutil
import pytest

from guessing.game.sums import draw_sum
from tests.samples import hear_ctrl_c

assert Random(5).randint(1, 100) == 80


def test_a_win(guessing):
    lines = guessing("play", "--seed", 5, typed="50\n90\n80\nN\n").stdout.split("\n")
    assert "1 to 100" in lines[0] and "7 attempts" in lines[1]
    assert lines[3:8] == [
        "Attempt 1/7: 50 is too low. Go higher. 6 attempts left.",
        "Attempt 2/7: 90 is too high. Go lower. 5 attempts left.",
        "Attempt 3/7: Correct! Congratulations, you found 80 in 3 attempts.",
        "",
        "You: 1 win, streak 1, best streak 1",
    ]


def test_a_loss_shows_the_secret(guessing):
    out = guessing(
        "play", "--low", 3, "--high", 4, "--attempts", 1, "--seed", 1, typed="4\n"
    ).stdout
    assert "No attempts left. The secret number was 3." in out


def test_a_hundred_thousand_typos_are_free(guessing):
    out = guessing("play", "--seed", 5, typed="x\n\n101\n4.5\n" * 25_000 + "80\n").stdout
    assert "found 80 in 1 attempt." in out
    assert len({line for line in out.split("\n") if line.startswith("Attempt 1/7")}) == 5


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--low", 5, "--high", 1], "can't be above"),
        (["--attempts", 0], "at least 1"),
        (["--players", "Al", "al"], "different names"),
        (["--menu", "--level", "easy"], "--menu asks"),
        (["--window", "--low", 0], "only --seed"),
    ],
)
def test_impossible_settings(guessing, args, said):
    done = guessing("play", *args)
    assert done.returncode == 2 and said in done.stderr


@pytest.mark.parametrize("command", [["play"], ["play", "--menu"], ["sums"]])
@pytest.mark.parametrize("interrupt", [True, False])
def test_leaving_gives_no_traceback(command, interrupt):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "guessing", *command], preexec_fn=hear_ctrl_c, **pipes
    ) as game:
        game.stdout.read(1)
        if interrupt:
            # Python misses a signal that lands between showing the prompt and starting to read.
            while psutil.Process(game.pid).status() in (
                psutil.STATUS_RUNNING,
                psutil.STATUS_DISK_SLEEP,
            ):
                time.sleep(0.01)
            game.send_signal(signal.SIGINT)
            game.wait(60)
        out, errors = game.communicate()
    assert (game.returncode, errors) == (0, b"") and b"Thanks for playing" in out


def test_the_menu_validates_everything_and_attempts_carry_across_levels(guessing):
    dice = Random(5)
    first, second = dice.randint(1, 100), dice.randint(1, 150)
    typed = (
        f"3|TWO| |Ada\x1b[2J|ADA|Bo|?|Easy|1|oops|{first}|maybe|YES|y|MEDIUM|{second}|Y|n|1|hard"
    )
    out = guessing("play", "--menu", "--seed", 5, typed=typed.replace("|", "\n")).stdout
    in_order = [
        *("Please type one or two.", "can't be empty", "different names", "Please type classic"),
        *("Ada - Attempt 1/8", "Bo - Attempt 1/8", "Bo - Attempt 1/8", "Congratulations, Bo"),
        *("Please type yes or no.", "Bo has 13 attempts (7 carried over)"),
        f"my number is {'odd' if second % 2 else 'even'}",
        *("Ada: 1 win, streak 1", "Bo: 1 win, streak 0, best streak 1", "You have 6 attempts."),
    ]
    for said in in_order:
        _, found, out = out.partition(said)
        assert found, said


def test_a_terminal_that_lacks_a_letter_still_plays(guessing):
    done = guessing("play", "--players", "李", "Bo", typed="é\n", env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and "? - Attempt 1/7: That isn't a number" in done.stdout


def test_sums(guessing):
    dice = Random(2)
    first, second = draw_sum(dice), draw_sum(dice)
    lines = guessing("sums", "--seed", 2, typed=f"99\n1+1\n{first.answer}\n").stdout.split("\n")
    assert [line.partition("= ")[0] + "=" for line in lines[1:5]] == [
        *[str(first)] * 3,
        str(second),
    ]
    assert ["Not quite" in lines[1], "isn't" in lines[2], "Well done" in lines[3]] == [True] * 3
