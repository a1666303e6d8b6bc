"""Bytes to text, for the files that may be in an old code page."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
EAST_ASIAN = ("cp932", "gb18030", "cp949", "big5")
# A short list of names says little, so the detector is offered one page for each script.
WINDOWS = ("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", *EAST_ASIAN)
DOS = ("cp437", "cp866", *EAST_ASIAN)  # what Windows writes a zip's names in

_reading: ContextVar[tuple[str | None, list[str]]] = ContextVar("reading")


@contextmanager
def code_page(chosen: str | None) -> Iterator[list[str]]:
    """Read what is not Unicode as `chosen`. Gives the list of the assumptions that were made."""
    assumptions: list[str] = []
    token = _reading.set((chosen, assumptions))
    try:
        yield assumptions
    finally:
        _reading.reset(token)


def encoding_of(data: bytes, name: str, pages: Sequence[str] = WINDOWS) -> str:
    import chardet

    offered = [*UNICODE, *pages]
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=offered)["encoding"]
    if found is None or found.lower() in UNICODE:
        return found or "utf-8"
    chosen, assumptions = _reading.get((None, []))
    said = f"{name}: not Unicode, so I assumed {found}. If names look wrong, give --encoding."
    if not chosen and said not in assumptions:
        assumptions.append(said)
    return chosen or found


def decode(data: bytes, name: str) -> str:
    """The text with plain newlines, and without the marks that editors put at its ends."""
    text = data.decode(encoding_of(data, name), "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
