"""The costliest mistakes in a log, priced against exact play."""

import heapq
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from blackjack_protocol import BadInput, State
from blackjack_protocol.cards import show_card, show_cards
from blackjack_protocol.events import Move
from blackjack_protocol.game.choices import choices, stake_of
from blackjack_protocol.game.people import Names
from blackjack_protocol.text import show_money
from blackjack_protocol.view.marks import Advised, Totals, priced

from ...machine.text import columns
from ..read.lines import Damage, UntilError
from ..read.steps import Folded
from .players import is_player

Advisor = Callable[[State], Advised]


class Mistake(Struct, frozen=True, gc=False):
    round: int
    seq: int
    player: str
    hand: str
    dealer: str
    played: Move
    best: Move
    cost: int
    reason: str


class Review:
    def __init__(self, advisor: Advisor, most: int, player: str | None = None) -> None:
        self._advisor, self._most, self._player = advisor, most, player
        self._totals, self._names = Totals(), Names()

    def costliest(self, steps: Iterable[Folded]) -> Iterator[Mistake]:
        """`Damage` is raised after the mistakes that came before it."""
        with UntilError(steps, Damage) as sound:
            mistakes = filter(
                None, (self._judge(step, *one) for step in sound for one in choices(step.before, step.commit))
            )
            yield from heapq.nlargest(self._most, mistakes, key=lambda mistake: mistake.cost)

    def _judge(self, step: Folded, state: State, move: Move) -> Mistake | None:
        assert state.turn
        seat = state.seat(state.turn.seat)
        name = self._names.of(seat.player, seat.name)
        if not is_player(seat, self._player):
            return None
        try:
            advice = self._advisor(state)
            mark = priced(advice, advice.best, move, stake_of(state))
            cost = round(mark.avoidable)
        except (LookupError, ValueError, ArithmeticError):
            problem = f"The move at seq {step.commit.seq} is impossible, so it has no price."
            raise BadInput(f"{problem} 'blackjack verify' finds the first thing that is wrong.") from None
        self._totals.add(mark)
        if not mark.mistake:
            return None
        cards = " ".join(seat.hands[state.turn.hand].cards)
        return Mistake(
            state.round, step.commit.seq, name, cards, state.dealer[0], move, advice.best, cost, advice.reason
        )

    def table(self, costliest: Iterable[Mistake]) -> Iterator[str]:
        with UntilError(costliest, Damage) as sound:
            if shown := list(sound):
                rows = columns(Mistake.__struct_fields__[:-1], map(_cells, shown), ">><<<<<>")
                yield next(rows)
                for mistake, row in zip(shown, rows, strict=True):
                    yield from (row, f"       {mistake.reason}")
            totals = self._totals
            if rest := totals.mistakes - len(shown):
                yield f"And {rest:,} more, for {show_money(totals.shown - sum(one.cost for one in shown))}."
            if totals.decisions or not sound.error:
                cost = f", with an expected cost of {show_money(totals.shown)} in all" * bool(shown)
                yield f"Mistakes: {totals.mistakes:,} of {totals.decisions:,} decisions{cost}."


def _cells(mistake: Mistake) -> tuple[str, ...]:
    cards = (show_cards(mistake.hand.split()), show_card(mistake.dealer))
    moves = (mistake.played.capitalize(), mistake.best.capitalize())
    return str(mistake.round), str(mistake.seq), mistake.player, *cards, *moves, show_money(mistake.cost)
