"""Read notebooks and scripts as people really save them."""

import codecs
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LARGEST_SCRIPT = 1_000_000


class Unreadable(ValueError):
    """The file can't be used; the message says why."""


@dataclass(frozen=True)
class Cell:
    source: str
    is_code: bool = True


def decode(data: bytes) -> str:
    """The text that the author meant, with plain newlines."""
    return _decode(data).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    for encoding, zeros in (("utf-16-le", data[1:40:2]), ("utf-16-be", data[0:40:2])):
        if len(zeros) > 3 and not any(zeros) and any(data[:40]):
            return data.decode(encoding, "replace")
    declared = re.match(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)", data)
    for encoding in ["utf-8", *([declared[1].decode()] if declared else [])]:
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
    return data.decode(_code_page(data), "replace")


def _code_page(data: bytes) -> str:
    """Western text has its accents one or two at a time; other scripts come in runs."""
    foreign = re.findall(rb"[\x80-\xff]+", data)
    if sum(len(run) for run in foreign if len(run) > 2) * 2 <= sum(map(len, foreign)):
        return "cp1252"
    from charset_normalizer import from_bytes

    pages = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "cp950"]
    best = from_bytes(b" ".join(re.findall(rb"[\x80-\xff][^\"'\n]*", data)), cp_isolation=pages)
    match = best.best()
    return match.encoding if match else "cp1252"


def read_cells(data: bytes, name: str = "") -> list[Cell]:
    """The cells of a notebook, or of a notebook exported as Python."""
    text = decode(data)
    start = text.lstrip()[:200].lower()
    if not start:
        raise Unreadable("The file is empty.")
    if "\0" in text or start.startswith("%pdf"):
        raise Unreadable("This is not a notebook: it looks like a PDF, picture or other document.")
    if start.startswith("<"):
        raise Unreadable("This is a web page, not a notebook. Use File > Download in Jupyter.")
    if start.startswith(("{", "[")):
        return _notebook_cells(text)
    if name.lower().endswith(".ipynb") and not re.search(r"(?m)^(def |import |from |\w+ =)", text):
        raise Unreadable("This is plain text, not a notebook.")
    return [Cell(part) for part in re.split(r"(?m)^# (?:In\[.*\]:|%%(?: .*)?)\n", text)]


def _notebook_cells(text: str) -> list[Cell]:
    # Plain JSON rather than nbformat: a notebook that breaks the schema still holds answers.
    try:
        notebook, _ = json.JSONDecoder(strict=False).raw_decode(text.lstrip())
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"The notebook is cut short or damaged ({error}).") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        raise Unreadable("The file is JSON but not a notebook: it has no cells.")
    return [
        Cell(_text(cell.get("source")), cell.get("cell_type", "code") == "code")
        for cell in cells
        if isinstance(cell, dict)
    ]


def _text(source: Any) -> str:
    parts = source if isinstance(source, list) else [source]
    text = "".join(part for part in parts if isinstance(part, str))
    # JSON can hold half an emoji, which nothing else can.
    return text.encode("utf-8", "replace").decode().replace("\r\n", "\n")


def read_script(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_SCRIPT:
            raise Unreadable(f"{path} is over {LARGEST_SCRIPT:,} bytes: too big for a game.")
        text = decode(path.read_bytes())
    except OSError as error:
        raise Unreadable(f"I can't read {path}: {error.strerror}.") from None
    if "\0" in text:
        raise Unreadable(f"{path} is not a text file, so it is not a Python program.")
    if re.match(r'\s*\{\s*"(cells|nbformat|metadata)"', text):
        raise Unreadable(f"{path} is a notebook. Inside it, call judge(your_function) instead.")
    return text
