"""How the simulated player plays, and in what company, as plain data that both engines read."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from blackjack_protocol import Rules, State
from blackjack_protocol.cards import Card
from blackjack_protocol.events import Move
from blackjack_protocol.game.counting import System
from blackjack_protocol.game.moves import dealer_draws, surrenders_early
from blackjack_protocol.game.strategy import (
    CODES,
    ROWS,
    UP_CARDS,
    Cells,
    Index,
    Row,
    column_of,
    hands_of,
    read_chart,
    row_by_total,
)
from blackjack_protocol.rules import SideBet

from .ramp import MOST_COUNT, ONE_SPOT, Steps

_EVERY_CELL = [(row, up) for row in ROWS for up in UP_CARDS]
_HIT_OR_STAND: tuple[tuple[Move, Move], ...] = (("hit", "stand"), ("stand", "hit"))


class Strategy(StrEnum):
    BASIC = "basic"
    COUNT = "count"
    EXACT = "exact"
    DEALER = "dealer"


class Engine(StrEnum):
    FAST = "fast"
    GAME = "game"


class Chart(NamedTuple):
    cells: Cells
    hits_from: Mapping[tuple[Row, Card], int | None] = {}
    """With how many cards a total is hit for the sake of a Charlie."""
    changes: Mapping[tuple[Row, Card], Sequence[tuple[int, tuple[Move, ...]]]] = {}
    """What a cell says instead from each of some counts upwards, the highest first."""
    insure_from: int | None = None
    early_only: str = ""
    """The up cards against which a cell's surrender is the one before the peek, and no other."""

    def move(self, cards: Sequence[Card], up: Card, legal: Sequence[Move], count: int) -> Move:
        up = column_of(up)
        if "insure" in legal and self.insure_from is not None and count >= self.insure_from:
            return "insure"
        if len(cards) > 2 and (fewest := self.hits_from.get((row_by_total(cards), up))) and len(cards) >= fewest:
            return "hit"
        if up in self.early_only and "decline" not in legal:
            legal = [move for move in legal if move != "surrender"]
        return read_chart(lambda row: self._cell(row, up, count), cards, legal)

    def _cell(self, row: Row, up: Card, count: int) -> tuple[Move, ...]:
        for start, moves in self.changes.get((row, up), ()):
            if count >= start:
                return moves
        return self.cells[row, up]


class Plan(NamedTuple):
    chart: Chart | None
    """None follows the advisor, which only the real game can ask."""
    system: System | None = None
    """The count that is kept, if any."""
    spots: Steps = ONE_SPOT
    side_bets: tuple[SideBet, ...] = ()
    others: int = 0
    """The players who sit before this one. Each has one spot, and plays by `their_chart`."""
    their_chart: Chart | None = None


def make_chart(rules: Rules, strategy: Strategy, plays: Sequence[Index] = (), own: Chart | None = None) -> Chart | None:
    """A chart of one's `own` stands in for the computed one. `plays` are the index plays that the player knows."""
    from ...advisor.chart import chart_code, hits_from
    from ...advisor.indices import cell_with

    if strategy == Strategy.EXACT:
        return None
    if strategy == Strategy.DEALER:
        return Chart({(row, up): (_as_a_dealer(rules, row),) for row, up in _EVERY_CELL})
    cells = dict(own.cells) if own else {cell: CODES[chart_code(rules, *cell)] for cell in _EVERY_CELL}
    known, changes = defaultdict[tuple[Row, Card], list[Index]](list), {}
    for play in plays:
        if play.row:
            known[play.row, play.up].append(play)
    for cell, its_plays in known.items():
        starts = sorted((play.index for play in its_plays), reverse=True)
        its_plays[:0] = _implied(its_plays)
        cells[cell] = cell_with(rules, *cell, its_plays, starts[-1] - 1)
        changes[cell] = [(start, cell_with(rules, *cell, its_plays, start)) for start in starts]
    return Chart(
        cells,
        own.hits_from if own else {cell: hits_from(rules, *cell) for cell in _EVERY_CELL},
        changes,
        next((play.index for play in plays if play.row is None), None),
        "".join(up for up in UP_CARDS if rules.peek and surrenders_early(rules, up)),
    )


def _implied(plays: list[Index]) -> list[Index]:
    """A play that splits a pair or else hits it says that the pair never stands, unless another play says so."""
    return [
        Index(play.row, play.up, move, other, -10 * MOST_COUNT)
        for play in plays
        for move, other in _HIT_OR_STAND
        if {play.move, play.otherwise} == {"split", move}
    ]


def _as_a_dealer(rules: Rules, row: Row) -> Move:
    dealer = Rules(dealer_hits_soft_17=rules.dealer_hits_soft_17, dealer_always_plays=True)
    return "hit" if dealer_draws(State(dealer, dealer=hands_of(row)[0])) else "stand"
