"""The words of advice, what a move costs, and the totals of a player's marks."""

from collections.abc import Mapping
from typing import NamedTuple

from ..events import Move
from ..game.strategy import Row
from ..text import Lazy, lazy_tr, listed, show_money, show_number, tr
from ..wire.lessons import Mark, Standard
from ..wire.replies import Advice
from .moves import words_for

STANDARDS: Mapping[Standard, Lazy] = {
    "chart": lazy_tr("the chart"),
    "index": lazy_tr("the chart with index plays"),
    "exact": lazy_tr("exact play"),
}
TIE = 1e-9


class Verdict(NamedTuple):
    best: Move
    ev: dict[Move, float]
    reason: str


Advised = Advice | Verdict


class Totals:
    """Of the moves that a player chose, in cents. `differed` counts those with a cost that only the shoe could tell.

    `shown` is `avoidable` as the sum of whole cents, so that a total equals the rows that it is shown with.
    """

    decisions = mistakes = differed = shown = 0
    avoidable = hidden = 0.0

    def add(self, mark: Mark) -> None:
        self.decisions += 1
        self.mistakes += mark.mistake
        self.avoidable += mark.avoidable
        self.shown += round(mark.avoidable)
        self.hidden += mark.cost - mark.avoidable
        self.differed += mark.cost - mark.avoidable > 1e-6


def priced(advice: Advised, taught: Move, move: Move, bet: int) -> Mark:
    """A mark without its words. A move is a mistake only if it is worth less than the one `taught`."""
    cost, loss = advice.ev[advice.best] - advice.ev[move], advice.ev[taught] - advice.ev[move]
    return Mark(loss >= TIE, cost * bet, loss * bet if loss >= TIE else 0, "")


def move_label(advice: Advised, move: Move) -> str:
    return words_for(move, tuple(advice.ev)).label


def show_row(row: Row) -> str:
    if row.kind == "pair":
        return tr("Pair of aces") if row.number == 11 else tr("Pair of {rank}s", rank=row.number)
    return tr("Soft {total}", total=row.number) if row.kind == "soft" else tr("Hard {total}", total=row.number)


def show_values(advice: Advised) -> str:
    """`Stand -0.154, Hit -0.364`, best first."""
    ranked = sorted(advice.ev, key=lambda move: (move != advice.best, -advice.ev[move]))
    return listed(f"{move_label(advice, move)} {show_number(advice.ev[move], 3, signed=True)}" for move in ranked)


def values_line(advice: Advised) -> str:
    return tr("Expected value per $1 bet: {values}", values=show_values(advice))


def show_cost(cents: float) -> str:
    return show_money(round(cents)) if round(cents) else tr("less than a cent")
