"""What each hand and seat wins or loses."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ..cards import Card, is_natural, total
from ..events import Outcome, Settled, SettledHand, SettledSeat
from ..rules import Rules
from .state import Hand, Seat, State


class Wager(Struct, frozen=True, gc=False):
    """One stake of a seat's. `net` is 0 until the round is settled. A hand also has an `outcome` then."""

    kind: Literal["hand", "insurance"]
    stake: int
    net: int = 0
    outcome: Outcome | None = None


def wagers(state: State, seat: Seat, *, final: bool = False) -> list[Wager]:
    """What a seat staked in the latest round dealt: its hands in order, and then the rest. `final` pays them now."""
    paid = final or state.phase == "betting"
    found = [_paid(state, hand) if paid else Wager("hand", hand.bet) for hand in seat.hands]
    return found + side_wagers(state, seat, final=final)


def side_wagers(state: State, seat: Seat, *, final: bool = False) -> list[Wager]:
    """Those of the `wagers` that are not hands."""
    paid, found = final or state.phase == "betting", []
    if seat.insurance:
        found.append(Wager("insurance", seat.insurance, insurance_net(seat.insurance, state.dealer) if paid else 0))
    return found


def settlement(state: State) -> Settled:
    """The result of the round, once the dealer has finished."""
    hands, seats = [], []
    for seat in state.seats:
        if seat.bet:
            funds, net = seat.funds, 0
            for index, wager in enumerate(wagers(state, seat, final=True)):
                funds, net = funds + wager.stake + wager.net, net + wager.net
                if wager.outcome:
                    cards = seat.hands[index].cards
                    hands.append(
                        SettledHand(seat.seat, index, cards, total(cards), wager.stake, wager.outcome, wager.net)
                    )
            seats.append(SettledSeat(seat.seat, seat.player, net, funds))
    return Settled(state.round, state.dealer, total(state.dealer), tuple(hands), tuple(seats))


def at_stake(state: State, seat: Seat) -> int:
    """All that a seat has on the table: its bet or, once cards are out, all its wagers."""
    return seat.bet if state.phase == "betting" else sum([wager.stake for wager in wagers(state, seat)])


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
    if dealer > 21:
        return Wager("hand", bet, bet, "dealer_bust")
    points = total(hand.cards)
    if dealer_natural or points < dealer:
        return Wager("hand", bet, -bet, "dealer_wins")
    return Wager("hand", bet, bet, "player_wins") if points > dealer else Wager("hand", bet, 0, "push")
