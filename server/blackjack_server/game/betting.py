"""Bets, and the deal that follows them."""

from blackjack_protocol import Refusal
from blackjack_protocol.events import BetPlaced, Dealt, DealtHand, SatOut
from blackjack_protocol.game.hosting import bet_is_down
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.game.refusals import check_bet, check_funds, check_no_bet, check_shoe_covers
from blackjack_protocol.game.state import Seat
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.wire.requests import Bet

from .dealer import carry_on
from .draft import Draft
from .shoe import change_if_short, next_cards, shuffle_if_new


def bet(draft: Draft, seat: Seat, request: Bet) -> None:
    state = draft.state
    if request.round is not None and request.round != state.round + 1:
        raise Refusal(
            "stale_turn", lazy_tr("That bet was for another round. The next is round {round}.", round=state.round + 1)
        )
    if state.phase != "betting":
        raise Refusal("wrong_phase", lazy_tr("A round is being played. Bet when it is over."))
    check_no_bet(seat)
    check_shoe_covers(state, seat)
    check_bet(state.rules, request.amount)
    check_funds(state, seat, request.amount)
    deadline, last = None, awaited(state) in ([], [seat])
    if not (last or state.paused):
        deadline = state.bet_deadline or draft.now + state.rules.bet_seconds * 1000
    draft.emit(BetPlaced(seat.seat, request.amount, request.entropy, deadline))
    if last:
        _deal(draft)


def deal_if_ready(draft: Draft) -> None:
    """After a change of seats: deal if there is a bet and nobody left to wait for."""
    change_if_short(draft)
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
    count = len(betting)
    cards = next_cards(draft, 2 * count + 1)
    hands = [
        DealtHand(seat.seat, seat.player, seat.name, seat.bet, (cards[place], cards[count + 1 + place]))
        for place, seat in enumerate(betting)
    ]
    draft.emit(Dealt(draft.state.round + 1, cards[count], tuple(hands)))
    carry_on(draft)
