"""The chart, a cell at a time."""

from collections.abc import Mapping
from random import Random

from blackjack_protocol import Rules
from blackjack_protocol.cards import Card, show_card
from blackjack_protocol.events import Move
from blackjack_protocol.game.moves import INSURANCE_MOVES, legal_moves
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Row
from blackjack_protocol.text import Words, all_of, tr, trc, trn
from blackjack_protocol.view.marks import show_row, values_line
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.wire.drills import Feedback, Grid, Line, Square
from blackjack_protocol.wire.progress import Topic

from ...advisor import advise
from ...advisor.chart import chart_code, chart_move, hits_from, printed_code
from ...advisor.position import first_rules, typed_position
from ..lessons import CELLS, INSURANCE, cell_name, chart_fact
from .drill import Exercise, deals, decision, given_move, on_move, spans
from .spacing import stage_of

_LONGER_HANDS = 0.25


class StrategyDrill:
    topic, spaced, in_order = "strategy", True, False

    def __init__(self, rules: Rules) -> None:
        self._rules, self.title = rules, tr("Basic strategy")

    def weights(self) -> Mapping[str, float]:
        cells = {name: _interest(row) * (2 if up == "T" else 1) for name, (row, up) in CELLS.items()}
        if self._rules.charlie:
            cells |= {chart_fact(name, "hit"): 1 for name, (row, _) in CELLS.items() if row.kind != "pair"}
        return cells | ({INSURANCE: 4} if self._rules.insurance else {})

    def fact_of(self, subject: str) -> str | None:
        cell, _, towards_charlie = subject.partition(": ")
        if towards_charlie:
            return subject if printed_code(self._rules, *CELLS[cell]) not in CODES else None
        return self._fact(cell)

    def _fact(self, cell: str) -> str:
        return chart_fact(cell, "decline" if cell == INSURANCE else CODES[chart_code(self._rules, *CELLS[cell])][0])

    def exercise(self, fact: str, level: int, chance: Random) -> Exercise | None:
        cell, _, move = fact.partition(": ")
        if fact == self._fact(INSURANCE) and self._rules.insurance:
            cards, up = next(deals(chance.choice(ROWS), "A", self._rules, chance, 2))
            return self._exercise(None, cards, up, INSURANCE_MOVES, "decline")
        if cell not in CELLS:
            return None
        row, column = CELLS[cell]
        # Nobody doubles or surrenders three cards, so a cell can hold a second fact that only they bring up.
        sizes = (3, 2) if row == ("hard", 20) or chance.random() < _LONGER_HANDS else (2, 3)
        rules, towards_charlie = first_rules(self._rules, column), hits_from(self._rules, row, column)
        hands = [
            (cards, up, legal, right)
            for size in (*sizes, *filter(None, [towards_charlie]))
            for cards, up in deals(row, column, rules, chance, size)
            if (right := chart_move(rules, cards, up, legal := legal_moves(rules, cards, up=up))) == move
        ]
        # Where it can, it deals a hand on which exact play agrees, so that the figures bear the answer out.
        agreed = (hand for hand in hands if advise(typed_position(hand[0], hand[1], rules)).best == move)
        return self._exercise(row, *next(agreed, hands[0])) if hands else None

    def _exercise(
        self, row: Row | None, cards: tuple[Card, ...], up: Card, legal: tuple[Move, ...], right: Move
    ) -> Exercise:
        def mark(text: str) -> tuple[Feedback, int]:
            rules = first_rules(self._rules, up) if row and len(cards) == 2 else self._rules
            given, verdict = given_move(text, legal), advise(typed_position(cards, up, rules), right, insurance=not row)
            rule = self._rule(row) if row else tr("Without a count, never insure.")
            feedback = on_move(given, right, (rule, verdict.reason, values_line(verdict)))
            return feedback, max(round(100 * (verdict.ev[right] - verdict.ev[given])), 0)

        return Exercise(decision(self._rules, cards, up, legal), mark)

    def _rule(self, row: Row) -> str:
        """`Hard 12: Stand against 4 to 6; otherwise Hit.`"""
        ups: dict[str, list[str]] = {}
        for code, run in spans(lambda up: printed_code(self._rules, row, up)):
            ups.setdefault(code, []).extend(run)
        usual, hand = "H" if "H" in ups else "S" if "S" in ups else list(ups)[-1], show_row(row)
        del ups[usual]
        if not ups:
            return tr("{hand}: always {move}.", hand=hand, move=_does(usual))
        cases = trc("between the changes to the rules", "; ").join(
            tr("{move} against {cards}", move=_does(code), cards=all_of(ups[code])) for code in ups
        )
        return tr("{hand}: {cases}; otherwise {move}.", hand=hand, cases=cases, move=_does(usual))

    def grids(self, topic: Topic) -> tuple[Grid, ...]:
        def square(row: Row, up: Card) -> Square:
            return Square(printed_code(self._rules, row, up), stage_of(topic, self._fact(cell_name(row, up))))

        lines = {row: Line(row.label, tuple(square(row, up) for up in UP_CARDS)) for row in ROWS}
        kinds = {"hard": trc("hands", "Hard"), "soft": trc("hands", "Soft"), "pair": trc("hands", "Pair")}
        heads = tuple(map(show_card, UP_CARDS))
        return tuple(Grid(kinds[kind], heads, tuple(lines[row] for row in ROWS if row.kind == kind)) for kind in kinds)


def _interest(row: Row) -> float:
    """Totals that nobody gets wrong come last."""
    obvious = not 8 <= row.number <= 17 if row.kind == "hard" else row in (("soft", 20), ("pair", 10))
    return 0.05 if obvious else 2 if row.kind == "hard" else 1


def _does(code: str) -> Words:
    if code not in CODES:
        terms = {"move": _does(code[:-1]), "hit": MOVES["hit"].label}
        return trn("{move} ({hit} from {count} card)", "{move} ({hit} from {count} cards)", int(code[-1]), **terms)
    move, instead = MOVES[CODES[code][0]].label, MOVES[CODES[code][-1]].label
    return tr("{move} (or else {instead})", move=move, instead=instead) if code in ("Ds", "Rs", "Rp") else move
