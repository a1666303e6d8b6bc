"""Questions and puzzles live in notebooks/questions/, so that a cell gives no answer away."""

from pathlib import Path
from typing import Any

from guessing.course import Course, CourseError
from guessing.text import read_toml


def entry(kind: str, name: str) -> dict[str, Any]:
    """The table [kind.name], from whichever file holds it."""
    for path in Course.around(Path.cwd()).files("notebooks/questions/*.toml").values():
        if name.encode() in path.read_bytes() and (
            found := read_toml(path).get(kind, {}).get(name)
        ):
            return dict(found)
    raise CourseError(f"There is no {kind} called {name!r} in notebooks/questions/.")
