"""The full-screen client: one table at a time, with the lobby over it."""

import contextlib
from collections.abc import Sequence

from textual.screen import Screen
from textual.widgets import Static

from blackjack_protocol import BlackjackError, Refusal
from blackjack_protocol.text import Words, tr

from ...coach.coach import Coach
from ...library.client import Client, Table
from ..seat import join_or_watch
from .base import BlackjackApp
from .model import TableModel
from .table import TableScreen


class ClientApp(BlackjackApp[BlackjackError]):
    """Starts at `table` or, without one, in the lobby. Its result is the error that ended it, if one did."""

    TITLE = "Blackjack"

    def __init__(
        self,
        client: Client,
        table: Table | None,
        coach: Coach,
        *,
        animation: bool = True,
        watching: bool = False,
        notes: Sequence[Words] = (),
    ) -> None:
        super().__init__()
        self._client, self._coach, self._animation = client, coach, animation
        self._warnings: list[str] = []
        self._moving = False
        self.model = table and TableModel(table, coach, animated=animation, sit=not watching, notes=notes)

    async def play(self) -> None:
        """Run until the player quits, then give up the seat and say how it went."""
        try:
            error = await self.run_to_end()
        finally:
            farewell = await self._depart()
        with contextlib.suppress(OSError):  # The terminal has been closed.
            for words in (*self._warnings, *farewell, *self._coach.summary()):
                print(words, flush=True)
        if error:
            raise error

    def on_mount(self) -> None:
        self.push_screen(TableScreen(self.model) if self.model else self._lobby())

    def on_table_screen_wants_lobby(self) -> None:
        if self.model and isinstance(self.screen, TableScreen):
            self.push_screen(self._lobby())

    def on_table_screen_wants_player(self) -> None:
        self._remark(tr("It is your turn at your table. Esc goes back."))

    async def on_table_screen_ended(self, ended: TableScreen.Ended) -> None:
        if ended.model is not self.model:
            return
        self._forget_table()
        if isinstance(ended.error, Refusal) and ended.error.code == "not_allowed":
            self._warnings.append(ended.error.message)
            await self._show(self._lobby(ended.error.message))
        elif ended.error:
            self.exit(ended.error)
        else:
            await self._show(self._lobby(tr("Table '{table}' has been deleted.", table=ended.model.table.name)))

    def _lobby(self, remark: str = "") -> Screen[None]:
        from .lobby import Lobby  # Its widgets take a while to load, and a table needs none of them.

        return Lobby(self._client, self._choose, self.model.table.name if self.model else None, remark)

    def _remark(self, words: str) -> None:
        """In the lobby, if that is open."""
        for label in self.screen.query("#remark").results(Static):
            label.update(words)

    def _choose(self, name: str, sit: bool) -> None:
        if not self._moving:
            self._moving = True
            self.run_worker(self._move(name, sit=sit))

    async def _move(self, name: str, *, sit: bool) -> None:
        try:
            table = await (join_or_watch(self._client, name) if sit else self._client.watch(name))
            if self.model and self.model.table.name == name:
                self.model.arrive(sit=sit)
                while not isinstance(self.screen, TableScreen):
                    await self.pop_screen()
                return
            old = self.model
            farewell = await self._depart()
            self.model = TableModel(table, self._coach, animated=self._animation, sit=sit)
            for words in farewell:
                self.model.note(words)
            await self._show(TableScreen(self.model))
            if old:
                self.run_worker(old.table.unwatch(), exit_on_error=False)
        except BlackjackError as error:
            self._remark(error.message)
        finally:
            self._moving = False

    async def _show(self, screen: Screen[None]) -> None:
        with self.batch_update():
            while len(self.screen_stack) > 1:
                await self.pop_screen()
            await self.push_screen(screen)

    async def _depart(self) -> list[str]:
        farewell = await self.model.depart() if self.model else []
        self._forget_table()
        return farewell

    def _forget_table(self) -> None:
        if self.model:
            self._warnings += self.model.warnings
            self._animation = self.model.animated
        self.model = None
