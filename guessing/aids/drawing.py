"""Just enough SVG for the lessons' pictures."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from guessing.cards import Card

INK, GREY, BLUE, ORANGE = "#212121", "#616161", "#1565c0", "#b45309"
PALE_BLUE, PALE_ORANGE = "#e3f2fd", "#fff3e0"


def picture(description: str, width: int, height: int, shapes: Iterable[str]) -> Card:
    """On its own white ground, so that it reads in any theme. `description` is the alt text."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif">'
        f'<rect width="100%" height="100%" rx="8" fill="#fff"/>{"".join(shapes)}</svg>'
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return Card(description, f'<img alt="{escape(description)}" src="{source}">')


def box(x: float, y: float, width: float, height: float, fill: str, edge: str = "none") -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="3" '
        f'fill="{fill}" stroke="{edge}"/>'
    )


def line(x1: float, y1: float, x2: float, y2: float, colour: str = GREY) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}" stroke-width="1.5"/>'


def label(
    x: float,
    y: float,
    text: object,
    *,
    anchor: str = "middle",
    size: int = 14,
    colour: str = INK,
    code: bool = False,
) -> str:
    font = ' font-family="monospace"' if code else ""
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}" '
        f'fill="{colour}"{font}>{escape(str(text))}</text>'
    )
