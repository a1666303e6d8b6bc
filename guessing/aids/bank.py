"""Questions and puzzles live in notebooks/questions/, so that a cell gives no answer away."""

import sys
from pathlib import Path
from typing import Any

from guessing.course import Course, CourseError
from guessing.reading.cells import decode

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


def entry(kind: str, name: str) -> dict[str, Any]:
    """The table [kind.name], from whichever file holds it."""
    for path in Course.around(Path.cwd()).files("notebooks/questions/*.toml").values():
        text = decode(path.read_bytes())
        if name in text and (found := tomllib.loads(text).get(kind, {}).get(name)):
            return dict(found)
    raise CourseError(f"There is no {kind} called {name!r} in notebooks/questions/.")
