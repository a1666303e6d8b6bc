"""A school's list of its pupils, in whatever columns it has."""

import re
from dataclasses import dataclass
from pathlib import Path

from guessing.classroom.tables import Table, read_table
from guessing.reading.cells import Unreadable

COLUMNS = {
    "name": ("name", "full name", "student", "student name", "pupil", "pupil name"),
    "first": ("first name", "firstname", "forename", "given name", "first"),
    "last": ("last name", "lastname", "surname", "family name", "last"),
    "id": (
        "id",
        "student id",
        "pupil id",
        "id number",
        "username",
        "sis user id",
        "upn",
        "admission no",
        "admission number",
        "adno",
        "student number",
        "candidate number",
    ),
    "email": ("email", "e mail", "email address", "sis login id"),
    "form": ("class", "form", "section", "set", "reg group", "tutor group"),
    "group": ("group", "team"),
    "also": ("also", "alias"),
}


@dataclass(frozen=True)
class Pupil:
    line: int
    name: str
    id: str = ""
    email: str = ""
    form: str = ""
    group: str = ""
    also: tuple[str, ...] = ()  # other names that their work goes by


def read_class_list(path: Path) -> list[Pupil]:
    def fits(table: Table) -> bool:
        return any(table.column(*COLUMNS[each]) is not None for each in ("name", "last"))

    table = read_table(path, fits, "It needs a column called Name, or First name and Last name.")
    columns = {name: table.column(*titles) for name, titles in COLUMNS.items()}
    pupils: dict[tuple[str, ...], Pupil] = {}
    for line, row in table.rows.items():
        cells = {n: "" if at is None else " ".join(row[at].split()) for n, at in columns.items()}
        whole, first, last, also = (cells.pop(each) for each in ("name", "first", "last", "also"))
        name = f"{first or whole} {last}".strip() if last and last not in whole else whole or first
        cells["id"] = re.sub(r"\.0$", "", cells["id"])
        if (
            any(map(str.isalnum, name))
            and name.casefold() not in ("points possible", "total")
            and name[0] != "#"
        ):
            others = tuple(filter(None, map(str.strip, also.split(";"))))
            pupils.setdefault((name, *cells.values()), Pupil(line, name, also=others, **cells))
    if not pupils:
        raise Unreadable(f"There is no pupil in {path.name}.")
    return list(pupils.values())
