"""One table's timekeeping: whether its deadline may be fired, and when it next needs a look."""

import time
from collections.abc import Callable

from ..game import Draft, Game, SecretSource, expire
from .outages import Outages

Clock = Callable[[], int]

_HEAD_CHECK_MS = 3000
_IDLE_MS = 60_000
_RETRY_MS = 500
_MOST_GRACE_SECONDS = 10


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


class Deadlines:
    def __init__(self, clock: Clock, outages: Outages) -> None:
        self.wake_at = 0
        """The registry's tick reads it, so there is no timer to re-arm on each commit."""
        self._clock = clock
        self._outages = outages
        self._held_at = 0

    def hold(self) -> None:
        """Give the players time to come back before any deadline is fired. An outage does the same."""
        self._held_at = self._clock()

    def fire(self, game: Game, now: int, new_secret: SecretSource) -> Draft:
        self._outages.notice()
        return Draft(game, now, new_secret) if now < self._held_until(game) else expire(game, now, new_secret)

    def plan_check(self, game: Game) -> None:
        """A watched table is synced at its deadline, and every few seconds in case a notification was lost."""
        self.wake_at = self._clock() + _HEAD_CHECK_MS
        deadline = game.state.deadline
        if deadline is not None and deadline < self.wake_at:
            self.wake_at = min(self.wake_at, max(deadline, self._held_until(game)))

    def extended(self, game: Game) -> int | None:
        """When the running clock will be fired, if a hold puts that after its deadline."""
        deadline, held = game.state.deadline, self._held_until(game)
        return held if deadline is not None and held > max(deadline, self._clock()) else None

    def plan_retry(self, *, damaged: bool) -> None:
        self.wake_at = self._clock() + (_HEAD_CHECK_MS if damaged else _RETRY_MS)

    def plan_unload(self, *, worth_keeping: bool) -> None:
        self.wake_at = self._clock() + (_IDLE_MS if worth_keeping else 0)

    def _held_until(self, game: Game) -> int:
        grace = min(game.state.rules.turn_seconds, _MOST_GRACE_SECONDS)
        return max(self._held_at, self._outages.latest) + grace * 1000
