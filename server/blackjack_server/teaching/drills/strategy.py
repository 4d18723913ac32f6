"""The chart, a cell at a time."""

from collections.abc import Mapping
from random import Random

from blackjack_protocol import Rules
from blackjack_protocol.cards import Card, show_card
from blackjack_protocol.events import Move
from blackjack_protocol.game.moves import INSURANCE_MOVES, legal_moves
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Row
from blackjack_protocol.text import Words, all_of, tr, trc
from blackjack_protocol.view.marks import show_row, values_line
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.wire.drills import Feedback, Grid, Line, Square
from blackjack_protocol.wire.progress import Topic

from ...advisor import advise
from ...advisor.advice import reason_for
from ...advisor.chart import chart_code, chart_move
from ...advisor.position import typed_position
from ..lessons import CELLS, INSURANCE, cell_name, chart_fact
from .drill import Exercise, deals, decision, given_move, on_move, spans
from .spacing import stage_of

_LONGER_HANDS = 0.25


class StrategyDrill:
    topic, spaced = "strategy", True

    def __init__(self, rules: Rules) -> None:
        self._rules, self.title = rules, tr("Basic strategy")

    def weights(self) -> Mapping[str, float]:
        cells = {name: _interest(row) * (2 if up == "T" else 1) for name, (row, up) in CELLS.items()}
        return cells | ({INSURANCE: 4} if self._rules.insurance else {})

    def fact_of(self, subject: str) -> str:
        move = "decline" if subject == INSURANCE else CODES[chart_code(self._rules, *CELLS[subject])][0]
        return chart_fact(subject, move)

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
        agreed = (hand for hand in hands if advise(typed_position(hand[0], hand[1], self._rules)).best == move)
        return self._exercise(row, *next(agreed, hands[0])) if hands else None

    def _exercise(
        self, row: Row | None, cards: tuple[Card, ...], up: Card, legal: tuple[Move, ...], right: Move
    ) -> Exercise:
        def mark(text: str) -> tuple[Feedback, int]:
            given, position = given_move(text, legal), typed_position(cards, up, self._rules)
            verdict = advise(position, insurance=row is None)
            rule = self._rule(row) if row else tr("Without a count, never insure.")
            feedback = on_move(given, right, (rule, reason_for(position, right), values_line(verdict)))
            return feedback, max(round(100 * (verdict.ev[right] - verdict.ev[given])), 0)

        return Exercise(decision(cards, up, legal), mark)

    def _rule(self, row: Row) -> str:
        """`Hard 12: Stand against 4 to 6; otherwise Hit.`"""
        ups: dict[str, list[str]] = {}
        for code, run in spans(lambda up: chart_code(self._rules, row, up)):
            ups.setdefault(code, []).extend(run)
        usual, hand = "H" if "H" in ups else "S" if "S" in ups else list(ups)[-1], show_row(row)
        del ups[usual]
        if not ups:
            return tr("{hand}: always {move}.", hand=hand, move=_does(usual))
        cases = "; ".join(tr("{move} against {cards}", move=_does(code), cards=all_of(ups[code])) for code in ups)
        return tr("{hand}: {cases}; otherwise {move}.", hand=hand, cases=cases, move=_does(usual))

    def grids(self, topic: Topic) -> tuple[Grid, ...]:
        def square(row: Row, up: Card) -> Square:
            return Square(chart_code(self._rules, row, up), stage_of(topic, self.fact_of(cell_name(row, up))))

        lines = {row: Line(row.label, tuple(square(row, up) for up in UP_CARDS)) for row in ROWS}
        kinds = {"hard": trc("hands", "Hard"), "soft": trc("hands", "Soft"), "pair": trc("hands", "Pair")}
        heads = tuple(map(show_card, UP_CARDS))
        return tuple(Grid(kinds[kind], heads, tuple(lines[row] for row in ROWS if row.kind == kind)) for kind in kinds)


def _interest(row: Row) -> float:
    """Totals that nobody gets wrong come last."""
    obvious = not 8 <= row.number <= 17 if row.kind == "hard" else row in (("soft", 20), ("pair", 10))
    return 0.05 if obvious else 2 if row.kind == "hard" else 1


def _does(code: str) -> Words:
    move, instead = MOVES[CODES[code][0]].label, MOVES[CODES[code][-1]].label
    return tr("{move} (or else {instead})", move=move, instead=instead) if code in ("Ds", "Rs", "Rp") else move
