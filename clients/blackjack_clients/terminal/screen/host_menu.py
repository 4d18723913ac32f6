"""The host's controls: a list to choose from, over a line that takes the same as typed commands.

Nothing is chosen at first and no letter acts by itself, so chat that is typed here by mistake kicks nobody.
"""

from blackjack_protocol import State
from blackjack_protocol.typed.orders import parse_order
from blackjack_protocol.wire.orders import Control, Option, Order

from .draw.hosting import ROW, ShownMenu
from .input import edited

_LONGEST = 80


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

    def shown(self) -> ShownMenu:
        return ShownMenu(self._control, self._rows, self._index, self._typed)

    def press(self, key: str, typed: str, state: State) -> Order | None:
        """The order that this key completes, if any. Raises `BadInput`."""
        rows, index = self._rows, self._index
        if key.startswith(ROW):
            place = int(key.removeprefix(ROW))
            return self._take(rows[place]) if place < len(rows) else None
        match key:
            case "escape" | "left":
                self.closed = not self._opened
                self._open(None)
            case "up" | "down" | "tab":
                step, start = (-1, 0) if key == "up" else (1, -1)
                self._chosen, self._typed = (
                    _identity(rows[((start if index is None else index) + step) % len(rows)]),
                    "",
                )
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
