"""What both clients do for their player: sit down and leave, change the hints, and give a host's orders."""

import asyncio

from msgspec.structs import replace

from blackjack_protocol import BadInput, BlackjackError, Refusal
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.hosting import bet_is_down
from blackjack_protocol.game.payouts import at_stake
from blackjack_protocol.text import lazy_tr, sentences, show_money, tr
from blackjack_protocol.typed.orders import ALREADY_SO
from blackjack_protocol.wire.orders import Order

from ..coach.coach import Coach, Hints
from ..library.client import Client, Table
from ..machine.files import remember

_WAIT_SECONDS = 3
_HINTS = {
    Hints.BEFORE: lazy_tr("Hints come before each move."),
    Hints.AFTER: lazy_tr("Hints come only after a mistake."),
    Hints.OFF: lazy_tr("Hints are off."),
}


async def join_or_watch(client: Client, name: str) -> Table:
    try:
        return await client.join(name)
    except Refusal as refusal:
        if refusal.code not in ("table_full", "not_allowed"):
            raise
    return await client.watch(name)


async def leave(table: Table) -> str | None:
    """Leave, without waiting long for a server that has gone. Returns what to tell the player, if anything."""
    seat, playing = table.seat, table.state.phase == "playing"
    if seat is None:
        return None
    stake = show_money(at_stake(table.state, seat))
    try:
        async with asyncio.timeout(_WAIT_SECONDS):
            await table.leave()
    except (TimeoutError, BlackjackError):
        if table.seat is None:
            return None
        return sentences(
            tr("The server could not be told that you left."),
            seat.bet and tr("Your {stake} stake stays on the table.", stake=stake),
            tr("Your seat is kept: join again to go on."),
        )
    if not seat.bet:
        return None
    if not playing:
        return tr("Your {stake} bet was returned.", stake=stake)
    if table.seat is None:
        return tr("Your hand was stood, and your {stake} stake was settled.", stake=stake)
    return tr(
        "Your {stake} stake stays in play: your hand stands, and any winnings wait for you at this table.", stake=stake
    )


def switch_hints(coach: Coach, wanted: str = "") -> str:
    """Change to the `wanted` mode or else the next, for later sittings too. Returns what to tell the player."""
    modes = list(Hints)
    if wanted and wanted not in modes:
        raise BadInput(
            lazy_tr("{text} is no hint mode. Type hints before, hints after or hints off.", text=quoted(wanted))
        )
    coach.hints = Hints(wanted) if wanted else modes[(modes.index(coach.hints) + 1) % len(modes)]
    remember(hints=coach.hints.value)
    return str(_HINTS[coach.hints])


class Orders:
    """New rules wait for the end of the round, since friends bet faster than a host types."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._waiting: Order | None = None

    async def give(self, order: Order) -> str | None:
        """Returns what to tell the host, unless the table's own news will say it. Raises `Refusal`."""
        if order.rules and self._waiting and self._waiting.rules:
            order = replace(order, rules=self._waiting.rules | order.rules)
        seq = self._table.seq
        try:
            changed = await self._table.host(order) > seq
        except Refusal as refusal:
            if not (order.rules and refusal.code == "wrong_phase"):
                raise
            self._waiting = order
            return tr("A bet is down, so the rules will change as soon as this round is settled.")
        return None if changed else str(ALREADY_SO)

    def take_due(self) -> Order | None:
        """The order that was waiting, once it can be given."""
        if self._waiting is None or bet_is_down(self._table.state):
            return None
        order, self._waiting = self._waiting, None
        return order
