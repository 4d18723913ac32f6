"""Index plays: the counts at which a cell of the chart changes its move, for any rules and system.

A count stands for the mean of the shoes that have it, and the secant method finds where two moves tie.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from blackjack_protocol import Rules
from blackjack_protocol.cards import PIPS, Card
from blackjack_protocol.events import Move
from blackjack_protocol.game.counting import System
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Index, Row, column_of, read_chart

from .chart import Values, chart_code, of_play, ranking, row_values
from .mean_shoe import MeanShoe, mean_shoe
from .position import Position
from .values import analyse

_ASKED: tuple[Move, ...] = ("surrender", "split", "double", "stand", "hit")
"""The order in which a player weighs the moves: each against the best of those after it."""
_MOST_STEPS = 8


class _Tie(NamedTuple):
    at: float
    rising: bool
    tried: float
    """The nearest count whose values are known."""


def index_move(
    rules: Rules, system: System, cards: Sequence[Card], up: Card, legal: Sequence[Move], count: int
) -> Move:
    """The chart's move with its index plays. `count` is `Count.acting`, with the cards on the table counted."""
    if "insure" in legal and (insurance := insurance_index(rules, system)) and count >= insurance.index:
        return "insure"
    return read_chart(lambda row: cell_at(rules, system, row, up, count), cards, legal)


def cell_at(rules: Rules, system: System, row: Row, up: Card, count: int) -> tuple[Move, ...]:
    """What a cell says at this count: its move, and then what to do where that one is not open."""
    plays = _plays(of_play(rules), mean_shoe(rules, system), row, column_of(up))
    if not plays:
        return CODES[chart_code(rules, row, up)]
    order, moves = ranking(rules, row, up), []
    for place, move in enumerate(_ASKED):
        if play := plays.get(move):
            right = (count >= play.index) == (play.move == move)
        else:
            right = move == next((other for other in order if other in _ASKED[place:]), move)
        if right:
            moves.append(move)
            if move not in ("surrender", "double"):
                break
    return tuple(moves)


def all_indices(rules: Rules, system: System) -> tuple[Index, ...]:
    """Insurance first, and then in the chart's order."""
    insurance = insurance_index(rules, system)
    plays = (play for row in ROWS for up in UP_CARDS for play in indices_of(rules, system, row, up))
    return (insurance, *plays) if insurance else tuple(plays)


def indices_of(rules: Rules, system: System, row: Row, up: Card) -> tuple[Index, ...]:
    """One cell's plays. Those of a pair that is split on both sides of the index are left out."""
    return tuple(
        play
        for move, play in _plays(of_play(rules), mean_shoe(rules, system), row, column_of(up)).items()
        if any(move in cell_at(rules, system, row, up, count) for count in (play.index - 1, play.index))
    )


def insurance_index(rules: Rules, system: System) -> Index | None:
    return _insurance(mean_shoe(rules, system)) if rules.insurance else None


@lru_cache(256)
def _insurance(shoe: MeanShoe) -> Index | None:
    tie = _tie(lambda count: shoe.unseen(["A"], count)[9] / shoe.left - 1 / 3, shoe)
    return Index(None, "A", "insure", "decline", tie.at) if tie else None


@lru_cache(16_384)
def _plays(rules: Rules, shoe: MeanShoe, row: Row, up: Card) -> dict[Move, Index]:
    """For each move of `_ASKED` that the count decides, its play."""

    def hand_values(count: float, cards: tuple[Card, ...]) -> Values:
        unseen = shoe.unseen([*cards, up], count)
        twins = unseen[PIPS[cards[0]] - 1] / (4 if cards[0] == "T" and rules.split_by == "rank" else 1)
        return analyse(Position(rules, cards, PIPS[up], unseen, twins)).ev

    @cache
    def values(count: float) -> Values:
        return row_values(rules, row, up, partial(hand_values, count))

    def lead(move: Move, later: list[Move], count: float) -> float:
        return values(count)[move] - max(values(count)[other] for other in later)

    plays = {}
    asked = [move for move in _ASKED if move in values(shoe.neutral)]
    for place, move in enumerate(asked[:-1], 1):
        if tie := _tie(partial(lead, move, asked[place:]), shoe):
            other = max(asked[place:], key=values(tie.tried).__getitem__)
            plays[move] = Index(row, up, *((move, other) if tie.rising else (other, move)), tie.at)
    return plays


def _tie(lead: Callable[[float], float], shoe: MeanShoe) -> _Tie | None:
    """Where `lead` is 0, if that is within reach."""
    least, most = shoe.neutral - shoe.reach, shoe.neutral + shoe.reach
    before, count = shoe.neutral + shoe.reach / 2, shoe.neutral
    for _ in range(_MOST_STEPS):
        slope = (lead(count) - lead(before)) / (count - before)
        step = -lead(count) / slope if slope else float("inf")
        # Values are so nearly linear in the count that a step this short needs no check.
        if abs(step) < shoe.reach / 20:
            return _Tie(count + step, slope > 0, count) if least <= count + step <= most else None
        before, count = count, min(max(count + step, least), most)
        if count == before or abs(step) > 1.3 * shoe.reach:
            break
    return None
