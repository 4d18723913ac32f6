"""The game night's part of the table's screen: the host's menu and the closing screen, which cover the felt."""

import contextlib
from collections.abc import Callable
from functools import partial

from blackjack_protocol import BadInput, BlackjackError, State
from blackjack_protocol.text import lazy_tr, sentences, tr, trc
from blackjack_protocol.typed.orders import parse_order
from blackjack_protocol.view.controls import controls_for
from blackjack_protocol.view.hosting import hosting_news
from blackjack_protocol.wire.orders import Control, Option, Order
from blackjack_protocol.wire.replies import Standings
from blackjack_protocol.wire.scenes import Closing, Prompt

from ..seat import Orders
from .draw import palette
from .draw.bars import Button, draw_field
from .draw.closing import draw_closing
from .draw.rows import Rows, blank, clickable, clipped, line, padded, stable_width, width_of
from .draw.shown import Shown
from .input import Request, edited
from .model import TableModel
from .widgets import Drawing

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
    """A list to choose from, over a line that takes the same as typed commands.

    Nothing is chosen at first and no letter acts by itself, so chat that is typed here by mistake kicks nobody.
    """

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


class NightView(Drawing):
    """`send` runs a request, and then brings the screen up to date."""

    DEFAULT_CSS = "NightView { width: 1fr; height: 1fr; background: $surface; }"

    def __init__(self, model: TableModel, send: Callable[[Request], None]) -> None:
        super().__init__(self._picture)
        self.menu: HostMenu | None = None
        self.closing_shown = False
        self._model, self._send = model, send
        self._orders = Orders(model.table)
        self._last_night: Closing | None = None
        self._ended = model.state.ended
        self._standings: Standings | None = None
        self._standings_of: object = None

    @property
    def covers(self) -> bool:
        return bool(self.menu) or self.closing_shown

    def follow(self, shown: Shown, *, standings: bool) -> Shown:
        """Keep up with the table, and fetch the `standings` if they are in view. Returns what to draw around this."""
        state = shown.state
        self._last_night = shown.view.closing or self._last_night
        if state.ended and state.ended != self._ended:
            self._ended, self.closing_shown = state.ended, True
        if order := self._orders.take_due():
            self._send(partial(self._give, order))
        moment = (state.settled, not state.ended, [seat.player for seat in state.seats])
        # The server's standings would give away a result that is still being shown.
        if standings and moment != self._standings_of and not self._model.pacer.behind:
            self._standings_of = moment
            self._send(self._fetch_standings)
        if self.menu:
            self.menu.offer(self._controls())
            self.menu = None if self.menu.closed else self.menu
        if self.menu:
            due = {"move": tr("It is your turn. Esc goes back."), "bet": tr("Esc goes back, to bet.")}
            shown = shown._replace(prompt=Prompt("wait", due.get(shown.prompt.kind, "")), advice=None, correction="")
        # On the closing screen Enter goes back, so it is not offered as a way to repeat the bet.
        return shown._replace(standings=self._standings, last_bet=0 if self.closing_shown else shown.last_bet)

    def keys(self) -> list[Button]:
        """For the bottom line."""
        if self.menu:
            return [Button("down", tr("choose")), Button("enter", tr("do it")), Button("escape", tr("back"))]
        if self.closing_shown:
            return [Button("c", tr("chat")), Button("t", tr("standings")), Button("escape", tr("back to the table"))]
        label = trc("noun", "host") if self._model.me == self._model.state.host else tr("resume")
        ended = bool(self._model.state.ended)
        return [Button("o", label)] * bool(self._controls()) + [Button("n", tr("results"))] * ended

    def open_menu(self) -> None:
        if self._controls():
            self.menu = HostMenu()
        else:
            self._model.remark(sentences(*hosting_news(self._model.state, None)[:1], tr("Only a host has controls.")))

    def open_closing(self) -> None:
        self.closing_shown = bool(self._last_night)

    def press(self, key: str, typed: str) -> bool:
        """Whether that is all the key does. The menu takes every key, and the closing screen gives way to most."""
        if self.menu:
            try:
                if order := self.menu.press(key, typed, self._model.state):
                    self.menu = None
                    self._send(partial(self._give, order))
            except BadInput as error:
                self._model.remark(error.message)
            return True
        was_shown, self.closing_shown = self.closing_shown, self.closing_shown and key in ("c", "")
        return was_shown and key in ("escape", "enter", "n", "q")

    def _controls(self) -> tuple[Control, ...]:
        return controls_for(self._model.state, self._model.me, self._model.speakers.values())

    async def _give(self, order: Order) -> None:
        if words := await self._orders.give(order):
            self._model.note(words, palette.CHAT)

    async def _fetch_standings(self) -> None:
        with contextlib.suppress(BlackjackError):
            self._standings = await self._model.table.standings()

    def _picture(self, width: int, height: int) -> Rows:
        if self.menu:
            return self.menu.draw(width, height)
        if self.closing_shown and self._last_night:
            foot = self._model.coach.review_offer(self._model.table.name)
            return draw_closing(self._last_night, self._model.me, width, height, foot)
        return []
