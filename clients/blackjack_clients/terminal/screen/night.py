"""The game night's part of the table's screen: the host's menu and the closing screen, which cover the felt."""

import contextlib
from collections.abc import Callable
from functools import partial

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.text import sentences, tr, trc
from blackjack_protocol.view.hosting import hosting_news
from blackjack_protocol.wire.replies import Standings
from blackjack_protocol.wire.scenes import Closing, Prompt

from ..seat import Command, give
from .draw import palette
from .draw.bars import Button
from .draw.closing import draw_closing
from .draw.rows import Rows
from .draw.shown import Shown
from .input import Request
from .menu import Menu, Row, menu_rows
from .model import TableModel
from .widgets import Drawing


class NightView(Drawing):
    """`send` runs a request, and then brings the screen up to date."""

    DEFAULT_CSS = "NightView { width: 1fr; height: 1fr; background: $surface; }"

    def __init__(self, model: TableModel, send: Callable[[Request], None]) -> None:
        super().__init__(self._picture)
        self.menu: Menu | None = None
        self.closing_shown = False
        self._model, self._send = model, send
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
            shown = shown._replace(prompt=Prompt("wait", due.get(shown.prompt.kind, "")), advice=None)
            shown = shown._replace(correction="", guidance=())
        # On the closing screen Enter goes back, so it is not offered as a way to repeat the bet.
        return shown._replace(standings=self._standings, last_bet=None if self.closing_shown else shown.last_bet)

    def keys(self) -> list[Button]:
        """For the bottom line."""
        if self.menu:
            return [Button("down", tr("choose")), Button("enter", tr("do it")), Button("escape", tr("back"))]
        if self.closing_shown:
            return [Button("c", tr("chat")), Button("t", tr("standings")), Button("escape", tr("back to the table"))]
        state = self._model.state
        label = trc("noun", "host") if self._model.me == state.host else tr("resume") if state.paused else tr("menu")
        ended = bool(state.ended)
        return [Button("o", label)] * bool(self._controls()) + [Button("n", tr("results"))] * ended

    def open_menu(self) -> None:
        if self._controls():
            hosting = self._model.me == self._model.state.host
            self.menu = Menu(tr("The host's controls") if hosting else tr("Menu"))
        else:
            self._model.remark(sentences(*hosting_news(self._model.state, None)[:1], tr("Only a host has controls.")))

    def open_closing(self) -> None:
        self.closing_shown = bool(self._last_night)

    def press(self, key: str, typed: str) -> bool:
        """Whether that is all the key does. The menu takes every key, and the closing screen gives way to most."""
        if self.menu:
            try:
                if (order := self.menu.press(key, typed, self._model.state, self._model.me)) is not None:
                    self.menu = None
                    self._send(partial(self._give, order))
            except BadInput as error:
                self._model.remark(error.message)
            return True
        was_shown, self.closing_shown = self.closing_shown, self.closing_shown and key in ("c", "")
        return was_shown and key in ("escape", "enter", "n", "q")

    def _controls(self) -> list[Row]:
        return menu_rows(self._model.state, self._model.me, self._model.speakers.values())

    async def _give(self, order: Command) -> None:
        if words := await give(self._model.table, order):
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
