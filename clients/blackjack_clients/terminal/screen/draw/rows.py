"""Blocks of styled cells, and the few ways to put them together. No markup is ever parsed."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from blackjack_protocol.text import Lazy
from blackjack_protocol.text.names import printable
from blackjack_protocol.view.wording import to_ascii

from ....machine.text import shows_unicode
from .palette import PLAIN

Rows = list[Strip]

# Terminals disagree about the width of joined, tinted and restyled emoji, but not about their parts.
_UNSTABLE = re.compile(
    "[\u00ad\u200b-\u200f\u2060-\u2065\u20e3\ufe00-\ufe0f\ufeff\U0001f3fb-\U0001f3ff\U000e0000-\U000e01ef]"
)


@cache
def ascii_only() -> bool:
    return not shows_unicode(sys.__stderr__)  # Textual draws on standard error.


def stable_width(text: str) -> str:
    """Someone's text, such that it takes the same cells on every terminal. Call it before measuring."""
    text = _UNSTABLE.sub("", unicodedata.normalize("NFC", printable(text)))
    return to_ascii(text) if ascii_only() else text


def line(*parts: str | tuple[str, Style] | Strip) -> Strip:
    segments: list[Segment] = []
    for part in parts:
        if isinstance(part, Strip):
            segments += part
        else:
            segments.append(Segment(part, PLAIN) if isinstance(part, str) else Segment(*part))
    return Strip(segments)


def filled(words: Lazy, style: Style, **placeholder: tuple[str, Style] | Strip) -> Strip:
    """`words` with one placeholder in a style of its own, wherever their language has put it."""
    ((name, part),) = placeholder.items()
    return joined((line((piece, style)) for piece in words(**{name: "\0"}).split("\0")), part)


def clipped(row: Strip, width: int) -> Strip:
    if row.cell_length <= width:
        return row
    kept = row.crop(0, max(width - 1, 0))
    return line(kept, ("…", next(reversed(kept)).style or PLAIN)) if kept else row.crop(0, max(width, 0))


def fitting(width: int, *rows: Strip) -> Strip:
    """The first of these wordings that fits, or else as much as fits of the last."""
    return next((row for row in rows if row.cell_length <= width), clipped(rows[-1], width))


def wrapped(text: str, style: Style, width: int, indent: str = "") -> Rows:
    rows: list[str] = []
    for word in (piece for whole in text.split() for piece in chop_cells(whole, max(width - len(indent), 2))):
        if rows and cell_len(f"{rows[-1]} {word}") <= width:
            rows[-1] += f" {word}"
        else:
            rows.append(indent + word if rows else word)
    return [line((row, style)) for row in rows]


def balanced(text: str, style: Style, width: int) -> Rows:
    """Wrapped into lines of about equal length, for centring."""
    rows = wrapped(text, style, width)
    even = wrapped(text, style, min(cell_len(text) // max(len(rows), 1) + 8, width))
    return even if len(even) == len(rows) else rows


def clickable(row: Strip, key: str) -> Strip:
    """A click on the row counts as pressing `key`."""
    return row.apply_style(_pressing(key))


@cache
def _pressing(key: str) -> Style:
    return Style(meta={"key": key})


def padded(row: Strip, width: int) -> Strip:
    row = clipped(row, width)
    return line(row, " " * (width - row.cell_length))


def spread(left: Strip, right: Strip, width: int) -> Strip:
    """One row with a part at each end. The left gives way."""
    return line(padded(left, max(width - right.cell_length, 0)), right)


def width_of(picture: Iterable[Strip]) -> int:
    return max((row.cell_length for row in picture), default=0)


def centred(picture: Iterable[Strip], width: int) -> Rows:
    return [padded(line(" " * ((width - row.cell_length) // 2), row), width) for row in picture]


def blank(rows: int) -> Rows:
    return [line()] * rows


def beside(pictures: Sequence[Rows], gap: int = 0) -> Rows:
    """Side by side, with their tops level."""
    rows = max(map(len, pictures), default=0)
    columns = [
        [padded(row, width) for row in picture + blank(rows - len(picture))]
        for picture, width in zip(pictures, map(width_of, pictures), strict=True)
    ]
    return [joined(parts, " " * gap) for parts in zip(*columns, strict=True)]


def joined(parts: Iterable[Strip], between: str | tuple[str, Style] | Strip = " ") -> Strip:
    return line(*[piece for part in parts for piece in (between, part)][1:])
