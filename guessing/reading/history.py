"""What has been run in this kernel."""

import os
from pathlib import PurePath
from typing import Any

from guessing.reading.cells import Cell


def _shell() -> Any:
    from IPython.core.getipython import get_ipython

    return get_ipython()


def cells_run() -> list[Cell]:
    """Every cell in the order that it ran; of a cell that ran twice unchanged, the later run."""
    sources = _shell().history_manager.input_hist_raw if _shell() else []
    return [Cell(source + "\n") for source in reversed(dict.fromkeys(reversed(sources))) if source]


def notebook_name() -> str:
    """The notebook's file name when its kernel started, if the server told us."""
    return PurePath(os.environ.get("JPY_SESSION_NAME", "")).name
