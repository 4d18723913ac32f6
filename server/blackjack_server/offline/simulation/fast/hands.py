"""Every kind of hand, numbered, and what each card does to it. The game's fold and its dealer supply the answers."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from blackjack_protocol import Rules, State, apply
from blackjack_protocol import events as e
from blackjack_protocol.cards import PIPS, RANKS, Card, hand_value, is_natural, total
from blackjack_protocol.game.moves import dealer_draws, is_charlie
from blackjack_protocol.game.state import Hand, Seat

from ..results import BET

T = TypeVar("T")

CARDS: tuple[Card, ...] = (*(rank + "S" for rank in RANKS), "7H", "AS", "AS")
"""The cards that any rule or count can tell apart. The last two only fill out four bits."""


def code_of(card: Card) -> int:
    return CARDS.index("7H" if card in ("7H", "7D") else card[0] + "S")


class Numbered(Generic[T]):
    """One hand of each kind, in the order in which they were met."""

    def __init__(self, kind: Callable[[T], Hashable]) -> None:
        self.hands: list[T] = []
        self._kind = kind
        self._numbers: dict[Hashable, int] = {}

    def numbers(self, hands: Iterable[T]) -> list[int]:
        found = []
        for hand in hands:
            found.append(self._numbers.setdefault(self._kind(hand), len(self.hands)))
            if found[-1] == len(self.hands):
                self.hands.append(hand)
        return found


def player_kind(rules: Rules, hand: Hand) -> Hashable:
    """All that the moves, the chart and the payouts ask of a hand."""
    cards = hand.cards
    if hand.status != "open":
        return hand.status, hand.bet, total(cards), is_charlie(rules, cards)
    if len(cards) > 2:
        return hand_value(cards), cards[0][0] == "A", rules.charlie and len(cards)
    first, second = (card[0] for card in cards)
    return hand_value(cards), first == "A", PIPS[first] == PIPS[second], first == second and first


def dealer_kind(cards: tuple[Card, ...]) -> Hashable:
    return hand_value(cards), is_natural(cards)


def table_with(rules: Rules, hand: Hand, dealer: tuple[Card, ...] = ()) -> State:
    return State(rules, dealer=dealer, seats=(Seat(1, "", "", 0, BET, (hand,)),))


def dealt(rules: Rules, first: Card, second: Card) -> Hand:
    event = e.Dealt(1, first, (e.DealtHand(1, "", "", BET, (first, second)),))
    return _after(rules, Hand((), BET), event)


def moved(rules: Rules, hand: Hand, move: e.Move, card: Card) -> Hand:
    """After a split, this is either of the two hands with its new card."""
    match move:
        case "hit":
            return _after(rules, hand, e.Hit(1, 0, card))
        case "double":
            return _after(rules, hand, e.Doubled(1, 0, card))
        case "split":
            return _after(rules, Hand(hand.cards[:1], hand.bet), e.Hit(1, 0, card))
        case "surrender":
            return _after(rules, hand, e.Surrendered(1, 0))
        case _:
            return _after(rules, hand, e.Stood(1, 0, timed_out=False))


def _after(rules: Rules, hand: Hand, event: e.Event) -> Hand:
    return apply(table_with(rules, hand, ("2",)), event, 0).seats[0].hands[0]


def draws_against(rules: Rules, hand: Hand, dealer: tuple[Card, ...]) -> bool:
    return dealer_draws(table_with(rules, hand, dealer))
