"""A whole bet in both clients: the one that Enter repeats, how it is written, and the side bets' odds before it."""

import asyncio
import contextlib

from blackjack_protocol import BlackjackError, Rules, State
from blackjack_protocol.text import listed, show_money, show_percent, tr
from blackjack_protocol.typed.bets import Stake, parse_stake
from blackjack_protocol.view.side_bets import SIDE_BETS, side_offers
from blackjack_protocol.wire.replies import Odds

from ..library.client import Table

_WAIT_SECONDS = 2


def last_stake(state: State, me: str, earlier: Stake | None = None) -> Stake | None:
    """The bet that is down, whichever client placed it, or else the `earlier` one if the table still takes it."""
    if (seat := state.seat_of(me)) and seat.bet:
        return Stake(seat.bet, seat.spots, seat.side)
    return earlier if earlier and state.rules.takes_bet(earlier.amount) else None


def typed_stake(table: Table, text: str) -> Stake:
    return parse_stake(text, table.state.rules, table.seat.funds if table.seat else 0)


async def place(table: Table, stake: Stake, number: int) -> None:
    await table.bet(stake.amount, round=number, spots=stake.spots, side=stake.side)


def show_stake(stake: Stake) -> str:
    """As it can be typed: `$10 x2 PP $1`."""
    side = stake.side.stakes() if stake.side else {}
    spots = [f"x{stake.spots}"] * (stake.spots > 1)
    return " ".join([show_money(stake.amount), *spots, *(f"{SIDE_BETS[n].short} {show_money(side[n])}" for n in side)])


def how_to_stake(rules: Rules) -> list[str]:
    """A line with an example of each thing that this table takes beyond an amount, if it takes any."""
    amount = rules.smallest_bet // 100
    ways = [tr("{example} plays two hands", example=f"{amount} x2")] * (rules.spots > 1) + [
        tr("{example} adds {side_bet}", example=f"{amount} {offer.short.lower()} 1", side_bet=offer.label)
        for offer in side_offers(rules)[:1]
    ]
    return ["  ·  ".join(ways)] if ways else []


def pay_tables(rules: Rules) -> list[str]:
    return [
        tr("{side_bet}: {pays}. {about}", side_bet=_named(one.label, one.short), pays=listed(one.pays), about=one.about)
        for one in side_offers(rules)
    ]


def _named(label: str, short: str) -> str:
    return label if label == short else f"{label} ({short.lower()})"


class SideOdds:
    """A bet never depends on the odds: where they are off or late, the side bets are only named."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._asked_at: tuple[int, int] | None = None
        self._odds: dict[tuple[int, int], Odds] = {}

    def falls_due(self) -> bool:
        """True once for each bet that has other cards left in the shoe. Then `ask`."""
        state = self._table.state
        if not (state.rules.side_bets and state.rules.advice and self._table.may_bet) or self._asked_at == _cards(
            state
        ):
            return False
        self._asked_at = _cards(state)
        return True

    async def ask(self) -> None:
        with contextlib.suppress(TimeoutError, BlackjackError):
            async with asyncio.timeout(_WAIT_SECONDS):
                odds = await self._table.odds()
                self._odds = {_cards(self._table.state): odds}

    def lines(self, state: State) -> list[str]:
        names = {offer.name: _named(offer.label, offer.short) for offer in side_offers(state.rules)}
        if not (state.rules.advice and (odds := self._odds.get(_cards(state)))):
            return [tr("Side bets: {names}.", names=listed(names.values()))] if names else []
        edges = (f"{names[name]} {show_percent(edge, 1, signed=True)}" for name, edge in odds.side_bets.items())
        return [tr("Your edge: {side_bets}.", side_bets=listed(edges))]


def _cards(state: State) -> tuple[int, int]:
    return state.shoe.number, state.shoe.dealt
