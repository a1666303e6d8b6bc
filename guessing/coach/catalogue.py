"""The one catalogue of mistakes. Its words are in mistakes/, and its evidence in this package."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from guessing.text import clip, plain, read_toml


@dataclass(frozen=True)
class Cause:
    id: str
    words: str


@cache
def catalogue() -> dict[str, dict[str, Any]]:
    """By id: a `title` for the teacher, what it `says`, an `example` and a `near_miss`."""
    files = sorted(Path(__file__).with_name("mistakes").glob("*.toml"))
    return {id: entry for path in files for id, entry in read_toml(path).items()}


def cause(id: str, /, **evidence: object) -> Cause:
    shown = {name: clip(plain(str(value)), 90) for name, value in evidence.items()}
    return Cause(id, " ".join(catalogue()[id]["says"].split()).format(**shown))
