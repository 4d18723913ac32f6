"""The rules and the player's plan as arrays. Two cards, or a hand and a card, index as `first * 16 + second`."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack_protocol import Rules
from blackjack_protocol.cards import DECK, Card, is_natural
from blackjack_protocol.events import Move
from blackjack_protocol.game.counting import tag
from blackjack_protocol.game.moves import EARLY_MOVES, insurance_price, legal_moves, surrenders_early
from blackjack_protocol.game.payouts import insurance_net, settlement
from blackjack_protocol.game.state import Hand
from blackjack_protocol.game.strategy import UP_CARDS, column_of, row_by_total, row_of

from ....advisor.side_bets import odds_by_cards
from ..plan import Chart, Plan
from ..ramp import MOST_COUNT, at_count
from ..results import BET
from .hands import CARDS, Numbered, code_of, dealer_kind, dealt, draws_against, moved, player_kind, table_with

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Codes = NDArray[np.uint8]

MOVES: tuple[Move, ...] = ("split", "hit", "double", "stand", "surrender")
_NO_PLAY = len(CARDS) - 1
"""A code that no card has."""
_PLACES: dict[Move, int] = {move: place for place, move in enumerate(MOVES)} | {"decline": -1}


class Player(NamedTuple):
    """A step is a move with a hand, and indexes as a hand does."""

    opening: Ints
    """By two cards: the hand."""
    following: Ints
    """By step and card: the hand. A split gives either of its two."""
    splits_below: int
    draws_below: int
    """Steps are in the order of `MOVES`, so these tell those that split and those that take a card."""
    open: Flags
    live: Flags
    """Whether the dealer draws against the hand."""
    insurable: Flags
    no_hand: int
    """What a spot without a bet holds. It has no turn and no net."""


class Choices(NamedTuple):
    """A chart."""

    counts: range
    """Those that it tells apart. It plays any beyond them as the nearest."""
    steps: Ints
    """By count, up card, hands held and hand: the step to take."""
    early: Ints
    """By count, up card and hand: the hand after the offer of early surrender."""
    leaps: NDArray[np.int16]
    """By a spot's first hand, the up card and the next two cards: its play up to a split, a third card or a move that
    hangs on the count. That is the hand times 8, plus 4 if it has a turn left, plus the cards that it took."""


class Dealer(NamedTuple):
    opening: Ints
    following: Ints
    draws: Flags
    """Whether the hand takes a card, if a player's is live."""
    against: Ints
    """By the dealer's two cards: the up card, or `_NO_PLAY` if the peek ends the round."""
    natural: Flags


class Tables(NamedTuple):
    rules: Rules
    plan: Plan
    pack: Codes
    """One deck's codes. With side bets, each has its suit above its four bits."""
    player: Player
    own: Choices
    company: Choices
    dealer: Dealer
    pays: Ints
    """By the player's hand and the dealer's: the net of a `BET`."""
    half_tags: NDArray[np.int8]
    balanced: bool
    spots: Ints
    """By count, from the least."""
    asks_early: Flags
    """By up card: whether surrender is offered before the peek."""
    insurance: Ints
    """By the dealer's two cards: its net, or 0 where it is not offered."""
    sides: Ints
    """By the player's two cards and the up card: a place in `side_nets`."""
    side_nets: list[tuple[int, ...]]


def make_tables(rules: Rules, plan: Plan) -> Tables:
    assert plan.chart
    (player, hands), (dealer, dealers) = _player(rules), _dealer(rules)
    own = _choices(rules, plan.chart, player, hands)
    pays = [[settlement(table_with(rules, hand, cards)).seats[0].net for cards in dealers] for hand in hands]
    price = insurance_price(table_with(rules, hands[0]).seats[0])
    pack = np.array([code_of(card) + 16 * "SHDC".index(card[1]) * bool(plan.side_bets) for card in DECK], np.uint8)
    return Tables(
        rules,
        plan,
        pack,
        player,
        own,
        _choices(rules, plan.their_chart, player, hands) if plan.their_chart else own,
        dealer,
        np.array([*pays, [0] * len(dealers)]),
        np.array([2 * tag(plan.system, card) if plan.system else 0 for card in CARDS], dtype=np.int8),
        bool(plan.system and plan.system.balanced),
        np.array([at_count(plan.spots, count) for count in range(-MOST_COUNT, MOST_COUNT + 1)]),
        np.array([rules.peek and surrenders_early(rules, up) for up in CARDS]),
        np.array([insurance_net(price, cards) * (rules.insurance and cards[0][0] == "A") for cards in _two_cards()]),
        *_sides(plan, pack),
    )


def _two_cards() -> Iterable[tuple[Card, Card]]:
    return ((first, second) for first in CARDS for second in CARDS)


def _player(rules: Rules) -> tuple[Player, list[Hand]]:
    kinds = Numbered(partial(player_kind, rules))
    opening, following = kinds.numbers(dealt(rules, *cards) for cards in _two_cards()), {}
    for number, hand in enumerate(kinds.hands):  # The list grows as moves lead to new kinds.
        if hand.status == "open":
            for move in legal_moves(rules, hand.cards):
                following[MOVES.index(move), number] = kinds.numbers(moved(rules, hand, move, card) for card in CARDS)
    hands = kinds.hands
    after = np.zeros((len(MOVES), len(hands) + 1, len(CARDS)), dtype=np.intp)
    for step, numbers in following.items():
        after[step] = numbers
    player = Player(
        np.array(opening),
        after,
        splits_below=after[: MOVES.index("hit")].size,
        draws_below=after[: MOVES.index("stand")].size,
        open=np.array([hand.status == "open" for hand in hands] + [False]),
        live=np.array([draws_against(rules, hand, ("2", "2")) for hand in hands] + [False]),
        insurable=np.array([hand.status != "surrendered" for hand in hands] + [False]),
        no_hand=len(hands),
    )
    return player, hands


def _choices(rules: Rules, chart: Chart, player: Player, hands: list[Hand]) -> Choices:
    starts = [start for changes in chart.changes.values() for start, _ in changes]
    counts = range(min(starts) - 1, max(starts) + 1) if starts else range(1)
    known: dict[object, Ints] = {}
    columns, numbers = [UP_CARDS.index(column_of(card)) for card in CARDS], np.arange(len(player.open))

    def chosen(cards: Sequence[Card], legal: tuple[tuple[Move, ...], ...]) -> Ints:
        """The move by count and up card, or -1 to decline. Hands that the chart reads alike are worked out once."""
        if (alike := (row_of(cards), row_by_total(cards), len(cards), legal)) not in known:
            known[alike] = np.array(
                [
                    [_PLACES[chart.move(cards, up, moves, count)] for up, moves in zip(UP_CARDS, legal, strict=True)]
                    for count in counts
                ]
            )[:, columns]
        return known[alike]

    moves = np.zeros((len(counts), len(CARDS), rules.max_hands, len(numbers)), np.intp)
    early = np.tile(numbers, (len(counts), len(CARDS), 1))
    for number, hand in enumerate(hands):
        for held in range(rules.max_hands if hand.status == "open" else 0):
            legal = tuple(legal_moves(rules, hand.cards, held + 1, up=up) for up in UP_CARDS)
            moves[:, :, held, number] = chosen(hand.cards, legal)
        if rules.early_surrender != "none" and hand.status == "open" and len(hand.cards) == 2:
            given_up = chosen(hand.cards, (EARLY_MOVES,) * len(UP_CARDS)) >= 0
            early[given_up, number] = player.following[MOVES.index("surrender"), number, 0]
    steps = (moves * len(numbers) + numbers) * len(CARDS)
    return Choices(counts, steps, early, _leaps(player, steps[:, :, 0]))


def _leaps(player: Player, steps: Ints) -> NDArray[np.int16]:
    """`steps` are by count, up card and hand."""
    sure = (steps == steps[0]).all(axis=0) & (steps[0] >= player.splits_below) & player.open
    sure[_NO_PLAY] = False
    hand, up, first, second = np.ix_(*map(np.arange, (len(player.open), len(CARDS), len(CARDS), len(CARDS))))
    taken = np.zeros_like(hand)
    for card in (first, second, None):
        step = steps[0, up, hand]
        draws = step < player.draws_below
        moving = sure[up, hand] & (~draws if card is None else True)
        hand = np.where(moving, player.following.take(step + (0 if card is None else card)), hand)
        taken = taken + (moving & draws)
    leaps: NDArray[np.int16] = (hand * 8 + (player.open[hand] & (up != _NO_PLAY)) * 4 + taken).astype(np.int16)
    return leaps


def _dealer(rules: Rules) -> tuple[Dealer, list[tuple[Card, ...]]]:
    kinds, stood = Numbered(dealer_kind), Hand(("T", "T"), BET, "stood")
    opening, following, draws = kinds.numbers(_two_cards()), [], []
    for cards in kinds.hands:
        draws.append(draws_against(rules, stood, cards))
        following.append(kinds.numbers((*cards, card) if draws[-1] else cards for card in CARDS))
    natural = np.array([is_natural(cards) for cards in kinds.hands])
    against = np.where(natural[opening] & rules.peek, _NO_PLAY, np.arange(len(opening)) // len(CARDS))
    return Dealer(np.array(opening), np.array(following), np.array(draws), against, natural), kinds.hands


def _sides(plan: Plan, pack: Codes) -> tuple[Ints, list[tuple[int, ...]]]:
    if not plan.side_bets:
        return np.zeros(0, np.intp), [()]
    kinds, sides = Numbered[tuple[int, ...]](lambda nets: nets), np.zeros((64,) * 3, np.intp)
    nets = zip(*((BET * odds_by_cards(bet)).astype(int).ravel().tolist() for bet in plan.side_bets), strict=True)
    sides[np.ix_(pack, pack, pack)] = np.reshape(kinds.numbers(nets), (len(pack),) * 3)
    return sides, kinds.hands
