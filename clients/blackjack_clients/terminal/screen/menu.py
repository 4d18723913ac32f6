"""The table's menu: the host's controls, and for anyone seated, the bots and taking over."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from blackjack_protocol import State
from blackjack_protocol.game.bots import house_bots
from blackjack_protocol.game.state import Person
from blackjack_protocol.text import lazy_tr, tr, trn
from blackjack_protocol.view.controls import controls_for
from blackjack_protocol.wire.orders import Control, Order

from ..seat import BOTS_DO, MOST_BOTS, Command, typed_command
from .draw import palette
from .draw.bars import draw_field
from .draw.rows import Rows, blank, clickable, clipped, line, padded, stable_width, width_of
from .input import edited

_LONGEST = 80
_ROW = "row "
"""A click on a row of the menu comes as this, and the row's number."""
_LOCK = "lock box"
_TO_TYPE = {
    "": lazy_tr("a command, such as kick Bob"),
    "stakes": lazy_tr("the smallest and the largest bet, such as 5 50"),
    "clocks": lazy_tr("seconds for a move and to bet, such as 60 20"),
    "finish": lazy_tr("a number of rounds"),
    "bots": lazy_tr("a number"),
}


class Row(NamedTuple):
    """It gives its `command`, or opens its `options`. `key` stays the same while its place in the list changes."""

    key: object
    label: str
    command: Command | None = None
    does: str = ""
    asks: str = ""
    options: tuple["Row", ...] = ()
    typed: str = ""
    lock: str = ""


def menu_rows(state: State, me: str, speakers: Iterable[Person]) -> list[Row]:
    rows = [_row(control) for control in controls_for(state, me, speakers)]
    most = min(len(house_bots(state)) + state.rules.seats - len(state.seats), MOST_BOTS)
    if most and state.seat_of(me):
        labels = [tr("No bots"), *(trn("{count} bot", "{count} bots", count) for count in range(1, most + 1))]
        counts = tuple(Row(count, label, count) for count, label in enumerate(labels))
        rows.append(Row("bots", tr("Bots"), None, str(BOTS_DO), tr("How many bots?"), counts, "bots"))
    return rows


def _row(control: Control) -> Row:
    options = tuple(Row(option.order, option.label, option.order) for option in control.options)
    return Row(
        control.key, control.label, control.order, control.does, control.asks, options, control.typed, control.lock
    )


class Menu:
    """A list to choose from, over a line that takes the same as typed commands.

    Nothing is chosen at first and no letter acts by itself, so chat that is typed here by mistake kicks nobody.
    """

    def __init__(self, title: str) -> None:
        self.closed = False
        self._top = Row(None, "", asks=title)
        self._opened: object = None
        self._chosen: object = None
        self._typed = ""
        self._locks = True

    def offer(self, rows: list[Row]) -> None:
        self._top = self._top._replace(options=tuple(rows))
        self.closed |= not rows
        if self._opened and self._page is self._top:
            self._open(None)

    @property
    def _page(self) -> Row:
        return next((row for row in self._top.options if row.key == self._opened), self._top)

    @property
    def _rows(self) -> list[Row]:
        page = self._page
        box = [Row(_LOCK, "[x]" if self._locks else "[ ]", does=page.lock)] if page.lock else []
        return [*page.options, *box]

    @property
    def _index(self) -> int | None:
        return next((index for index, row in enumerate(self._rows) if row.key == self._chosen), None)

    def draw(self, width: int, height: int) -> Rows:
        page, chosen, rows = self._page, self._index, []
        column = width_of(line(stable_width(row.label)) for row in self._rows) + 4
        for index, row in enumerate(self._rows):
            mark, style = ("▶", palette.LIT) if index == chosen else (" ", palette.BOLD)
            name = line(f"{mark} {stable_width(row.label)}{'…' * bool(row.options)}")
            name = (name if row.key == _LOCK else padded(name, column)).apply_style(style)
            rows.append(clickable(line(name, (f" {stable_width(row.does)}", palette.GREY)), f"{_ROW}{index}"))
        gap = blank(height >= len(rows) + 5)
        room = max(height - 2 - 3 * len(gap), 1)
        top = max((chosen or 0) + 1 - room, 0)
        field = draw_field(tr("Or type:"), self._typed, _TO_TYPE.get(page.typed) or tr("a name, or seat 2"), width - 2)
        heading = line((page.asks, palette.GOLD))
        return [clipped(line("  ", row), width) for row in (*gap, heading, *gap, *rows[top : top + room], *gap, field)]

    def press(self, key: str, typed: str, state: State, me: str) -> Command | None:
        """The command that this key completes, if any. Raises `BadInput`."""
        command = self._press(key, typed, state, me)
        return replace(command, lock=None) if isinstance(command, Order) and not self._locks else command

    def _press(self, key: str, typed: str, state: State, me: str) -> Command | None:
        rows, index = self._rows, self._index
        if key.startswith(_ROW):
            place = int(key.removeprefix(_ROW))
            return self._take(rows[place]) if place < len(rows) else None
        match key:
            case "escape" | "left":
                self.closed = not self._opened
                self._open(None)
            case "up" | "down" | "tab":
                step, start = (-1, 0) if key == "up" else (1, -1)
                self._chosen = rows[((start if index is None else index) + step) % len(rows)].key
                self._typed = ""
            case "enter" if self._typed.strip():
                return typed_command(f"{self._page.typed} {self._typed}", state, me)
            case "enter" | "right" if index is not None:
                return self._take(rows[index])
            case _:
                self._typed = edited(self._typed, key, typed, _LONGEST)
                self._chosen = None if self._typed else self._chosen
        return None

    def _take(self, row: Row) -> Command | None:
        self._locks ^= row.key == _LOCK
        if row.options:
            self._open(row.key)
        return row.command

    def _open(self, key: object) -> None:
        self._chosen, self._opened, self._typed, self._locks = None if key else self._opened, key, "", True
