"""Lets a commit's steps out one at a time, without a clock of its own."""

from collections import deque
from collections.abc import Iterator

from blackjack_protocol import State
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.view.steps import Step, steps_of

from ...library.updates import Committed, Resynced

_MOST_BEHIND = 8.0


class Pacer:
    def __init__(self, me: str) -> None:
        self._me = me
        self._waiting: deque[Step] = deque()
        self._cards_changed_at = 0.0

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    def add(self, update: Committed | Resynced) -> None:
        self._waiting += (
            steps_of(update.before, update.commit) if isinstance(update, Committed) else [Step(update.state)]
        )

    def due(self, now: float, *, hurry: bool = False) -> Iterator[Step]:
        while self._waiting and (hurry or not self.wait(now)):
            step = self._waiting.popleft()
            if step.moves_cards:
                self._cards_changed_at = now
            yield step

    def wait(self, now: float) -> float:
        """The seconds until the next step is due."""
        if not self._waiting or sum(step.pause_for(self._me) for step in self._waiting) > _MOST_BEHIND:
            return 0
        return max(self._cards_changed_at + self._waiting[0].pause_for(self._me) - now, 0)


def clock_presses(latest: State, me: str, now: int) -> bool:
    """Whether pacing would cost the player time: any of a turn, or more than a third of the betting."""
    seat = latest.seat_of(me)
    if seat is None or latest.deadline is None:
        return False
    if latest.turn:
        return latest.turn.seat == seat.seat
    return seat in awaited(latest) and latest.deadline - now < latest.rules.bet_seconds * 1000 * 2 / 3
