"""A hand-in tries each thing on files, and a loopback listener, that this test makes."""

import socket

import pytest

from guessing.sandbox import confinement
from tests.samples import COMPARE, worksheet, write_files

confined = pytest.mark.skipif(bool(confinement.why_unconfined()), reason=confinement.caution())
TRYING = """\
import os, pathlib, posix, socket
def compare(guess, secret):
    {}
    return "it worked"
"""


@confined
def test_what_a_handin_cannot_do(graded, tmp_path, monkeypatch):
    private = write_files(tmp_path, {"private.txt": "marks"}) / "private.txt"
    monkeypatch.setenv("TEACHERS_TOKEN", "x")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        refused = [
            f"open({str(private)!r}).read()",
            f"os.listdir({str(tmp_path / 'in')!r})",
            "os.listdir('../../..')",  # the folder of every hand-in's scratch folder
            f"pathlib.Path({str(tmp_path / 'new')!r}).write_text('x')",
            f"os.remove({str(private)!r})",
            f"os.truncate({str(private)!r}, 0)",
            f"os.chmod({str(private)!r}, 0)",
            f"socket.create_connection({listener.getsockname()!r})",
            "socket.socket(type=socket.SOCK_DGRAM)",
            "os.fork()",
            "os.kill(os.getppid(), 0)",
            "os.environ['TEACHERS_TOKEN']",
            "pathlib.Path('big').write_bytes(bytes(2 * 10**8))",
        ]
        actions = [*refused, "pathlib.Path('own').write_text('x'); import fractions"]
        files = {
            f"s{n:02}/a.ipynb": worksheet(compare=TRYING.format(each))
            for n, each in enumerate(actions)
        }
        rows = graded(files)["handins"]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    said = [next(e["message"] for e in row["exercises"] if e["name"] == "compare") for row in rows]
    reasons = ["PermissionError"] * (len(refused) - 2) + ["KeyError", "File too large", "it worked"]
    for reason, message in zip(reasons, said, strict=True):
        assert reason in message
    assert private.read_text() == "marks" and not (tmp_path / "new").exists()


@confined
def test_the_referee_is_confined_too(guessing, tmp_path):
    write_files(
        tmp_path, {"private.txt": "marks", "game.py": f"open({str(tmp_path / 'private.txt')!r})"}
    )
    assert "Permission denied" in guessing("referee", "game.py").stdout


def test_a_system_that_cannot_confine_says_so(graded, monkeypatch):
    monkeypatch.setattr(confinement, "why_unconfined", lambda: "confinement needs Linux")
    results = graded({"ada/a.ipynb": worksheet()})
    assert results["handins"][0]["status"] == "graded" and "Not confined" in results["warnings"][0]


def test_a_handin_that_wrecks_its_own_folder_stops_nobody_else(graded):
    wrecks = """for n in range(3, 20):
        try: os.ftruncate(n, 0)
        except OSError: pass
    for n in range(1100): os.mkdir("d"); os.chdir("d")
    posix._exit(0)"""
    rows = graded(
        {
            "ada/a.ipynb": worksheet(compare=TRYING.format(wrecks)),
            "bo/a.ipynb": worksheet(compare=COMPARE),
        }
    )
    assert [row["score"] for row in rows["handins"]] == [0, 3]
