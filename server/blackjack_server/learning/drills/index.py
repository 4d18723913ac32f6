"""Index plays: the cells of the chart that the count changes, asked on both sides of the index."""

from collections.abc import Mapping
from random import Random

from blackjack_protocol import Rules
from blackjack_protocol.counting import System, show_count
from blackjack_protocol.learning.drills import Grid, Line, Square
from blackjack_protocol.learning.marks import INSURANCE, show_situation
from blackjack_protocol.learning.progress import Topic
from blackjack_protocol.moves import INSURANCE_MOVES, legal_moves
from blackjack_protocol.strategy import ROWS, Index, Row

from ...advisor.indices import index_move, indices_of, insurance_index
from .drill import CELLS, Exercise, Marked, deals, decision, given_move, on_move

_BECAUSE = {
    "stand": "The higher the count, the more often a card busts you, and the dealer too.",
    "double": "The higher the count, the likelier that your one card is a ten.",
    "split": "The higher the count, the likelier that each half draws a ten.",
    "surrender": "The higher the count, the likelier that a card busts you and that the dealer has a strong hand.",
    "insure": "The higher the count, the likelier that the hole card is a ten; insurance needs one in three.",
}


class IndexDrill:
    spaced = True

    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._system = rules, system
        self.topic, self.title = f"index {system.name}", f"Index plays, {system.title}"
        self._count = "true count" if system.balanced else "running count"

    def weights(self) -> Mapping[str, float]:
        cells = {name: _interest(row) * (4 if up == "T" else 1) for name, (row, up) in CELLS.items()}
        return cells | {INSURANCE: 20}

    def fact_of(self, subject: str) -> str | None:
        return subject if self._plays(subject) else None

    def _plays(self, cell: str) -> tuple[Index, ...]:
        if cell == INSURANCE:
            return tuple(filter(None, [insurance_index(self._rules, self._system)]))
        return indices_of(self._rules, self._system, *CELLS[cell]) if cell in CELLS else ()

    def exercise(self, fact: str, level: int, chance: Random) -> Exercise | None:
        if not (plays := self._plays(fact)):
            return None
        play, rules = chance.choice(plays), self._rules
        count = play.index + chance.choice((-3, -2, -1, -1, -1, 0, 0, 0, 1, 2))
        # Where a surrender would hide the choice between hit and stand, the hand has three cards.
        row, moves = play.row or chance.choice(ROWS), (play.move, play.otherwise)
        hands = [
            (cards, up, legal, index_move(rules, self._system, cards, up, legal, count))
            for size in (2, 3)
            for cards, up in deals(row, play.up, rules, chance, size)
            for legal in [legal_moves(rules, cards) if play.row else INSURANCE_MOVES]
        ]
        cards, up, legal, right = next((hand for hand in hands if hand[3] in moves), hands[0])

        def reasons() -> list[str]:
            because = [_BECAUSE[play.move]] if play.move in _BECAUSE else []
            return [f"{show_situation(fact)}: {self._rule(one)}." for one in plays] + because

        def mark(text: str) -> Marked:
            return Marked(on_move(given_move(text, legal), right, reasons))

        setting = f"The {self._count} is {show_count(count)}.{'' if play.row else ' Insurance is offered.'}"
        return Exercise(decision(cards, up, legal, setting), mark)

    def _rule(self, play: Index) -> str:
        return f"{play.move} at a {self._count} of {show_count(play.index)} or more; below that, {play.otherwise}"

    def grids(self, topic: Topic) -> tuple[Grid, ...]:
        rows = tuple(
            Line(show_situation(cell), (Square(", ".join(map(_brief, plays)), topic.stage(cell)),))
            for cell in (INSURANCE, *CELLS)
            if (plays := self._plays(cell))
        )
        return (Grid("Hand", (f"From this {self._count} up",), rows),)


def _brief(play: Index) -> str:
    return f"{play.move} at {show_count(play.index)}"


def _interest(row: Row) -> float:
    """Nearly all that the count gains is on the middling hard totals."""
    return 1 if (row.kind == "hard" and 9 <= row.number <= 16) or row == ("pair", 10) else 0.03
