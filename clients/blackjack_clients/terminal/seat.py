"""Taking a seat where there is one, and giving it up."""

import asyncio

from blackjack_protocol import BlackjackError, Refusal
from blackjack_protocol.game.payouts import at_stake
from blackjack_protocol.text import show_money

from ..library.client import Client, Table

_WAIT_SECONDS = 3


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
        kept = f"Your {stake} stake stays on the table, and your seat is kept" if seat.bet else "Your seat is kept"
        return f"The server could not be told that you left. {kept}: join again to go on."
    if not seat.bet:
        return None
    if not playing:
        return f"Your {stake} bet was returned."
    if table.seat is None:
        return f"Your hand was stood, and your {stake} stake was settled."
    return f"Your {stake} stake stays in play: your hand stands, and any winnings wait for you at this table."
