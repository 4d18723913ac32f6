"""Index plays: the cells of the chart that the count changes, asked on both sides of the index."""

from collections.abc import Mapping
from random import Random

from blackjack_protocol import Rules
from blackjack_protocol.game.counting import System, show_count
from blackjack_protocol.game.moves import INSURANCE_MOVES, legal_moves
from blackjack_protocol.game.strategy import ROWS, Index, Row
from blackjack_protocol.view.marks import INSURANCE, show_situation
from blackjack_protocol.wire.drills import Grid, Line, Square
from blackjack_protocol.wire.progress import Topic

from ...advisor.indices import index_move, indices_of, insurance_index
from ...advisor.mean_shoe import mean_shoe
from .drill import CELLS, Exercise, Marked, deals, decision, given_move, on_move

_ROWS = {Row("hard", points): 1.0 for points in range(8, 17)} | {Row("pair", 10): 1, Row("soft", 19): 0.3}
"""Where the count gains most, and by how much each is preferred. Other rows come up only after a mistake at a table."""
_WITHIN = 0.55
"""A play is taught if its index is within this share of the farthest that is derived: about 5 in Hi-Lo."""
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
        cells = {name: _ROWS[row] * (4 if up == "T" else 1) for name, (row, up) in CELLS.items() if row in _ROWS}
        return {INSURANCE: 20} | cells

    def fact_of(self, subject: str) -> str | None:
        shoe = mean_shoe(self._rules, self._system)
        met = any(abs(play.tie - shoe.neutral) <= _WITHIN * shoe.reach for play in self._plays(subject))
        return subject if met else None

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
        taught = self.weights()
        rows = tuple(
            Line(show_situation(cell), (Square(_brief(plays), topic.stage(cell)),))
            for cell in (INSURANCE, *CELLS)
            if (cell in topic.facts or (cell in taught and self.fact_of(cell))) and (plays := self._plays(cell))
        )
        return (Grid("Hand", (f"From this {self._count} up",), rows),)


def _brief(plays: tuple[Index, ...]) -> str:
    alike = len({play.move for play in plays}) < len(plays)
    return ", ".join(f"{play.move}{f' over {play.otherwise}' * alike} at {show_count(play.index)}" for play in plays)
