"""Index plays: the cells of the chart that the count changes, asked on both sides of the index."""

from collections.abc import Mapping
from random import Random

from blackjack_protocol import Rules
from blackjack_protocol.game.counting import System, show_count
from blackjack_protocol.game.moves import INSURANCE_MOVES, legal_moves
from blackjack_protocol.game.strategy import ROWS, Index
from blackjack_protocol.text import Words, lazy_tr, listed, sentences, tr
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.wire.drills import Grid, Line, Square
from blackjack_protocol.wire.progress import Topic

from ...advisor.chart import hits_from
from ...advisor.indices import index_move, indices_of, insurance_index, overruled_by
from ...advisor.position import first_rules
from ...advisor.worth import taught_indices
from ..lessons import CELLS, INSURANCE, cell_name, show_situation
from .drill import Exercise, deals, decision, given_move, on_move
from .spacing import stage_of

_BECAUSE = {
    "stand": lazy_tr("The higher the count, the more often a card busts you, and the dealer too."),
    "double": lazy_tr("The higher the count, the likelier that your one card is a ten."),
    "split": lazy_tr("The higher the count, the likelier that each half draws a ten."),
    "surrender": lazy_tr("The higher the count, the likelier that you bust and that the dealer has a strong hand."),
    "insure": lazy_tr("The higher the count, the likelier that the hole card is a ten; insurance needs one in three."),
}
_ONLY_WHEN = {
    "surrender": lazy_tr("That is for when you cannot surrender."),
    "double": lazy_tr("That is for when you cannot double."),
}


class IndexDrill:
    spaced = in_order = True

    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._system = rules, system
        self.topic, self.title = f"index {system.name}", tr("Index plays, {system}", system=system.title)

    def weights(self) -> Mapping[str, float]:
        """The most valuable first. Any other cell comes up only after a mistake at a table."""
        plays = taught_indices(self._rules, self._system)
        return {cell_name(play.row, play.up) if play.row else INSURANCE: 1 for play in plays}

    def fact_of(self, subject: str) -> str:
        return subject

    def _plays(self, cell: str) -> tuple[Index, ...]:
        if cell == INSURANCE:
            return tuple(filter(None, [insurance_index(self._rules, self._system)]))
        return indices_of(self._rules, self._system, *CELLS[cell]) if cell in CELLS else ()

    def exercise(self, fact: str, level: int, chance: Random) -> Exercise | None:
        if not (plays := self._plays(fact)):
            return None
        play = chance.choice(plays)
        rules = first_rules(self._rules, play.up)
        count = play.index + chance.choice((-3, -2, -1, -1, -1, 0, 0, 0, 1, 2))
        # Where a surrender would hide the choice between hit and stand, the hand has three cards.
        row, moves = play.row or chance.choice(ROWS), (play.move, play.otherwise)
        hands = [
            (cards, up, legal, index_move(rules, self._system, cards, up, legal, count))
            for size in (2, 3)
            for cards, up in deals(row, play.up, rules, chance, size)
            for legal in [legal_moves(rules, cards, up=up) if play.row else INSURANCE_MOVES]
        ]
        # Near a Charlie, three cards are hit whatever the count, which would teach nothing of this play.
        hands = [hand for hand in hands if len(hand[0]) != hits_from(rules, row, play.up)]
        cards, up, legal, right = next((hand for hand in hands if hand[3] in moves), hands[0])
        because = [str(_BECAUSE[play.move])] if play.move in _BECAUSE else []
        reasons = [self._rule(fact, one) for one in plays] + because
        setting = tr("The running count is {number}.", number=show_count(count))
        if self._system.balanced:
            setting = tr("The true count is {number}.", number=show_count(count))
        question = decision(rules, cards, up, legal, setting)
        return Exercise(question, lambda text: (on_move(given_move(text, legal), right, reasons), 0))

    def _rule(self, cell: str, play: Index) -> str:
        words = _terms(play) | {"hand": show_situation(cell)}
        rule = tr("{hand}: {move} at a running count of {index} or more; below that, {otherwise}.", **words)
        if self._system.balanced:
            rule = tr("{hand}: {move} at a true count of {index} or more; below that, {otherwise}.", **words)
        return sentences(rule, self._when(play))

    def _when(self, play: Index) -> Words | None:
        first = overruled_by(self._rules, self._system, play)
        return first and _ONLY_WHEN.get(first)

    def _brief(self, plays: tuple[Index, ...]) -> str:
        firsts = {play: overruled_by(self._rules, self._system, play) for play in plays}

        def brief(play: Index) -> str:
            if first := firsts[play]:
                # Translators: short for "where {first} is not allowed".
                return tr("{move} at {index} (no {first})", first=MOVES[first].label, **_terms(play))
            if sum(one.move == play.move and not firsts[one] for one in plays) > 1:
                return tr("{move} over {otherwise} at {index}", **_terms(play))
            return tr("{move} at {index}", **_terms(play))

        return listed(map(brief, plays))

    def grids(self, topic: Topic) -> tuple[Grid, ...]:
        rows = tuple(
            Line(show_situation(cell), (Square(self._brief(plays), stage_of(topic, cell)),))
            for cell in dict.fromkeys((*self.weights(), *topic.facts))
            if (plays := self._plays(cell))
        )
        head = tr("From this true count up") if self._system.balanced else tr("From this running count up")
        return (Grid(tr("Hand"), (head,), rows),)


def _terms(play: Index) -> dict[str, Words]:
    return {"move": MOVES[play.move].label, "otherwise": MOVES[play.otherwise].label, "index": show_count(play.index)}
