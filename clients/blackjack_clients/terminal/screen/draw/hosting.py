"""The host's menu, and the badges that tell everyone what the host has set."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.strip import Strip

from blackjack_protocol.wire.orders import Control, Option
from blackjack_protocol.wire.scenes import Hosting

from . import palette
from .rows import Rows, blank, clickable, clipped, line, padded, stable_width

ROW = "row "
"""A click on a row of the menu comes as this, and the row's number."""
_TYPE = {
    "": "a command, such as kick Bob",
    "stakes": "the smallest and the largest bet, such as 5 50",
    "clocks": "seconds for a move and to bet, such as 60 20",
    "finish": "a number of rounds",
}


class ShownMenu(NamedTuple):
    opened: Control | None
    rows: Sequence[Control | Option]
    chosen: int | None
    typed: str


def draw_badges(hosting: Hosting | None) -> Strip:
    return (
        line(*(line(" ", (f" {notice.upper()} ", palette.LIT_EVEN)) for notice in hosting.notices))
        if hosting
        else line()
    )


def draw_menu(menu: ShownMenu, width: int, height: int) -> Rows:
    labels = [stable_width(row.label) for row in menu.rows]
    column = max((line(label).cell_length for label in labels), default=0) + 4
    rows = []
    for index, (row, label) in enumerate(zip(menu.rows, labels, strict=True)):
        chosen, more = index == menu.chosen, "…" if isinstance(row, Control) and row.options else ""
        name = padded(line(f"{'▶' if chosen else ' '} {label}{more}"), column).apply_style(
            palette.LIT if chosen else palette.BOLD
        )
        does = stable_width(row.does) if isinstance(row, Control) else ""
        rows.append(clickable(line(name, (f" {does}", palette.GREY)), f"{ROW}{index}"))
    roomy = height >= len(rows) + 5
    room = max(height - 2 - 3 * roomy, 1)
    top = max((menu.chosen or 0) + 1 - room, 0)
    hint = _TYPE.get(menu.opened.typed if menu.opened else "", "a name, or seat 2")
    field = line(
        ("Or type: ", palette.GOLD),
        stable_width(menu.typed),
        (" ", palette.LIT),
        ("" if menu.typed else f" {hint}", palette.GREY),
    )
    heading = line((menu.opened.asks if menu.opened else "The host's controls", palette.GOLD))
    picture = [*blank(roomy), heading, *blank(roomy), *rows[top : top + room], *blank(roomy), field]
    return [clipped(line("  ", row), width) for row in picture]
