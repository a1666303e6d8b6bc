"""A first `python start.py` beside a plain `pip install`, each with empty caches.

python -m benchmarks.first_start
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from guessing.course import KIT

PLAIN = [
    [sys.executable, "-m", "venv", ".venv"],
    [".venv/bin/pip", "install", "-c", "constraints.txt", "."],
]


def seconds_for(folder, commands):
    subprocess.run(["git", "clone", "-q", KIT, folder], check=True)
    caches = {f"{tool}_CACHE_DIR": f"{folder}-{tool}" for tool in ("PIP", "UV")}
    started = time.perf_counter()
    for command in commands:
        subprocess.run(
            command, cwd=folder, env=os.environ | caches, check=True, capture_output=True
        )
    return time.perf_counter() - started


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        ours = seconds_for(Path(scratch, "ours"), [[sys.executable, "start.py", "--no-launch"]])
        plain = seconds_for(Path(scratch, "plain"), PLAIN)
    print(f"start.py {ours:.1f} s, pip {plain:.1f} s: {plain / ours:.1f} times as fast")
