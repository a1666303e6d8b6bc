"""CSV, as spreadsheets save it and as they will open it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from guessing.reading.cells import Unreadable
from guessing.reading.encodings import decode
from guessing.text import plain


@dataclass
class Table:
    name: str
    header: list[str]
    rows: dict[int, list[str]]  # by line number; each as long as the header, at least
    delimiter: str

    def column(self, *titles: str) -> int | None:
        keys = [key(title) for title in self.header]
        return next((keys.index(title) for title in titles if title in keys), None)


def key(title: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", title.casefold()))


def read_table(path: Path, fits: Callable[[Table], bool], wanted: str) -> Table:
    """Try each delimiter, and each of the first lines as the header, until one `fits`."""
    data = path.read_bytes()
    is_workbook = data.startswith((b"PK", b"\xd0\xcf"))
    text = (_first_sheet(data, path.name) if is_workbook else decode(data, path.name)).replace(
        "\0", ""
    )
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            lines = [(reader.line_num, row) for row in reader if any(map(str.strip, row))]
        except csv.Error:
            continue
        for start, (_, header) in enumerate(lines[:20]):
            body = (line for line in lines[start + 1 :] if line[1] != header)
            rows = {number: row + [""] * (len(header) - len(row)) for number, row in body}
            if fits(table := Table(path.name, header, rows, delimiter)):
                return table
    raise Unreadable(f"I can't find the header row in {path.name}. {wanted}")


def _first_sheet(data: bytes, name: str) -> str:
    from openpyxl import load_workbook

    out = io.StringIO()
    try:
        sheet = load_workbook(io.BytesIO(data), data_only=True).worksheets[0]
        csv.writer(out).writerows(map(_as_shown, row) for row in sheet.rows)
    except Exception:  # a damaged or older workbook fails in many ways
        raise Unreadable(f"I can't open the spreadsheet {name}. Save it as CSV.") from None
    return out.getvalue()


def _as_shown(cell: Any) -> object:
    """A workbook stores 80% as 0.8."""
    is_share = "%" in cell.number_format and isinstance(cell.value, int | float)
    return f"{cell.value * 100:g}%" if is_share else cell.value


def read_number(text: str) -> float | None:
    """7.5 from "7.5" or "7,5". Three decimals could be thousands, so they are refused."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("'").replace(",", ".")
    is_number = re.fullmatch(r"\+?(\d{1,9}\.?\d*|\.\d+)([eE][+-]?\d\d?)?", text)
    return (
        tidy(float(text)) if is_number and not re.fullmatch(r"\+?[1-9]\d*\.\d{3}", text) else None
    )


def tidy(number: float) -> float:
    return int(number) if number == int(number) else round(number, 2)


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    return as_it_is([as_text(cell) for cell in row] for row in rows)


def as_it_is(rows: Iterable[Sequence[str]], delimiter: str = ",") -> bytes:
    """For the teacher's own cells. The byte-order mark is what makes Excel read it as UTF-8."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode("utf-8-sig")


def as_text(value: object) -> str:
    text = "" if value is None else plain(str(value))
    is_formula = re.match(r"\s*[=+@＝＋＠-]", text) and not re.fullmatch(r"[+-][\d.,]*", text)
    # Excel may split on ; or a tab whatever we meant, so a formula must not follow one either.
    return re.sub(r"([;\t]\s*)(?=[=+@-])", r"\1'", f"'{text}" if is_formula else text)
