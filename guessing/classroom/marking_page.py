"""`guessing mark`: one answer at a time, by keyboard."""

import json
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from guessing import cards
from guessing.classroom.by_hand import DECISIONS, Desk
from guessing.files import replace_file
from guessing.reading.cells import Unreadable

NOTEBOOK = "mark.ipynb"
HELP = "Type a mark, and a comment if you like, then Enter. Enter alone skips; b goes back."


def write_notebook(folder: Path) -> int:
    """Returns how many different answers are in the queue."""
    count = len(Desk(folder).queue)
    source = (
        "# Press Shift+Enter, and then click in the Mark box.\nfrom "
        f"{__name__} import marking_page\n\nmarking_page()"
    )
    cell = {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [cell | {"execution_count": None}]
    if count and not (folder / NOTEBOOK).exists():
        book = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
        replace_file(folder / NOTEBOOK, json.dumps(book).encode())
    return count


def marking_page(folder: str | Path = ".") -> Any:
    desk = Desk(Path(folder))
    at = next(
        (n for n, each in enumerate(desk.queue) if not desk.decision_on(each)), len(desk.queue)
    )
    view, box, said = widgets.HTML(), widgets.Text(description="Mark"), widgets.Label(HELP)
    box.layout.width = "95%"

    def show() -> None:
        if at == len(desk.queue):
            left = sum(not desk.decision_on(each) for each in desk.queue)
            words = f"Your marks are in {DECISIONS}. Run `guessing grade` again to add them in."
            view.value, box.value = (
                cards.card(f"That was the last. Skipped: {left}", words).html,
                "",
            )
            return
        answer = desk.queue[at]
        title = f"{at + 1} of {len(desk.queue)}: {answer.exercise}, out of {answer.most}"
        about = f"{answer.why}\n{answer.worksheet}, from {', '.join(answer.students)}"
        view.value = cards.card(title, about).html + cards.code(answer.code)
        box.value = desk.decision_on(answer)

    def on_enter(box: Any, message: dict[str, str], buffers: object) -> None:
        nonlocal at
        typed, said.value = box.value.strip(), HELP
        try:
            if typed.casefold() == "b":
                at = max(at - 1, 0)
            elif at < len(desk.queue):
                if typed:
                    desk.decide(desk.queue[at], typed)
                at += 1
            show()
        except (Unreadable, OSError) as problem:
            said.value = f"Not saved. {problem}"

    box.on_msg(on_enter)
    show()
    return widgets.VBox([view, box, said])
