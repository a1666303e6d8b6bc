"""Feedback under the names by which Moodle and Canvas give each pupil their own."""

import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath

from guessing.classroom.intake.handins import HandIn

Page = Callable[[list[HandIn]], bytes]


def uploads(handins: Sequence[HandIn], source: str, page: Page) -> Iterator[tuple[str, bytes]]:
    """One zip for each download. `source` names the download that was graded by itself."""
    downloads: dict[str, dict[str, list[HandIn]]] = defaultdict(lambda: defaultdict(list))
    for row in handins:
        if row.sender and (name := _entry(row)):
            rows = downloads[row.sender.download or source][name]
            rows += [row] * all(each.file != row.file for each in rows)  # a group's is one file
    taken: set[str] = set()
    for download, entries in downloads.items():
        name = re.sub(r'[/\\:*?"<>|]', "-", re.sub(r"(?i)\.zip(?=/|$)", "", download))[-60:]
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            for entry, rows in entries.items():
                text = page(rows) if entry.endswith(".html") else _as_notebook(rows[0])
                archive.writestr(zipfile.ZipInfo(entry), text, zipfile.ZIP_DEFLATED, 1)
        yield f"return/{name}.zip", data.getvalue()


def _entry(row: HandIn) -> str:
    assert row.sender
    if row.sender.platform == "moodle":
        name = re.sub(r"[_/\\]", " ", row.sender.name).lstrip(".~")
        return f"{name}_{row.sender.id}_assignsubmission_file/feedback.html"
    # Canvas shows what comes back under the hand-in's own name, so it must be a notebook too.
    is_notebook = PurePosixPath(row.sender.part).suffix == ".ipynb"
    return row.sender.part if row.sender.platform == "canvas" and is_notebook else ""


def _as_notebook(row: HandIn) -> bytes:
    texts = [f"{row.worksheet or 'Your hand-in'}: {row.mark}\n{row.comment or row.reason}"]
    texts += [f"{each}\n\n{each.code}" for each in row.exercises]
    cells = [{"cell_type": "raw", "metadata": {}, "source": each.strip()} for each in texts]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()
