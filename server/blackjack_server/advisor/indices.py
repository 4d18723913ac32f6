"""Index plays: the counts at which a cell of the chart changes its move, for any rules and system.

A count is valued on the mean of the shoes that have it, two thirds of the way to the cut card, and the secant method
finds the count at which two moves tie. The index to play by is the whole number nearest to that tie, because a true
count is rounded down and so stands for every count up to the next.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from blackjack_protocol import Rules
from blackjack_protocol.cards import PIPS, Card
from blackjack_protocol.events import Move
from blackjack_protocol.game.counting import System
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Index, Row, column_of

from .chart import Values, chart_code, of_play, ranking, read_cells, row_values
from .mean_shoe import MeanShoe, mean_shoe
from .position import Position, first_rules
from .values import analyse

_ASKED: tuple[Move, ...] = ("surrender", "split", "double", "stand", "hit")
"""The order in which a player weighs the moves: each against the best of those after it."""
_MOST_STEPS = 8


class _Tie(NamedTuple):
    at: float
    slope: float
    tried: float
    """The nearest count whose values are known."""


def index_move(
    rules: Rules, system: System, cards: Sequence[Card], up: Card, legal: Sequence[Move], count: int
) -> Move:
    """The chart's move with its index plays. `count` is `Count.acting`, with the cards on the table counted."""
    if "insure" in legal and (insurance := insurance_index(rules, system)) and count >= insurance.index:
        return "insure"
    return read_cells(rules, lambda rules, row: cell_at(rules, system, row, up, count), cards, up, legal)


def cell_at(rules: Rules, system: System, row: Row, up: Card, count: int) -> tuple[Move, ...]:
    """What a cell says at this count: its move, and then what to do where that one is not open."""
    return cell_with(
        rules, row, up, _plays(of_play(rules), mean_shoe(rules, system), row, column_of(up)).values(), count
    )


def cell_with(rules: Rules, row: Row, up: Card, known: Iterable[Index], count: int) -> tuple[Move, ...]:
    """`cell_at`, for someone who knows only these of the cell's plays."""
    plays = {min(play.move, play.otherwise, key=_ASKED.index): play for play in known}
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


def overruled_by(rules: Rules, system: System, play: Index) -> Move | None:
    """The surrender or double that comes first on both sides of the index. The play is for where that is not open."""
    if play.row is None:
        return None
    below, above = (cell_at(rules, system, play.row, play.up, count)[0] for count in (play.index - 1, play.index))
    return above if below == above and above not in (play.move, play.otherwise) else None


def insurance_index(rules: Rules, system: System) -> Index | None:
    return _insurance(mean_shoe(rules, system)) if rules.insurance else None


@lru_cache(256)
def _insurance(shoe: MeanShoe) -> Index | None:
    tie = _tie(lambda count: shoe.unseen(["A"], count)[9] / shoe.left - 1 / 3, shoe)
    return Index(None, "A", "insure", "decline", tie.at, 1.5 * tie.slope) if tie else None


@lru_cache(16_384)
def _plays(rules: Rules, shoe: MeanShoe, row: Row, up: Card) -> dict[Move, Index]:
    """For each move of `_ASKED` that the count decides, its play."""

    def hand_values(count: float, cards: tuple[Card, ...]) -> Values:
        unseen = shoe.unseen([*cards, up], count)
        twins = unseen[PIPS[cards[0]] - 1] / (4 if cards[0] == "T" and rules.split_by == "rank" else 1)
        return analyse(Position(first_rules(rules, up), cards, PIPS[up], unseen, twins)).ev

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
            plays[move] = Index(row, up, *((move, other) if tie.slope > 0 else (other, move)), tie.at, abs(tie.slope))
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
            return _Tie(count + step, slope, count) if least <= count + step <= most else None
        before, count = count, min(max(count + step, least), most)
        if count == before or abs(step) > 1.3 * shoe.reach:
            break
    return None
