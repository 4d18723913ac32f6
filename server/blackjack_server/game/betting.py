"""Bets, and the deal that follows them."""

from blackjack_protocol import Refusal
from blackjack_protocol.events import BetPlaced, Dealt, DealtHand, SatOut
from blackjack_protocol.game.hosting import bet_is_down
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.game.payouts import bet_total
from blackjack_protocol.game.refusals import check_bet, check_funds, check_no_bet, check_spots, checked_side
from blackjack_protocol.game.state import Seat
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.wire.requests import Bet

from .dealer import carry_on
from .draft import Draft
from .shoe import next_cards, shuffle_if_new


def bet(draft: Draft, seat: Seat, request: Bet) -> None:
    state = draft.state
    if request.round is not None and request.round != state.round + 1:
        raise Refusal(
            "stale_turn", lazy_tr("That bet was for another round. The next is round {round}.", round=state.round + 1)
        )
    if state.phase != "betting":
        raise Refusal("wrong_phase", lazy_tr("A round is being played. Bet when it is over."))
    check_no_bet(seat)
    spots = 1 if request.spots is None else request.spots
    check_bet(state.rules, request.amount)
    check_spots(state.rules, spots)
    side = checked_side(state.rules, request.amount, request.side) if request.side else None
    check_funds(state, seat, bet_total(request.amount, spots, side))
    deadline, last = None, awaited(state) in ([], [seat])
    if not (last or state.paused):
        deadline = state.bet_deadline or draft.now + state.rules.bet_seconds * 1000
    draft.emit(BetPlaced(seat.seat, request.amount, request.entropy, deadline, spots, side))
    if last:
        _deal(draft)


def deal_if_ready(draft: Draft) -> None:
    """After a change of seats: deal if there is a bet and nobody left to wait for."""
    state = draft.state
    if state.phase == "betting" and bet_is_down(state) and not awaited(state):
        _deal(draft)


def close_betting(draft: Draft) -> None:
    for seat in awaited(draft.state):
        draft.emit(SatOut(seat.seat))
    _deal(draft)


def _deal(draft: Draft) -> None:
    betting = [seat for seat in draft.state.seats if seat.bet]
    shuffle_if_new(draft, betting)
    spots = [(seat, None if spot else seat.side) for seat in betting for spot in range(seat.spots)]
    count = len(spots)
    cards = next_cards(draft, 2 * count + 1)
    hands = [
        DealtHand(seat.seat, seat.player, seat.name, seat.bet, (cards[place], cards[count + 1 + place]), side)
        for place, (seat, side) in enumerate(spots)
    ]
    draft.emit(Dealt(draft.state.round + 1, cards[count], tuple(hands)))
    carry_on(draft)
