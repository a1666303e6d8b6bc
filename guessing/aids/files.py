"""Make %%writefile careful. By itself it overwrites a file without a word."""

import importlib
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from guessing.reading.cells import decode

_written: dict[Path, str] = {}  # what each file held when a cell last wrote it


def protect_files() -> None:
    """From now on, %%writefile keeps a copy of any work that it would destroy."""
    shell: Any = get_ipython()
    plain = shell.magics_manager.registry["OSMagics"].writefile

    def writefile(line: str, cell: str) -> None:
        """Write the cell to a file, keeping a copy of changes that were made elsewhere."""
        _write_carefully(line, cell, plain)

    shell.register_magic_function(writefile, "cell")
    print("%%writefile will now keep a copy of any work that it would overwrite.")


def tidy_up() -> None:
    """Delete the files that cells have made since protect_files(), unless they were edited."""
    for path, text in list(_written.items()):
        if _read(path) == text:
            path.unlink()
            del _written[path]
            print(f"Deleted {path.name}")
        elif path.exists():
            print(f"Kept {path.name}, because you have changed it")


def _write_carefully(line: str, cell: str, plain: Callable[[str, str], None]) -> None:
    if line.strip().startswith("-") or not line.strip():  # appending loses nothing
        return plain(line, cell)
    path = Path(line.strip().strip("\"'")).expanduser().resolve()
    if all(each.strip()[:1] in ("", "#") for each in cell.split("\n")):
        print(f"There is no code in this cell yet, so I have not touched {path.name}.")
        return None
    old = _read(path)
    if old == cell:
        print(f"{path.name} already holds exactly this.")
    else:
        if old and old != _written.get(path):
            print(f"{path.name} held something else. I kept that as {_back_up(path).name}.")
        plain(line, cell)
        importlib.invalidate_caches()  # or an import in the next cell may miss a new file
    _written[path] = cell
    return None


def _read(path: Path) -> str | None:
    return decode(path.read_bytes()) if path.is_file() else None


def _back_up(path: Path) -> Path:
    """Not a .py, so that it is never handed in or marked by mistake."""
    names = (path.with_name(f"{path.stem}_backup_{number}.txt") for number in count(1))
    backup = next(each for each in names if not each.exists())
    backup.write_bytes(path.read_bytes())
    return backup
