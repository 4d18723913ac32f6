"""The chart, a cell at a time."""

from collections.abc import Mapping
from itertools import groupby
from random import Random

from blackjack_protocol import Rules
from blackjack_protocol.cards import Card, show_card
from blackjack_protocol.events import Move
from blackjack_protocol.game.moves import INSURANCE_MOVES, legal_moves
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Row
from blackjack_protocol.view.marks import INSURANCE, VALUES, cell_name, chart_fact, show_situation, show_values
from blackjack_protocol.wire.drills import Grid, Line, Square
from blackjack_protocol.wire.progress import Topic

from ...advisor import advise
from ...advisor.advice import reason_for
from ...advisor.chart import chart_code, chart_move
from ...advisor.spot import typed_spot
from .drill import CELLS, Exercise, Marked, deals, decision, given_move, on_move

_LONGER_HANDS = 0.25


class StrategyDrill:
    topic, title, spaced = "strategy", "Basic strategy", True

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def weights(self) -> Mapping[str, float]:
        cells = {name: _interest(row) * (2 if up == "T" else 1) for name, (row, up) in CELLS.items()}
        return cells | ({INSURANCE: 4} if self._rules.insurance else {})

    def fact_of(self, subject: str) -> str:
        return chart_fact(subject, "decline" if subject == INSURANCE else CODES[self._code(*CELLS[subject])][0])

    def exercise(self, fact: str, level: int, chance: Random) -> Exercise | None:
        cell, _, move = fact.partition(": ")
        if fact == self.fact_of(INSURANCE) and self._rules.insurance:
            cards, up = next(deals(chance.choice(ROWS), "A", self._rules, chance, 2))
            return self._exercise(None, cards, up, INSURANCE_MOVES, "decline")
        if cell not in CELLS:
            return None
        row, column = CELLS[cell]
        # Nobody doubles or surrenders three cards, so a cell can hold a second fact that only they bring up.
        sizes = (3, 2) if row == ("hard", 20) or chance.random() < _LONGER_HANDS else (2, 3)
        hands = [
            (cards, up, legal, right)
            for size in sizes
            for cards, up in deals(row, column, self._rules, chance, size)
            if (right := chart_move(self._rules, cards, up, legal := legal_moves(self._rules, cards))) == move
        ]
        # Where it can, it deals a hand on which exact play agrees, so that the figures bear the answer out.
        agreed = (hand for hand in hands if advise(typed_spot(hand[0], hand[1], self._rules)).best == move)
        return self._exercise(row, *next(agreed, hands[0])) if hands else None

    def _exercise(
        self, row: Row | None, cards: tuple[Card, ...], up: Card, legal: tuple[Move, ...], right: Move
    ) -> Exercise:
        def mark(text: str) -> Marked:
            given, spot = given_move(text, legal), typed_spot(cards, up, self._rules)
            verdict = advise(spot, insurance=row is None)
            rule = self._rule(row) if row else "Without a count, never insure."
            values = f"{VALUES} {show_values(verdict)}"
            feedback = on_move(given, right, lambda: (rule, reason_for(spot, right), values))
            return Marked(feedback, max(round(100 * (verdict.ev[right] - verdict.ev[given])), 0))

        return Exercise(decision(cards, up, legal, "" if row else "Insurance is offered."), mark)

    def _rule(self, row: Row) -> str:
        """`Hard 12: stand against 4 to 6; otherwise hit.`"""
        spans: dict[str, list[str]] = {}
        for code, run in groupby(UP_CARDS, lambda up: self._code(row, up)):
            ups = [show_card(up) for up in run]
            spans.setdefault(code, []).extend([f"{ups[0]} to {ups[-1]}"] if len(ups) > 2 else ups)
        usual = "H" if "H" in spans else "S" if "S" in spans else list(spans)[-1]
        parts = [f"{_does(code)} against {_listed(ups)}" for code, ups in spans.items() if code != usual]
        last = f"{'otherwise' if parts else 'always'} {_does(usual)}"
        return f"{show_situation(row.name)}: {'; '.join([*parts, last])}."

    def _code(self, row: Row, up: Card) -> str:
        return chart_code(self._rules, row, up)

    def grids(self, topic: Topic) -> tuple[Grid, ...]:
        def squares(row: Row) -> tuple[Square, ...]:
            return tuple(Square(self._code(row, up), topic.stage(self.fact_of(cell_name(row, up)))) for up in UP_CARDS)

        heads = tuple(map(show_card, UP_CARDS))
        return tuple(
            Grid(kind.capitalize(), heads, tuple(Line(row.label, squares(row)) for row in ROWS if row.kind == kind))
            for kind in ("hard", "soft", "pair")
        )


def _interest(row: Row) -> float:
    """Totals that nobody gets wrong come last."""
    obvious = not 8 <= row.number <= 17 if row.kind == "hard" else row in (("soft", 20), ("pair", 10))
    return 0.05 if obvious else 2 if row.kind == "hard" else 1


def _does(code: str) -> str:
    move, *instead = CODES[code]
    return move + (f" (or else {instead[0]})" if instead and instead[0] != "hit" else "")


def _listed(words: list[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last
