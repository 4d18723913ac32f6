"""How the simulated player plays, as plain data that both engines read."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from blackjack_protocol import Rules, State
from blackjack_protocol.cards import Card
from blackjack_protocol.events import Move
from blackjack_protocol.game.counting import System
from blackjack_protocol.game.moves import dealer_draws
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Cells, Row, column_of, hands_of, read_chart

_EVERY_CELL = [(row, up) for row in ROWS for up in UP_CARDS]


class Strategy(StrEnum):
    BASIC = "basic"
    COUNT = "count"
    EXACT = "exact"
    DEALER = "dealer"


class Engine(StrEnum):
    FAST = "fast"
    GAME = "game"


class Plan(NamedTuple):
    cells: Cells | None
    """None follows the advisor, which only the real game can ask."""
    system: System | None = None
    """The count that is kept, if any."""
    changes: Mapping[tuple[Row, Card], Sequence[tuple[int, tuple[Move, ...]]]] = {}
    """What a cell says instead from each of some counts upwards, the highest first."""
    insure_from: int | None = None

    def move(self, cards: Sequence[Card], up: Card, legal: Sequence[Move], count: int) -> Move:
        if "insure" in legal and self.insure_from is not None and count >= self.insure_from:
            return "insure"
        return read_chart(lambda row: self._cell(row, column_of(up), count), cards, legal)

    def _cell(self, row: Row, up: Card, count: int) -> tuple[Move, ...]:
        assert self.cells
        for start, moves in self.changes.get((row, up), ()):
            if count >= start:
                return moves
        return self.cells[row, up]


def make_plan(
    rules: Rules, strategy: Strategy, engine: Engine, system: System | None = None, own: Cells | None = None
) -> Plan:
    """A chart of one's `own` stands in for the computed one, and has no index plays but insurance."""
    from ...advisor.chart import chart_code, ranking

    match strategy:
        case Strategy.EXACT:
            return Plan(None, system)
        case Strategy.DEALER:
            return Plan({(row, up): (_as_a_dealer(rules, row),) for row, up in _EVERY_CELL}, system)
        case Strategy.COUNT:
            assert system
            return _counting(rules, system, own)
        case Strategy.BASIC if engine == Engine.GAME and not own:
            # As released, so that a seed keeps its result: a pair that cannot split is not read by its total.
            return Plan({cell: ranking(rules, *cell) for cell in _EVERY_CELL}, system)
        case Strategy.BASIC:
            return Plan(own or {cell: CODES[chart_code(rules, *cell)] for cell in _EVERY_CELL}, system)


def _as_a_dealer(rules: Rules, row: Row) -> Move:
    dealer = Rules(dealer_hits_soft_17=rules.dealer_hits_soft_17, dealer_always_plays=True)
    return "hit" if dealer_draws(State(dealer, dealer=hands_of(row)[0])) else "stand"


def _counting(rules: Rules, system: System, own: Cells | None) -> Plan:
    from ...advisor.indices import cell_at, indices_of, insurance_index

    insurance = insurance_index(rules, system)
    insure_from = insurance.index if insurance else None
    if own:
        return Plan(own, system, {}, insure_from)
    cells, changes = {}, {}
    for cell in _EVERY_CELL:
        starts = sorted((play.index for play in indices_of(rules, system, *cell)), reverse=True)
        cells[cell] = cell_at(rules, system, *cell, min(starts, default=0) - 1)
        if starts:
            changes[cell] = [(start, cell_at(rules, system, *cell, start)) for start in starts]
    return Plan(cells, system, changes, insure_from)
