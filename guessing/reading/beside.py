"""The files beside a program that it names: its helper modules and its data."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

LARGEST = 1_000_000
IMPORTED = re.compile(r"(?m)^\s*(?:from|import) +(\w+(?: *, *\w+)*)")
NAMED = re.compile(r"""(?:["']|%run +)(?:\./)?([\w -]+\.\w{1,5})\b""")


def names_in(code: str) -> set[str]:
    modules = {name.strip() for found in IMPORTED.findall(code) for name in found.split(",")}
    names = {f"{name}.py" for name in modules} | set(NAMED.findall(code))
    return {name for name in names if not name.endswith(".ipynb")}


def files_named(
    code: str, there: Collection[str], read: Callable[[str], bytes]
) -> dict[str, bytes]:
    """Of the files that are `there`, those that the code names, and those that they name."""
    files: dict[str, bytes] = {}
    waiting = [code]
    while waiting:
        for name in sorted(names_in(waiting.pop()).intersection(there) - files.keys()):
            with suppress(OSError):
                files[name] = read(name)[:LARGEST]
                if name.endswith(".py"):
                    waiting.append(files[name].decode("utf-8", "replace"))
    return files


def files_beside(code: str, folder: Path) -> dict[str, bytes]:
    there = [path.name for path in folder.iterdir()]
    return files_named(code, there, lambda name: (folder / name).read_bytes())
