"""The real game with no server: a table in memory, one scripted round, and many simulated ones."""

import secrets
from collections.abc import Callable

from blackjack_protocol import Commit
from blackjack_protocol.wire.requests import Change

from ..game import Draft, Game, Player, Private, decide, expire


class OfflineTable:
    """It has no store or clock: each commit of the real `decide` is taken as stored."""

    def __init__(self, name: str = "offline", new_secret: Callable[[], bytes] = secrets.token_bytes) -> None:
        self.name = name
        self.game = Game()
        self.now = 0
        self.private = Private()
        """The private half of the latest commit."""
        self._new_secret = new_secret

    def request(self, player: Player, request: Change) -> Commit | None:
        """The commit that a request makes, if any. Raises `Refusal`."""
        draft = decide(self.game, player, request, self.now, self._new_secret)
        commit = self._store(draft)
        if draft.refusal:
            raise draft.refusal
        return commit

    def wait(self, seconds: float) -> Commit | None:
        """Let time pass, and fire the deadline if that takes it past one."""
        self.now += int(seconds * 1000)
        return self._store(expire(self.game, self.now, self._new_secret))

    def _store(self, draft: Draft) -> Commit | None:
        if not draft.events:
            return None
        commit, self.private = draft.sealed(self.name, f"{self.game.seq + 1:016x}")
        self.game.record(commit, self.private, draft.state)
        return commit
