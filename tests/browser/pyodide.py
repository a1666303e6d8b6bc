"""A small Pyodide distribution, from npm and PyPI, so that the site is tested with no CDN."""

import hashlib
import json
import subprocess
import sys
import tarfile

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

WANTED = ["ipython", "jedi", "micropip", "pytest", "typing-extensions", "packaging"]
NO_WHEEL = {"atomicwrites"}  # listed for pytest, which no longer uses it


def assemble(folder):
    """The npm package has the interpreter and the lock file, but none of the wheels."""
    subprocess.run(
        ["npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"], cwd=folder, check=True
    )
    home = folder / "pyodide"
    home.mkdir()
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (home / member.name.rpartition("/")[2]).write_bytes(archive.extractfile(member).read())
    lock = json.loads((home / "pyodide-lock.json").read_bytes())
    packages = _with_dependencies(lock["packages"])
    download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
    download += ["--python-version=3.14", "--platform=any", f"--dest={home}"]
    subprocess.run(
        download + [f"{name}=={p['version']}" for name, p in packages.items()], check=True
    )
    wheels = {_key(path.name.partition("-")[0]): path for path in home.glob("*.whl")}
    for name, package in packages.items():
        package["file_name"] = wheels[name].name
        package["sha256"] = hashlib.sha256(wheels[name].read_bytes()).hexdigest()
    (home / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}))
    return home


def _with_dependencies(everything):
    found, waiting = {}, list(WANTED)
    while waiting:
        name = _key(waiting.pop())
        found[name] = everything[name]
        found[name]["depends"] = [each for each in found[name]["depends"] if each not in NO_WHEEL]
        waiting += found[name]["depends"]
    return found


def _key(name):
    return name.lower().replace("_", "-")
