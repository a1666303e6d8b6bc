import gc
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def virtual_screen():
    pytest.importorskip("tkinter")
    if not shutil.which("Xvfb"):
        pytest.skip("Real Tk windows are tested under Xvfb, which is not installed.")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1024x768x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


interpreters = []  # Tcl aborts if the garbage collector frees one in a later test's thread


@pytest.fixture
def screen(virtual_screen, monkeypatch):
    import _tkinter

    def create_and_keep(*args, create=_tkinter.create):
        interpreters.append(create(*args))
        return interpreters[-1]

    monkeypatch.setattr(_tkinter, "create", create_and_keep)
    monkeypatch.setenv("DISPLAY", virtual_screen)
    yield virtual_screen
    gc.collect()


@pytest.fixture
def guessing(tmp_path):
    """Runs the real command in a scratch folder."""

    def run(*args, typed="", env=None):
        return subprocess.run(
            [sys.executable, "-m", "guessing", *map(str, args)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=tmp_path,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            timeout=300,
        )

    return run
