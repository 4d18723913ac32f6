"""Who may do what next: the players, the dealer and the shoe."""

from collections.abc import Sequence
from typing import assert_never

from .. import events as e
from ..cards import PIPS, Card, hand_value
from ..events import Move
from ..rules import Rules
from .depth import shoe_is_short, waits_for_shoe
from .state import Seat, State

INSURANCE_MOVES: tuple[Move, ...] = ("insure", "decline")
_DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}


def legal_moves(rules: Rules, cards: Sequence[Card], hands: int = 1, can_pay: bool = True) -> tuple[Move, ...]:
    """The moves of an open hand, for a seat that holds `hands` hands and `can_pay` a second stake.

    The first card of a split hand is the one that was split. A hand that can only stand gets no turn.
    """
    split_ace = hands > 1 and cards[0][0] == "A"
    moves: tuple[Move, ...] = ("stand",) if split_ace and not rules.hit_split_aces else ("hit", "stand")
    if len(cards) > 2:
        return moves
    if can_pay and not split_ace and (hands == 1 or rules.double_after_split) and may_double(rules, *hand_value(cards)):
        moves += ("double",)
    if can_pay and hands < rules.max_hands and is_pair(rules, *cards) and (rules.resplit_aces or not split_ace):
        moves += ("split",)
    if rules.surrender and hands == 1:
        moves += ("surrender",)
    return moves


def may_double(rules: Rules, points: int, soft: bool) -> bool:
    """Whether the table lets two cards with this total double."""
    return rules.double and (rules.double_on == "any" or (not soft and points in _DOUBLE_TOTALS[rules.double_on]))


def is_pair(rules: Rules, first: Card, second: Card) -> bool:
    return first[0] == second[0] if rules.split_by == "rank" else PIPS[first] == PIPS[second]


def next_to_insure(state: State) -> Seat | None:
    """The seat that has yet to be asked about insurance, which comes before the peek."""
    if state.rules.insurance and state.dealer[0][0] == "A":
        for seat in state.seats:
            if seat.bet and seat.insurance is None and seat.funds >= insurance_price(seat):
                return seat
    return None


def insurance_price(seat: Seat) -> int:
    return seat.bet // 2


def next_to_play(state: State) -> tuple[Seat, int] | None:
    """The seat and the hand with the next decision, once insurance and any peek are over."""
    for seat in state.seats:
        for index, hand in enumerate(seat.hands):
            if hand.status == "open":
                return seat, index
    return None


def moves_of(state: State, seat: Seat, index: int) -> tuple[Move, ...]:
    hand = seat.hands[index]
    return legal_moves(state.rules, hand.cards, seat.hands_with(index), seat.funds >= hand.bet)


def move_of(event: e.MoveEvent) -> Move:
    match event:
        case e.Hit():
            return "hit"
        case e.Stood():
            return "stand"
        case e.Doubled():
            return "double"
        case e.Split():
            return "split"
        case e.Surrendered():
            return "surrender"
        case e.Insured():
            return "insure" if event.amount else "decline"
        case _:
            assert_never(event)


def chosen_move(commit: e.Commit) -> Move | None:
    """The move that a commit's sender chose. A move made by the clock or by leaving is nobody's choice."""
    match commit.events:
        case (e.Stood(timed_out=True) | e.Insured(timed_out=True), *_):
            return None
        case (first, *_) if isinstance(first, e.MoveEvent):
            return move_of(first)
        case _:
            return None


def dealer_draws(state: State) -> bool:
    """Whether the dealer, with the hole card turned, takes another card."""
    points, soft = hand_value(state.dealer)
    if points > 17 or (points == 17 and not (soft and state.rules.dealer_hits_soft_17)):
        return False
    return state.rules.dealer_always_plays or any(
        hand.status in ("stood", "doubled") for seat in state.seats for hand in seat.hands
    )


def may_bet(state: State, seat: Seat) -> bool:
    can_pay = seat.funds >= state.rules.smallest_bet
    return state.phase == "betting" and not seat.bet and can_pay and not waits_for_shoe(state, seat)


def may_rebuy(state: State, seat: Seat) -> bool:
    return not seat.bet and seat.funds < state.rules.smallest_bet


def awaited(state: State) -> list[Seat]:
    """The seats whose bets the deal waits for."""
    return [seat for seat in state.seats if not (seat.bet or seat.sitting_out) and may_bet(state, seat)]


def shoe_is_spent(state: State) -> bool:
    """Whether the shoe must be retired, after a settlement."""
    rules, shoe = state.rules, state.shoe
    return shoe.reshuffle_asked or shoe.dealt * 100 >= rules.penetration * rules.decks * 52 or shoe_is_short(state)
