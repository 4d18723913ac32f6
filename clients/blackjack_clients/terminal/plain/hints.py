"""Hints in the line client. Play never depends on them: advice that fails or is late is left out."""

import asyncio
import contextlib

from msgspec.structs import replace

from blackjack_protocol import BlackjackError

from ...coach import Hints, Tally, hint
from ...library.table import Table
from ...library.updates import Committed, Update

_WAIT_SECONDS = 5


class Coach:
    def __init__(self, table: Table, hints: Hints) -> None:
        self._table = table
        self._hints = hints
        self._tally = Tally(table.client.player)
        self._asked_in = 0

    @property
    def due(self) -> bool:
        """Whether the player has a turn on which advice is still to be asked."""
        turn = self._table.turn
        wanted = self._hints is not Hints.OFF and self._table.state.rules.advice
        return wanted and turn is not None and turn.turn != self._asked_in

    async def ask(self) -> None:
        self._asked_in = self._table.state.last_turn
        with contextlib.suppress(TimeoutError, BlackjackError):
            async with asyncio.timeout(min(_WAIT_SECONDS, self._table.state.rules.turn_seconds / 3)):
                self._tally.advice = await self._table.advise()

    def before(self, *, pair_kept: bool) -> list[str]:
        """The lines to put above a prompt."""
        advice, turn = self._tally.advice, self._table.turn
        if self._hints is not Hints.BEFORE or not (advice and turn and advice.turn == turn.turn):
            return []
        if pair_kept and advice.best == "split":
            rest = {move: value for move, value in advice.ev.items() if move != "split"}
            reason = "That is the best of the other moves. Splitting is better still: type p."
            advice = replace(advice, best=max(rest, key=rest.__getitem__), reason=reason)
        return hint(advice)

    def after(self, update: Update) -> list[str]:
        """Keep count, and return the lines to put below an update."""
        correction = self._tally.follow(update.before, update.commit) if isinstance(update, Committed) else None
        return [correction] if correction and self._hints is Hints.AFTER else []

    def summary(self) -> list[str]:
        return [] if self._hints is Hints.OFF else self._tally.summary()
