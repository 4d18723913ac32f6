"""What each hand and seat wins or loses."""

from collections.abc import Sequence

from ..cards import Card, is_natural, total
from ..events import Outcome, Settled, SettledHand, SettledSeat
from ..rules import Rules
from .state import Hand, Seat, State


def settlement(state: State) -> Settled:
    """The result of the round, once the dealer has finished."""
    dealer, dealer_natural = total(state.dealer), is_natural(state.dealer)
    hands, seats = [], []
    for seat in state.seats:
        if not seat.bet:
            continue
        staked = seat.insurance or 0
        net = insurance_net(staked, state.dealer) if staked else 0
        for index, hand in enumerate(seat.hands):
            points = total(hand.cards)
            outcome, won = _result(state.rules, hand, points, dealer, dealer_natural)
            hands.append(SettledHand(seat.seat, index, hand.cards, points, hand.bet, outcome, won))
            staked += hand.bet
            net += won
        seats.append(SettledSeat(seat.seat, seat.player, net, seat.funds + staked + net))
    return Settled(state.round, state.dealer, dealer, tuple(hands), tuple(seats))


def at_stake(state: State, seat: Seat) -> int:
    """All that a seat has on the table: its bet or, once cards are out, every hand's bet and the insurance."""
    if state.phase == "betting":
        return seat.bet
    return sum(hand.bet for hand in seat.hands) + (seat.insurance or 0)


def insurance_net(stake: int, dealer: Sequence[Card]) -> int:
    return 2 * stake if is_natural(dealer) else -stake


def natural_pays(rules: Rules, bet: int) -> int:
    wins, stake = rules.blackjack_pays.split(":")
    return bet * int(wins) // int(stake)


def _result(rules: Rules, hand: Hand, points: int, dealer: int, dealer_natural: bool) -> tuple[Outcome, int]:
    if hand.status == "bust":
        return "player_bust", -hand.bet
    if hand.status == "surrendered":
        return "dealer_wins", -hand.bet // 2
    if hand.status == "natural":
        if dealer_natural and not rules.blackjack_always_wins:
            return "push", 0
        return "player_wins", natural_pays(rules, hand.bet)
    if dealer_natural:
        return "dealer_wins", -hand.bet
    if dealer > 21:
        return "dealer_bust", hand.bet
    if points == dealer:
        return "push", 0
    return ("player_wins", hand.bet) if points > dealer else ("dealer_wins", -hand.bet)
