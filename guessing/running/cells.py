"""Read notebooks and scripts as people really save them."""

import codecs
import json
import re
from dataclasses import dataclass
from typing import Any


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
