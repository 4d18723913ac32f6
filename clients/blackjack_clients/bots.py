"""Players that follow the advice, through the public client library."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from blackjack_protocol import BlackjackError, Refusal, State, total
from blackjack_protocol.errors import ignoring
from blackjack_protocol.events import Move
from blackjack_protocol.game.state import BOT_MARK, Turn
from blackjack_protocol.text import tr, trn
from blackjack_protocol.wire.names import derived_token, player_id

from .library.client import Table, connect

PACE = 1.0
"""The seconds that a bot takes over a move."""

_NAMES = [name + BOT_MARK for name in ("Ace", "Bolt", "Chip", "Dot", "Echo", "Flip", "Gizmo")]
_LEAVING_SECONDS = 3


@contextlib.asynccontextmanager
async def bots_at(
    url: str,
    table: Table,
    count: int,
    secret: str,
    *,
    pace: float = PACE,
    keep_playing: bool = False,
) -> AsyncIterator[list[asyncio.Task[None]]]:
    """Seat up to `count` bots at a followed table while the block lasts, and yield a task for each.

    Their tokens follow from `secret`, so they keep their funds. One that is seated already may have
    another process behind it, so it is taken over only if it is sitting out.
    """
    tokens = {name: derived_token(secret, name) for name in _NAMES}
    state = table.state
    ours = [name for name in _NAMES if (seat := state.seat_of(player_id(tokens[name]))) and seat.sitting_out]
    fresh = [name for name in _NAMES if all(seat.name != name for seat in state.seats)]
    room = max(state.rules.seats - len(state.seats), 0)
    seated: list[Table] = []
    async with contextlib.AsyncExitStack() as connections:
        tasks: list[asyncio.Task[None]] = []
        try:
            for name in (ours + fresh[:room])[:count]:
                client = await connections.enter_async_context(connect(url, name, token=tokens[name]))
                with ignoring("table_full"):
                    seated.append(await client.join(table.name))
            tasks = [asyncio.create_task(_play_until_removed(bot, pace, keep_playing)) for bot in seated]
            yield tasks
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await asyncio.gather(*map(_leave, seated))


def shortfall(seated: int, wanted: int) -> str:
    if not seated:
        return tr("There is no free seat for a bot.")
    return trn(
        "There is room for only {n} of {count} bot.",
        "There is room for only {n} of the {count} bots.",
        wanted,
        n=seated,
    )


async def _play_until_removed(table: Table, pace: float, keep_playing: bool) -> None:
    with ignoring("not_allowed"):
        await _play(table, pace, keep_playing)


async def _play(table: Table, pace: float, keep_playing: bool) -> None:
    """Play until the seat or the table is gone."""
    async for _ in table:
        if table.seat is None:
            return
        # The table can move on during a pause. Then the request is refused, and an update is waiting.
        with contextlib.suppress(Refusal):
            if turn := table.turn:
                await asyncio.sleep(min(pace, table.state.rules.turn_seconds / 3))
                await table.move(await _choice(table, turn), turn=turn.turn)
            elif table.may_rebuy:
                await table.rebuy()
            elif table.may_bet and (keep_playing or _person_has_bet(table.state)):
                # The first bet waits longer, so that the last result can be read.
                pause = pace if any(seat.bet for seat in table.state.seats) else 3 * pace
                await asyncio.sleep(min(pause, table.state.rules.bet_seconds / 3))
                if keep_playing or _person_has_bet(table.state):
                    await table.bet(table.state.rules.smallest_bet)


def _person_has_bet(state: State) -> bool:
    """Bots never bet first, so they start no clock on a person, and stop when the people do."""
    return any(seat.bet and not seat.bot for seat in state.seats)


async def _choice(table: Table, turn: Turn) -> Move:
    """The advice, or where there is none, what a dealer would do."""
    with contextlib.suppress(Refusal):
        return (await table.advise()).best
    if "decline" in turn.moves:
        return "decline"
    return "hit" if "hit" in turn.moves and (hand := table.hand) and total(hand.cards) < 17 else "stand"


async def _leave(table: Table) -> None:
    with contextlib.suppress(TimeoutError, BlackjackError):
        async with asyncio.timeout(_LEAVING_SECONDS):
            await table.leave()
