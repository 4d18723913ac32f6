"""Basic strategy and the house edge off the top of the shoe, computed from the rules, a cell at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from msgspec.structs import replace

from blackjack_protocol import Rules
from blackjack_protocol.cards import PIPS, Card, is_natural
from blackjack_protocol.events import Move
from blackjack_protocol.game.moves import surrenders_early
from blackjack_protocol.game.strategy import CODES, UP_CARDS, Row, column_of, hands_of, read_chart, row_by_total

from .position import Position, first_rules, typed_position
from .values import analyse

Values = dict[Move, float]

_CODE_OF = {moves: code for code, moves in CODES.items()}
_NO_BEARING = (
    *("seats", "penetration", "dealer_always_plays", "insurance", "advice", "spots", "side_bets"),
    *("starting_funds", "min_bet", "max_bet", "bet_choices", "turn_seconds", "bet_seconds", "idle_seconds"),
)


def chart_move(rules: Rules, cards: Sequence[Card], up: Card, legal: Sequence[Move]) -> Move:
    """What someone who reads the printed chart does."""
    return read_cells(rules, lambda rules, row: CODES[chart_code(rules, row, up)], cards, up, legal)


def read_cells(
    rules: Rules, cell: Callable[[Rules, Row], Sequence[Move]], cards: Sequence[Card], up: Card, legal: Sequence[Move]
) -> Move:
    """`read_chart`, with what a cell's code leaves out: hitting towards a Charlie, and a surrender that comes late."""
    if rules.charlie and len(cards) > 2 and len(cards) >= (hits_from(rules, row_by_total(cards), up) or rules.charlie):
        return "hit"
    if rules.peek and surrenders_early(rules, up) and "decline" not in legal:
        rules = replace(rules, early_surrender="none")
    return read_chart(lambda row: cell(rules, row), cards, legal)


def printed_code(rules: Rules, row: Row, up: Card) -> str:
    """The cell's code. Under a Charlie rule, `S4` says to stand, but to hit with four cards or more."""
    code = chart_code(rules, row, up)
    return f"{code}{hits_from(rules, row, up) or ''}" if CODES[code][-1] == "stand" else code


def hits_from(rules: Rules, row: Row, up: Card) -> int | None:
    """With how many cards this total is hit for the sake of a Charlie, which is then one or two cards away."""
    return _hits_from(of_play(rules), row, column_of(up)) if rules.charlie and row.kind != "pair" else None


@lru_cache(16_384)
def _hits_from(rules: Rules, row: Row, up: Card) -> int | None:
    """A row's longer hands are valued at once, on the mean of the shoes that they leave."""
    assert rules.charlie
    fewest, shoe = None, Counter({rank: rules.decks * (16 if rank == "T" else 4) - (rank == up) for rank in UP_CARDS})
    for size in (rules.charlie - 1, rules.charlie - 2):
        ways = {hand: prod(comb(shoe[rank], hand.count(rank)) for rank in set(hand)) for hand in hands_of(row, size)}
        if every := sum(ways.values()):
            unseen = tuple(
                shoe[rank] - sum(n * hand.count(rank) for hand, n in ways.items()) / every
                for rank in sorted(shoe, key=PIPS.__getitem__)
            )
            ev = analyse(Position(rules, next(iter(ways)), PIPS[up], unseen, 0)).ev
            if ev["hit"] <= ev["stand"]:
                break
            fewest = size
    return fewest


def chart_code(rules: Rules, row: Row, up: Card) -> str:
    """A double or a surrender is not always open, so its code names what to do instead.

    Where surrender is early, a cell's surrender is that one.
    """
    best, *rest = ranking(rules, row, up)
    return _CODE_OF.get((best,)) or next(_CODE_OF[best, move] for move in rest if (best, move) in _CODE_OF)


def ranking(rules: Rules, row: Row, up: Card) -> tuple[Move, ...]:
    """A cell's moves, from best to worst."""
    return _ranking(of_play(rules), row, column_of(up))


def house_edge(rules: Rules) -> float:
    """Per initial bet, with each hand played by its own cards, which is a little better than by its row."""
    return _house_edge(of_play(rules))


@lru_cache(256)
def of_play(rules: Rules) -> Rules:
    """The rules less those that change no hand's value, so that tables which play alike share their cells."""
    return replace(rules, **{name: getattr(Rules(), name) for name in _NO_BEARING})


def row_values(rules: Rules, row: Row, up: Card, values: Callable[[tuple[Card, ...]], Values]) -> Values:
    """Each move's mean value over the row's two-card hands, weighted by their chances of getting a turn."""
    sums: defaultdict[Move, float] = defaultdict(float)
    weights = 0.0
    for cards in hands_of(row):
        chance, natural = _chances(cards, up, rules)
        weights += chance * (1 - natural)
        for move, value in values(cards).items():
            if move != "split" or row.kind == "pair":
                sums[move] += chance * (1 - natural) * value
    return {move: value / weights for move, value in sums.items()}


@lru_cache(16_384)
def _ranking(rules: Rules, row: Row, up: Card) -> tuple[Move, ...]:
    values = row_values(rules, row, up, lambda cards: _off_the_top(rules, cards, up))
    return tuple(sorted(values, key=values.__getitem__, reverse=True))


@lru_cache(256)
def _house_edge(rules: Rules) -> float:
    gain = 0.0
    for up in UP_CARDS:
        for cards in combinations_with_replacement(UP_CARDS, 2):
            chance, natural = _chances(cards, up, rules)
            best = max(_off_the_top(rules, cards, up).values())
            against_natural = (best if rules.blackjack_always_wins else 0) if is_natural(cards) else -1
            gain += chance * (natural * against_natural + (1 - natural) * best)
    return -gain


@lru_cache(2048)
def _off_the_top(rules: Rules, cards: tuple[Card, ...], up: Card) -> Values:
    return analyse(typed_position(cards, up, first_rules(rules, up))).ev


def _chances(cards: Sequence[Card], up: Card, rules: Rules) -> tuple[float, float]:
    """The chance of this deal, and that a peek ends the round before the hand's first decision."""
    shoe = Counter({rank: rules.decks * (16 if rank == "T" else 4) for rank in UP_CARDS})
    chance = float(len(set(cards)))
    for card in (*cards, up):
        chance *= shoe[card] / shoe.total()
        shoe[card] -= 1
    return chance, first_rules(rules, up).peek * sum(
        shoe[hole] for hole in shoe if is_natural((up, hole))
    ) / shoe.total()
