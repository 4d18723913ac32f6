"""The host's controls: a list to choose from, over a line that takes the same as typed commands.

Nothing is chosen at first and no letter acts by itself, so chat that is typed here by mistake kicks nobody.
"""

from blackjack_protocol import State
from blackjack_protocol.text import lazy_tr, tr
from blackjack_protocol.typed.orders import parse_order
from blackjack_protocol.wire.orders import Control, Option, Order

from .draw import palette
from .draw.bars import draw_field
from .draw.rows import Rows, blank, clickable, clipped, line, padded, stable_width, width_of
from .input import edited

_LONGEST = 80
_ROW = "row "
"""A click on a row of the menu comes as this, and the row's number."""
_TO_TYPE = {
    "": lazy_tr("a command, such as kick Bob"),
    "stakes": lazy_tr("the smallest and the largest bet, such as 5 50"),
    "clocks": lazy_tr("seconds for a move and to bet, such as 60 20"),
    "finish": lazy_tr("a number of rounds"),
}


class HostMenu:
    def __init__(self) -> None:
        self.closed = False
        self._controls: tuple[Control, ...] = ()
        self._opened: str | None = None
        """The key of the control whose options are listed."""
        self._chosen: str | Order | None = None
        """A control's key or an option's order, and not a place in a list that may change under the host's hand."""
        self._typed = ""

    def offer(self, controls: tuple[Control, ...]) -> None:
        self._controls = controls
        self.closed |= not controls
        if self._opened and not self._control:
            self._open(None)

    @property
    def _control(self) -> Control | None:
        return next((control for control in self._controls if control.key == self._opened), None)

    @property
    def _rows(self) -> list[Control | Option]:
        return list(self._control.options if self._control else self._controls)

    @property
    def _index(self) -> int | None:
        return next((index for index, row in enumerate(self._rows) if _identity(row) == self._chosen), None)

    def draw(self, width: int, height: int) -> Rows:
        opened, chosen, rows = self._control, self._index, []
        column = width_of(line(stable_width(row.label)) for row in self._rows) + 4
        for index, row in enumerate(self._rows):
            more, does = ("…" * bool(row.options), row.does) if isinstance(row, Control) else ("", "")
            mark, style = ("▶", palette.LIT) if index == chosen else (" ", palette.BOLD)
            name = padded(line(f"{mark} {stable_width(row.label)}{more}"), column).apply_style(style)
            rows.append(clickable(line(name, (f" {stable_width(does)}", palette.GREY)), f"{_ROW}{index}"))
        gap = blank(height >= len(rows) + 5)
        room = max(height - 2 - 3 * len(gap), 1)
        top = max((chosen or 0) + 1 - room, 0)
        hint = _TO_TYPE.get(opened.typed if opened else "") or tr("a name, or seat 2")
        heading = line((opened.asks if opened else tr("The host's controls"), palette.GOLD))
        field = draw_field(tr("Or type:"), self._typed, hint, width - 2)
        return [clipped(line("  ", row), width) for row in (*gap, heading, *gap, *rows[top : top + room], *gap, field)]

    def press(self, key: str, typed: str, state: State) -> Order | None:
        """The order that this key completes, if any. Raises `BadInput`."""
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
                self._chosen = _identity(rows[((start if index is None else index) + step) % len(rows)])
                self._typed = ""
            case "enter" if self._typed.strip():
                return parse_order(f"{self._control.typed if self._control else ''} {self._typed}", state)
            case "enter" | "right" if index is not None:
                return self._take(rows[index])
            case _:
                self._typed = edited(self._typed, key, typed, _LONGEST)
                self._chosen = None if self._typed else self._chosen
        return None

    def _take(self, row: Control | Option) -> Order | None:
        if isinstance(row, Control) and row.options:
            self._open(row.key)
        return row.order

    def _open(self, key: str | None) -> None:
        self._chosen, self._opened, self._typed = None if key else self._opened, key, ""


def _identity(row: Control | Option) -> str | Order:
    return row.key if isinstance(row, Control) else row.order
