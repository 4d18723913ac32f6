"""Fair marks: a move is a mistake only against what the learner has set out to learn."""

from collections.abc import Mapping
from typing import Protocol

from ..cards import Card, show_card
from ..events import Move
from ..game.state import State
from ..game.strategy import Row, column_of, row_of
from ..text import show_money
from ..text.names import printable
from ..wire.lessons import Lesson, Mark, Slip, Standard
from .moves import MOVES

STANDARDS: Mapping[Standard, str] = {
    "chart": "the chart",
    "index": "the chart with index plays",
    "exact": "exact play",
}
INSURANCE = "insurance"
VALUES = "Expected value per $1 bet:"
TIE = 1e-9


class Advised(Protocol):
    """A server's `Advice`, or the advisor's own answer."""

    @property
    def best(self) -> Move: ...
    @property
    def ev(self) -> Mapping[Move, float]: ...
    @property
    def reason(self) -> str: ...


def cell_name(row: Row, up: Card) -> str:
    """`hard 16 v 10`, `soft 18 v A` or `pair 8 v 6`. Stored progress goes by these names."""
    return f"{row.name} v {show_card(column_of(up))}"


def situation_of(state: State) -> str:
    assert state.turn
    cards = state.seat(state.turn.seat).hands[state.turn.hand].cards
    return INSURANCE if "insure" in state.turn.moves else cell_name(row_of(cards), state.dealer[0])


def show_situation(cell: str) -> str:
    """`Hard 16 against 10`, or `Pair of 8s against an ace`."""
    hand, _, up = cell.partition(" v ")
    if hand.startswith("pair "):
        hand = f"pair of {hand[5:].replace('A', 'ace')}s"
    return f"{hand.capitalize()} against {up.replace('A', 'an ace')}" if up else hand.capitalize()


def chart_fact(cell: str, move: Move) -> str:
    """The move is part of what is learnt, so other rules share the progress on just the cells where they agree."""
    return f"{cell}: {move}"


def show_values(advice: Advised) -> str:
    """`Stand -0.154, Hit -0.364`, best first."""
    ranked = sorted(advice.ev, key=lambda move: (move != advice.best, -advice.ev[move]))
    return ", ".join(f"{MOVES[move].label} {advice.ev[move]:+z.3f}" for move in ranked)


def show_cost(cents: float) -> str:
    return show_money(round(cents)) if round(cents) else "less than a cent"


def lesson_for(
    state: State, advice: Advised, standard: Standard, chart: Move, index: Move | None = None, system: str = ""
) -> Lesson:
    """The marks for the open turn, given the chart's move and, for that standard, the `index` play in a `system`."""
    assert state.turn
    bet, ev, best = state.seat(state.turn.seat).hands[state.turn.hand].bet, advice.ev, advice.best
    taught = best if standard == "exact" else index or chart
    by_count = standard == "index" and taught != chart
    says = f"{'At this count the index play is' if by_count else 'The chart says'} {MOVES[taught].label}"
    charted, favours = f"The chart says {MOVES[chart].label}", f"this shoe favours {MOVES[best].label}"
    hidden = ev[best] - ev[taught] >= TIE

    def mark(move: Move) -> Mark:
        cost, loss, label = (ev[best] - ev[move]) * bet, ev[taught] - ev[move], MOVES[move].label
        if loss < TIE:
            right = f"{says}, so that was right, though {favours}, by {show_cost(cost)}."
            words = right if move == taught else f"{says}, but in this shoe {label} was no worse."
            return Mark(False, cost, 0, words if hidden else "")
        price = f"that mistake cost {show_cost(loss * bet)} on average."
        if hidden:
            words = f"{says}, not {label}: {price} As it happens, {favours}."
        elif by_count:
            words = f"{says}, not {label}: {price} {printable(advice.reason)}"
        elif move == chart:
            words = f"{charted}, but {favours}: against exact play, {price}"
        else:
            words = f"{MOVES[taught].label} was better than {label}: {price} {printable(advice.reason)}"
        return Mark(True, cost, loss * bet, words, slip(move))

    def slip(move: Move) -> Slip | None:
        """What only the shoe could have told is not drilled."""
        cell, loss = situation_of(state), ev[taught if by_count else chart] - ev[move]
        if by_count:
            return Slip(f"index {system}", cell, round(100 * loss))
        return Slip("strategy", chart_fact(cell, chart), round(100 * loss)) if loss >= TIE else None

    note = ""
    if hidden:
        note = f"{says}; {favours}, by {show_cost((ev[best] - ev[taught]) * bet)}. Neither is a mistake."
    elif ev[best] - ev[chart] >= TIE:
        note = f"{charted}, but {f'at this count the index play is {MOVES[taught].label}' if by_count else favours}."
    return Lesson(taught, {move: mark(move) for move in ev}, note)
