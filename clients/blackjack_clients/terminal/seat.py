"""What both clients do for their player: sit down and leave, change the hints, and give a host's orders."""

import asyncio
import re

from blackjack_protocol import BadInput, BlackjackError, Refusal, State
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.bots import house_bots
from blackjack_protocol.game.payouts import at_stake
from blackjack_protocol.text import lazy_tr, sentences, show_money, tr
from blackjack_protocol.typed.orders import ALREADY_SO, is_order, parse_order
from blackjack_protocol.view.phrases import CLOCK_RUNS
from blackjack_protocol.wire.orders import Order

from ..bots import shortfall
from ..coach.coach import Coach, Hints
from ..library.client import Client, Table
from ..machine.files import remember

Command = Order | int
"""A host's order, or how many of the table's bots are wanted."""

MOST_BOTS = 6
BOTS_DO = lazy_tr("company that gives way to people")
IS_IT_FAIR = lazy_tr(
    "Each shoe is fixed before anyone bets on it, and this program checks its cards when it is retired. "
    "To check this one now, ask for a new shoe: {command}"
)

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
    if seat is None and not table.promised:
        return None
    stake = show_money(at_stake(table.state, seat) if seat else 0)
    try:
        async with asyncio.timeout(_WAIT_SECONDS):
            await table.leave()
    except (TimeoutError, BlackjackError):
        if seat is None or table.seat is None:
            return None
        return sentences(
            tr("The server could not be told that you left."),
            seat.bet and tr("Your {stake} stake stays on the table.", stake=stake),
            tr("Your seat is kept: join again to go on."),
        )
    if not (seat and seat.bet):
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


def clock_warning(state: State, me: str) -> str:
    """For when the link is lost: a table with company does not wait."""
    seat, timed = state.seat_of(me), len(state.seats) > 1 and not state.paused
    if timed and seat and seat.bet and (state.phase == "betting" or any(hand.status == "open" for hand in seat.hands)):
        return str(CLOCK_RUNS)
    return ""


def is_command(text: str) -> bool:
    return is_order(text) or bool(re.match(r"(?i)\s*/?(bots?\b|take ?over)", text))


def typed_command(text: str, state: State, me: str) -> Command:
    """`bots 3`, `take over`, or a host's order. Raises `BadInput`."""
    if is_order(text) or not is_command(text):
        return parse_order(text, state)
    if "take" in text.lower():
        return Order("hand_over", me)
    if not (count := re.fullmatch(rf"\s*\S+\s+([0-{MOST_BOTS}])\s*", text)):
        raise BadInput(lazy_tr("Say how many, from 0 to {most}: bots 2.", most=MOST_BOTS))
    return int(count[1])


async def give(table: Table, command: Command) -> str:
    """Returns what to tell the player, unless the table's own news will say it. Raises `Refusal`."""
    seq = table.seq
    changed = await (table.host(command) if isinstance(command, Order) else table.bots(command)) > seq
    if isinstance(command, int) and (seated := len(house_bots(table.state))) < command:
        return shortfall(seated, command)
    return "" if changed else str(ALREADY_SO)
