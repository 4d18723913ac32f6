"""The rules and the player's plan as arrays. Two cards, or a hand and a card, index as `first * 16 + second`."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack_protocol import Rules
from blackjack_protocol.cards import PIPS, Card, is_natural
from blackjack_protocol.events import Move
from blackjack_protocol.game.counting import System, tag
from blackjack_protocol.game.moves import insurance_price, legal_moves
from blackjack_protocol.game.payouts import insurance_net, settlement
from blackjack_protocol.game.state import Hand
from blackjack_protocol.game.strategy import UP_CARDS, column_of, row_by_total, row_of

from ..plan import Plan
from ..results import BET
from .hands import CARDS, Numbered, dealer_kind, dealt, draws_against, moved, player_kind, table_with

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

MOVES: tuple[Move, ...] = ("split", "hit", "double", "stand", "surrender")


class Player(NamedTuple):
    """A step is a move with a hand, and indexes as a hand does."""

    opening: Ints
    """By two cards: the hand."""
    steps: Ints
    """By count, up card, hands held and hand: the step that the plan takes."""
    following: Ints
    """By step and card: the hand. A split gives either of its two."""
    splits_below: int
    draws_below: int
    """Steps are in the order of `MOVES`, so these tell those that split and those that take a card."""
    open: Flags
    live: Flags
    """Whether the dealer draws against the hand."""
    pips: Ints


class Dealer(NamedTuple):
    opening: Ints
    following: Ints
    draws: Flags
    """Whether the hand takes a card, if a player's is live."""
    ends_round: Flags
    """Whether the peek does."""
    pips: Ints


class Tables(NamedTuple):
    rules: Rules
    player: Player
    dealer: Dealer
    pays: Ints
    """By the player's hand and the dealer's: the net of a `BET`."""
    system: System | None
    half_tags: NDArray[np.int8]
    counts: range
    """Those that `steps` tells apart. It plays any beyond them as the nearest."""
    insure_from: int | None
    insurance: Ints
    """By the dealer's two cards: its net, or 0 where it is not offered."""


def make_tables(rules: Rules, plan: Plan) -> Tables:
    starts = [start for changes in plan.changes.values() for start, _ in changes]
    counts = range(min(starts) - 1, max(starts) + 1) if starts else range(1)
    (player, hands), (dealer, dealers) = _player(rules, plan, counts), _dealer(rules)
    pays = [[settlement(table_with(rules, hand, cards)).seats[0].net for cards in dealers] for hand in hands]
    half_tags = np.array([2 * tag(plan.system, card) if plan.system else 0 for card in CARDS], dtype=np.int8)
    price = insurance_price(table_with(rules, hands[0]).seats[0])
    insurance = [insurance_net(price, cards) * (rules.insurance and cards[0][0] == "A") for cards in _two_cards()]
    return Tables(
        rules, player, dealer, np.array(pays), plan.system, half_tags, counts, plan.insure_from, np.array(insurance)
    )


def _two_cards() -> Iterable[tuple[Card, Card]]:
    return ((first, second) for first in CARDS for second in CARDS)


def _pips(cards: Sequence[Card]) -> int:
    return sum(PIPS[card] for card in cards)


def _player(rules: Rules, plan: Plan, counts: range) -> tuple[Player, list[Hand]]:
    kinds = Numbered(player_kind)
    opening = kinds.numbers(dealt(rules, *cards) for cards in _two_cards())
    following, chosen = {}, {}
    for number, hand in enumerate(kinds.hands):  # The list grows as moves lead to new kinds.
        for held in range(rules.max_hands if hand.status == "open" else 0):
            legal = legal_moves(rules, hand.cards, held + 1)
            chosen[held, number] = hand.cards, legal
            for move in legal:
                if (step := (MOVES.index(move), number)) not in following:
                    following[step] = kinds.numbers(moved(rules, hand, move, card) for card in CARDS)
    hands = kinds.hands
    after = np.zeros((len(MOVES), len(hands), len(CARDS)), dtype=np.intp)
    for step, numbers in following.items():
        after[step] = numbers
    moves, choose = np.zeros((len(counts), len(CARDS), rules.max_hands, len(hands)), np.intp), _chooser(plan, counts)
    for (held, number), (cards, legal) in chosen.items():
        moves[:, :, held, number] = choose(cards, legal)
    player = Player(
        np.array(opening),
        (moves * len(hands) + np.arange(len(hands))) * len(CARDS),
        after,
        splits_below=after[: MOVES.index("hit")].size,
        draws_below=after[: MOVES.index("stand")].size,
        open=np.array([hand.status == "open" for hand in hands]),
        live=np.array([draws_against(rules, hand, ("2", "2")) for hand in hands]),
        pips=np.array([_pips(hand.cards) for hand in hands]),
    )
    return player, hands


def _chooser(plan: Plan, counts: range) -> Callable[[Sequence[Card], Sequence[Move]], Ints]:
    """For a hand, its move by count and up card. Hands that the chart reads alike are worked out once."""
    known: dict[object, Ints] = {}
    columns = [UP_CARDS.index(column_of(card)) for card in CARDS]

    def choose(cards: Sequence[Card], legal: Sequence[Move]) -> Ints:
        if (alike := (row_of(cards), row_by_total(cards), legal)) not in known:
            moves = [[MOVES.index(plan.move(cards, up, legal, count)) for up in UP_CARDS] for count in counts]
            known[alike] = np.array(moves)[:, columns]
        return known[alike]

    return choose


def _dealer(rules: Rules) -> tuple[Dealer, list[tuple[Card, ...]]]:
    kinds, stood = Numbered(dealer_kind), Hand(("T", "T"), BET, "stood")
    opening, following, draws = kinds.numbers(_two_cards()), [], []
    for cards in kinds.hands:
        draws.append(draws_against(rules, stood, cards))
        following.append(kinds.numbers((*cards, card) if draws[-1] else cards for card in CARDS))
    ends_round = [rules.peek and is_natural(cards) for cards in kinds.hands]
    return Dealer(*map(np.array, (opening, following, draws, ends_round, list(map(_pips, kinds.hands))))), kinds.hands
