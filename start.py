"""Set up the kit and open the course. Needs nothing but Python.

python start.py [ARGS]        make or refresh .venv, then run `guessing start ARGS`
python start.py test [ARGS]   the same with the test tools, then run `pytest ARGS`
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

OLDEST = (3, 10)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def has_pip() -> bool:
    try:
        return subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode == 0
    except OSError:
        return False


def set_up(for_tests: bool) -> None:
    """Install, unless this very set-up has been done here already."""
    recipe = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    version = hashlib.sha256(b"".join([*recipe, os.fsencode(ROOT)])).hexdigest()
    stamp = VENV / "guessing-kit.stamp"
    wanted = {version + " tests"} if for_tests else {version, version + " tests"}
    if PYTHON.exists() and stamp.exists() and stamp.read_text("ascii") in wanted:
        return
    print("Setting up .venv. The first time, this takes a few minutes.", flush=True)
    if not has_pip():
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not make .venv: {error}\nOn Debian or Ubuntu, install python3-venv.")
    install = ["install", "-q", "-c", "constraints.txt", "-e", ".[test]" if for_tests else "."]
    if subprocess.call([PYTHON, "-m", "pip", "--disable-pip-version-check", *install], cwd=ROOT):
        sys.exit("The install failed; see above. Check your connection, then run this again.")
    stamp.write_text(version + " tests" * for_tests, "ascii")


def main(args: "list[str]") -> None:
    if sys.version_info < OLDEST:
        sys.exit(f"The kit needs Python 3.10 or newer. This is {sys.version.split()[0]}.")
    for_tests = args[:1] == ["test"]
    set_up(for_tests)
    if for_tests:
        os.chdir(ROOT)
    module = ["pytest", *args[1:]] if for_tests else ["guessing", "start", *args]
    command = [str(PYTHON), "-m", *module]
    if os.name == "posix":
        os.execv(PYTHON, command)  # so that Ctrl-C and signals reach the server itself
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
