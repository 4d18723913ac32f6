"""What each hand and seat wins or loses."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..cards import Card, is_natural, total
from ..events import Outcome, Settled, SettledHand, SettledSeat, SettledSide, Side
from ..rules import Rules, SideBet
from .moves import is_charlie
from .side_bets import best_line
from .state import Hand, Seat, State


class Wager(Struct, frozen=True, gc=False):
    """One stake of a seat's. `net` is 0 until the round is settled. A hand also has an `outcome` then.

    A side bet's winning `line` is known from the deal.
    """

    kind: Literal["hand", "insurance"] | SideBet
    stake: int
    net: int = 0
    outcome: Outcome | None = None
    line: str | None = None


def wagers(state: State, seat: Seat, *, final: bool = False) -> list[Wager]:
    """What a seat staked in the latest round dealt: its hands in order, and then the rest. `final` pays them now."""
    paid = final or state.phase == "betting"
    found = [_paid(state, hand) if paid else Wager("hand", hand.bet) for hand in seat.hands]
    if paid and state.rules.original_bets_only and is_natural(state.dealer):
        found = [_original_only(seat, index, wager) for index, wager in enumerate(found)]
    return found + side_wagers(state, seat, final=final)


def side_wagers(state: State, seat: Seat, *, final: bool = False) -> list[Wager]:
    """Those of the `wagers` that are not hands."""
    paid, found = final or state.phase == "betting", []
    if seat.insurance:
        found.append(Wager("insurance", seat.insurance, insurance_net(seat.insurance, state.dealer) if paid else 0))
    if seat.dealt and seat.dealt.side and state.dealer:
        for name, stake in seat.dealt.side.stakes().items():
            line, odds = best_line(name, seat.dealt.cards, state.dealer[0])
            found.append(Wager(name, stake, stake * odds if paid else 0, line=line))
    return found


def _original_only(seat: Seat, index: int, wager: Wager) -> Wager:
    """Against a dealer natural, each spot's first hand loses the opening stake, and the rest is given back."""
    if index and seat.hands[index - 1].spot == seat.hands[index].spot:
        return Wager("hand", wager.stake, 0, "push")
    return replace(wager, net=max(wager.net, -seat.dealt.bet)) if seat.dealt else wager


def settlement(state: State) -> Settled:
    """The result of the round, once the dealer has finished."""
    hands, seats = [], []
    for seat in state.seats:
        if seat.bet:
            funds, net, side = seat.funds, 0, []
            for index, wager in enumerate(wagers(state, seat, final=True)):
                funds, net = funds + wager.stake + wager.net, net + wager.net
                if wager.outcome:
                    cards, spot = seat.hands[index].cards, seat.hands[index].spot
                    hands.append(
                        SettledHand(seat.seat, index, cards, total(cards), wager.stake, wager.outcome, wager.net, spot)
                    )
                elif wager.kind != "insurance" and wager.kind != "hand":
                    side.append(SettledSide(wager.kind, wager.stake, wager.line, wager.net))
            seats.append(SettledSeat(seat.seat, seat.player, net, funds, tuple(side)))
    return Settled(state.round, state.dealer, total(state.dealer), tuple(hands), tuple(seats))


def at_stake(state: State, seat: Seat) -> int:
    """All that a seat has on the table: its bet or, once cards are out, all its wagers."""
    if state.phase == "betting":
        return bet_total(seat.bet, seat.spots, seat.side)
    stake = bet_total(seat.insurance or 0, 1, seat.side)
    for hand in seat.hands:
        stake += hand.bet
    return stake


def bet_total(amount: int, spots: int, side: Side | None) -> int:
    return amount * spots + (sum(side.stakes().values()) if side else 0)


def insurance_net(stake: int, dealer: Sequence[Card]) -> int:
    return 2 * stake if is_natural(dealer) else -stake


def natural_pays(rules: Rules, bet: int) -> int:
    wins, stake = rules.blackjack_pays.split(":")
    return bet * int(wins) // int(stake)


def _paid(state: State, hand: Hand) -> Wager:
    bet, status = hand.bet, hand.status
    if status == "bust":
        return Wager("hand", bet, -bet, "player_bust")
    if status == "surrendered":
        return Wager("hand", bet, -bet // 2, "dealer_wins")
    dealer = total(state.dealer)
    dealer_natural = dealer == 21 and len(state.dealer) == 2
    if status == "natural":
        if dealer_natural and not state.rules.blackjack_always_wins:
            return Wager("hand", bet, 0, "push")
        return Wager("hand", bet, natural_pays(state.rules, bet), "player_wins")
    if not dealer_natural and is_charlie(state.rules, hand.cards):
        return Wager("hand", bet, bet, "player_wins")
    if dealer > 21:
        return Wager("hand", bet, bet, "dealer_bust")
    points = total(hand.cards)
    if dealer_natural or points < dealer:
        return Wager("hand", bet, -bet, "dealer_wins")
    return Wager("hand", bet, bet, "player_wins") if points > dealer else Wager("hand", bet, 0, "push")
