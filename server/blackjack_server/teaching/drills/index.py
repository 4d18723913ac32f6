"""Index plays: the cells of the chart that the count changes, asked on both sides of the index."""

from collections.abc import Mapping
from random import Random

from blackjack_protocol import Rules
from blackjack_protocol.game.counting import System, show_count
from blackjack_protocol.game.moves import INSURANCE_MOVES, legal_moves
from blackjack_protocol.game.strategy import ROWS, Index, Row
from blackjack_protocol.text import Words, lazy_tr, listed, tr
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.wire.drills import Grid, Line, Square
from blackjack_protocol.wire.progress import Topic

from ...advisor.indices import index_move, indices_of, insurance_index
from ...advisor.mean_shoe import mean_shoe
from ..lessons import CELLS, INSURANCE, show_situation
from .drill import Exercise, deals, decision, given_move, on_move
from .spacing import stage_of

_ROWS = {Row("hard", points): 1.0 for points in range(8, 17)} | {Row("pair", 10): 1, Row("soft", 19): 0.3}
"""Where the count gains most, and by how much each is preferred. Other rows come up only after a mistake at a table."""
_WITHIN = 0.55
"""A play is taught if its index is within this share of the farthest that is derived: about 5 in Hi-Lo."""
_BECAUSE = {
    "stand": lazy_tr("The higher the count, the more often a card busts you, and the dealer too."),
    "double": lazy_tr("The higher the count, the likelier that your one card is a ten."),
    "split": lazy_tr("The higher the count, the likelier that each half draws a ten."),
    "surrender": lazy_tr("The higher the count, the likelier that you bust and that the dealer has a strong hand."),
    "insure": lazy_tr("The higher the count, the likelier that the hole card is a ten; insurance needs one in three."),
}


class IndexDrill:
    spaced = True

    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._system = rules, system
        self.topic, self.title = f"index {system.name}", tr("Index plays, {system}", system=system.title)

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
        because = [str(_BECAUSE[play.move])] if play.move in _BECAUSE else []
        reasons = [self._rule(fact, one) for one in plays] + because
        setting = tr("The running count is {number}.", number=show_count(count))
        if self._system.balanced:
            setting = tr("The true count is {number}.", number=show_count(count))
        question = decision(cards, up, legal, setting)
        return Exercise(question, lambda text: (on_move(given_move(text, legal), right, reasons), 0))

    def _rule(self, cell: str, play: Index) -> str:
        words = _terms(play) | {"hand": show_situation(cell)}
        if self._system.balanced:
            return tr("{hand}: {move} at a true count of {index} or more; below that, {otherwise}.", **words)
        return tr("{hand}: {move} at a running count of {index} or more; below that, {otherwise}.", **words)

    def grids(self, topic: Topic) -> tuple[Grid, ...]:
        taught = self.weights()
        rows = tuple(
            Line(show_situation(cell), (Square(_brief(plays), stage_of(topic, cell)),))
            for cell in (INSURANCE, *CELLS)
            if (cell in topic.facts or (cell in taught and self.fact_of(cell))) and (plays := self._plays(cell))
        )
        head = tr("From this true count up") if self._system.balanced else tr("From this running count up")
        return (Grid(tr("Hand"), (head,), rows),)


def _terms(play: Index) -> dict[str, Words]:
    return {"move": MOVES[play.move].label, "otherwise": MOVES[play.otherwise].label, "index": show_count(play.index)}


def _brief(plays: tuple[Index, ...]) -> str:
    if len({play.move for play in plays}) < len(plays):
        return listed(tr("{move} over {otherwise} at {index}", **_terms(play)) for play in plays)
    return listed(tr("{move} at {index}", **_terms(play)) for play in plays)
