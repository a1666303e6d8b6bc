"""Make %%writefile careful. By itself it overwrites a file without a word."""

import importlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from guessing.reading.cells import Cell
from guessing.reading.page import cell_metadata
from guessing.text import digest

WRITEFILE = re.compile(r"\s*%%writefile +(\w[\w .-]*\.py) *(?:\n(.*))?", re.S)
BOTH_CHANGED = """\
{0} and this cell have both been changed, so I have replaced neither.
To go on with the file: delete all of this cell but its first line, and run it.
To go on with the cell: rename the file, and run the cell again."""

_written: set[Path] = set()  # by this kernel


def protect_files() -> None:
    """From now on, %%writefile never replaces newer work in a file."""
    guard_writefile(get_ipython())
    print("%%writefile will not replace newer work in a file.")


def guard_writefile(shell: Any) -> None:
    plain = shell.magics_manager.registry["OSMagics"].writefile

    def writefile(line: str, cell: str) -> None:
        """Write the cell to a file, unless the file holds newer work."""
        _write_carefully(line, cell, plain, shell)

    shell.register_magic_function(writefile, "cell")


def tidy_up() -> None:
    """Delete the files that cells have made in this kernel, unless they were edited."""
    for path in sorted(filter(Path.exists, _written)):
        if _is_as_written(path, _read(path)):
            path.unlink()
            _record_of(path).unlink()
            print(f"Deleted {path.name}")
        else:
            print(f"Kept {path.name}, because you have changed it")


def newer_files(cells: Sequence[Cell]) -> Iterator[tuple[str, Cell]]:
    """Each file that was edited after its cell was, and the cell that would write it."""
    found = (WRITEFILE.fullmatch(cell.source) for cell in cells if cell.is_code)
    for name, body in {each[1]: each[2] or "" for each in found if each}.items():
        path, text = Path(name), _read(Path(name))
        if _has_code(text) and digest(text) != digest(body) and _is_stale(path, body):
            yield name, Cell(f"%%writefile {name}\n{text}")


def _write_carefully(line: str, cell: str, plain: Callable[[str, str], None], shell: Any) -> None:
    if line.strip().startswith("-") or not line.strip():  # appending loses nothing
        return plain(line, cell)
    path = Path(line.strip().strip("\"'")).expanduser().resolve()
    old = _read(path)
    is_edited = _has_code(old) and not _is_as_written(path, old)
    is_cell_newer = cell_metadata().get("guessing_file_seen") == digest(old)  # the plugin knows
    is_cell_newer |= not _is_stale(path, cell) and _read(_record_of(path, "shown")) == str(
        digest(old)
    )
    if digest(old) == digest(cell) and path.exists():
        print(f"{path.name} already holds exactly this.")
    elif is_edited and _is_stale(path, cell) and not is_cell_newer:
        print(f"{path.name} holds newer work than this cell did, so the cell now shows that.")
        shell.set_next_input(f"%%writefile {line}\n{old.rstrip()}", replace=True)
        return _record(path, "shown", old)  # so a change in the cell is now the newer one
    elif not _has_code(cell):
        return print(f"There is no code in this cell yet, so I have not touched {path.name}.")
    elif is_edited and not is_cell_newer:
        return print(BOTH_CHANGED.format(path.name))
    else:
        if is_edited:
            print(f"{path.name} held something else. I kept that as {_back_up(path).name}.")
        plain(line, cell)
        importlib.invalidate_caches()  # or an import in the next cell may miss a new file
    _written.add(path)
    return _record(path, "written", cell)


def _record(path: Path, what: str, text: str) -> None:
    with suppress(OSError):
        _record_of(path).parent.mkdir(exist_ok=True)
        _record_of(path, what).write_text(str(digest(text)), "ascii")


def _record_of(path: Path, what: str = "written") -> Path:
    """What a cell last wrote there. It outlives the kernel, in a folder that nobody hands in."""
    return path.parent / ".ipynb_checkpoints" / f"{path.name}.{what}"


def _is_as_written(path: Path, text: str) -> bool:
    return _read(_record_of(path)) == str(digest(text))


def _is_stale(path: Path, cell: str) -> bool:
    """The cell holds nothing that has not been in the file."""
    return _is_as_written(path, cell) or not _has_code(cell)


def _has_code(text: str) -> bool:
    return re.search(r"(?m)^\s*[^\s#]", text) is not None


def _read(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace") if path.is_file() else ""


def _back_up(path: Path) -> Path:
    """Not a .py, so that it is never marked by mistake."""
    names = (path.with_name(f"{path.stem}_backup_{number}.txt") for number in count(1))
    backup = next(each for each in names if not each.exists())
    backup.write_bytes(path.read_bytes())
    return backup
