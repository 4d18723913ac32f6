"""Basic strategy and the house edge off the top of the shoe, computed from the rules, a cell at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from msgspec.structs import replace

from blackjack_protocol import Rules
from blackjack_protocol.cards import Card, is_natural
from blackjack_protocol.events import Move
from blackjack_protocol.game.strategy import CODES, UP_CARDS, Row, column_of, hands_of, read_chart

from .position import typed_position
from .values import analyse

Values = dict[Move, float]

_CODE_OF = {moves: code for code, moves in CODES.items()}
_NO_BEARING = (
    *("seats", "penetration", "dealer_always_plays", "insurance", "advice"),
    *("starting_funds", "min_bet", "max_bet", "bet_choices", "turn_seconds", "bet_seconds", "idle_seconds"),
)


def chart_move(rules: Rules, cards: Sequence[Card], up: Card, legal: Sequence[Move]) -> Move:
    """What someone who reads the printed chart does."""
    return read_chart(lambda row: CODES[chart_code(rules, row, up)], cards, legal)


def chart_code(rules: Rules, row: Row, up: Card) -> str:
    """A double or a surrender is not always open, so its code names what to do instead."""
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
    return analyse(typed_position(cards, up, rules)).ev


def _chances(cards: Sequence[Card], up: Card, rules: Rules) -> tuple[float, float]:
    """The chance of this deal, and that a peek then ends the round."""
    shoe = Counter({rank: rules.decks * (16 if rank == "T" else 4) for rank in UP_CARDS})
    chance = float(len(set(cards)))
    for card in (*cards, up):
        chance *= shoe[card] / shoe.total()
        shoe[card] -= 1
    return chance, rules.peek * sum(shoe[hole] for hole in shoe if is_natural((up, hole))) / shoe.total()
