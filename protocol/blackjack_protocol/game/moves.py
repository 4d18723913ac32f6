"""Who may do what next: the players, the dealer and the shoe."""

from collections.abc import Sequence
from typing import assert_never

from .. import events as e
from ..cards import PIPS, Card, hand_value
from ..events import Move
from ..rules import Rules
from .state import Seat, State

INSURANCE_MOVES: tuple[Move, ...] = ("insure", "decline")
EARLY_MOVES: tuple[Move, ...] = ("surrender", "decline")

_DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}


def legal_moves(
    rules: Rules, cards: Sequence[Card], hands: int = 1, can_pay: bool = True, up: Card = "2"
) -> tuple[Move, ...]:
    """The moves of an open hand, for a spot that has `hands` hands and a seat that `can_pay` a second stake.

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
    if hands == 1 and may_surrender(rules, up):
        moves += ("surrender",)
    return moves


def may_surrender(rules: Rules, up: Card) -> bool:
    """Whether an ordinary turn offers it. Early surrender under a card that is peeked at has a turn of its own."""
    if rules.surrender or rules.early_surrender == "none":
        return rules.surrender
    return 1 < PIPS[up] < 10 or (not rules.peek and surrenders_early(rules, up))


def surrenders_early(rules: Rules, up: Card) -> bool:
    """Whether a surrender under this card holds against a natural."""
    return rules.early_surrender != "none" and (PIPS[up] == 10 or (PIPS[up] == 1 and rules.early_surrender == "any"))


def is_charlie(rules: Rules, cards: Sequence[Card]) -> bool:
    return len(cards) == rules.charlie and hand_value(cards)[0] <= 21


def may_double(rules: Rules, points: int, soft: bool) -> bool:
    """Whether the table lets two cards with this total double."""
    return rules.double and (rules.double_on == "any" or (not soft and points in _DOUBLE_TOTALS[rules.double_on]))


def is_pair(rules: Rules, first: Card, second: Card) -> bool:
    return first[0] == second[0] if rules.split_by == "rank" else PIPS[first] == PIPS[second]


def next_offer(state: State) -> tuple[Seat, int, tuple[Move, ...]] | None:
    """The seat, the hand and the moves of the next question before the peek: early surrender, and then insurance."""
    rules, up = state.rules, state.dealer[0]
    if rules.peek and surrenders_early(rules, up):
        for seat in state.seats:
            for index, hand in enumerate(seat.hands):
                if hand.status == "open" and not hand.kept:
                    return seat, index, EARLY_MOVES
    if rules.insurance and up[0] == "A":
        for seat in state.seats:
            if seat.insurance is None and 0 < insurance_price(seat) <= seat.funds:
                return seat, 0, INSURANCE_MOVES
    return None


def insurance_price(seat: Seat) -> int:
    """Half the bet on each spot that was not given up before the peek."""
    return seat.bet * (seat.spots - sum([hand.status == "surrendered" and not hand.kept for hand in seat.hands])) // 2


def may_plan(state: State, seat: Seat) -> bool:
    """Whether the first decision of the seat's first hand is still to come, and is not the open turn."""
    turn, hands = state.turn, seat.hands
    if not (turn and seat.bet) or seat.leaving or (turn.seat == seat.seat and "insure" not in turn.moves):
        return False
    return hands[0].status == "open" and len(hands[0].cards) == 2 and seat.hands_with(0) == 1


def planned_move(seat: Seat, index: int, moves: Sequence[Move]) -> Move | None:
    """The plan that is played in place of this turn. One that is not legal when it falls due is never played."""
    first = seat.planned and index == 0 and len(seat.hands[0].cards) == 2 and seat.hands_with(0) == 1
    return seat.planned if first and seat.planned in moves and not seat.leaving else None


def next_to_play(state: State) -> tuple[Seat, int] | None:
    """The seat and the hand with the next decision, once insurance and any peek are over."""
    for seat in state.seats:
        for index, hand in enumerate(seat.hands):
            if hand.status == "open":
                return seat, index
    return None


def moves_of(state: State, seat: Seat, index: int) -> tuple[Move, ...]:
    hand = seat.hands[index]
    return legal_moves(state.rules, hand.cards, seat.hands_with(index), seat.funds >= hand.bet, state.dealer[0])


def passing(seat: int, hand: int, moves: Sequence[Move], *, timed_out: bool = False) -> e.MoveEvent:
    """The answer that stakes and draws nothing, which the clock and a leaver give."""
    if "decline" not in moves:
        return e.Stood(seat, hand, timed_out)
    return e.Insured(seat, 0, timed_out) if "insure" in moves else e.Declined(seat, hand, timed_out)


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
        case e.Declined():
            return "decline"
        case _:
            assert_never(event)


def chosen_move(commit: e.Commit) -> Move | None:
    """The move that a commit's sender chose. A move made by the clock or by leaving is nobody's choice."""
    match commit.events:
        case (e.Stood(timed_out=True) | e.Insured(timed_out=True) | e.Declined(timed_out=True), *_):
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
        hand.status in ("stood", "doubled") and len(hand.cards) != state.rules.charlie
        for seat in state.seats
        for hand in seat.hands
    )


def may_bet(state: State, seat: Seat) -> bool:
    return state.phase == "betting" and not seat.bet and seat.funds >= state.rules.smallest_bet


def may_rebuy(state: State, seat: Seat) -> bool:
    return not seat.bet and seat.funds < state.rules.smallest_bet


def awaited(state: State) -> list[Seat]:
    """The seats whose bets the deal waits for."""
    return [seat for seat in state.seats if not (seat.bet or seat.sitting_out) and may_bet(state, seat)]


def shoe_is_spent(state: State) -> bool:
    """Whether the shoe must be retired, after a settlement."""
    rules, shoe = state.rules, state.shoe
    return shoe.reshuffle_asked or shoe.dealt * 100 >= rules.penetration * rules.decks * 52
