"""A shoe whose cards may be known, because commits that showed them were lost. No new round may come from it.

The duty to retire it goes into the log, where every server finds it, now or after a restart. A server that
saw the log go back puts it there at once. One that only finds signs of a rollback does so with the next
change, so that reading a table never alters it.
"""

import logging

from ..game import Draft, Game, replace_shoe
from ..store import Rollbacks

_logger = logging.getLogger("blackjack")


class Exposure:
    def __init__(self, table: str, rollbacks: Rollbacks) -> None:
        self.secret: str | None = None
        """The exposed shoe's, until the log has the duty."""
        self._table = table
        self._rollbacks = rollbacks
        self._followed = False
        """Whether this server has kept up with the log ever since it last looked for signs."""

    def caught_up(self, game: Game, before: int, *, in_step: bool, watched: bool) -> None:
        self._followed &= watched and game.seq <= before + 1  # A leap may be a restore.
        if game.seq and not in_step:
            self.secret = game.shoe.secret

    def in_doubt(self, draft: Draft, *, watched: bool) -> bool:
        """Whether `duty` must be asked before this draft is stored. It notes in the draft any new epoch."""
        if draft.events:
            self._followed &= watched
            if (epoch := self._rollbacks.epoch(self._table)) and epoch.name != draft.game.epoch:
                draft.epoch = epoch.name
                # A restart would have shown here as a log that went back. A lagging replica may not.
                self._followed &= not epoch.took_over
        return self.secret is not None or (bool(draft.events) and not self._followed)

    async def duty(self, draft: Draft) -> Draft | None:
        """What must be stored first, if anything. In mid-round, the duty is added to the draft itself."""
        game = draft.game
        if draft.events and not self._followed:
            if game.seq and self.secret != game.shoe.secret and (sign := await self._sign(draft)):
                _logger.info("Table %s gets a new shoe, since %s.", self._table, sign)
                self.secret = game.shoe.secret
            self._followed = True
        if self.secret is None:
            return None
        if draft.events and game.state.turn:
            replace_shoe(draft, self.secret)
            return None
        duty = Draft(game, draft.now, draft.new_secret)
        duty.epoch = draft.epoch
        replace_shoe(duty, self.secret)
        if duty.events:
            return duty
        self.secret = None
        return None

    async def _sign(self, draft: Draft) -> str | None:
        game = draft.game
        # A practice table's cards were never secret, and a mere chance of a loss should not spoil its set-up.
        if draft.epoch and game.epoch and not game.state.practice:
            return "its store has restarted or failed over"
        if await self._rollbacks.restored_to(self._table) >= game.shoe.since:
            return "it was restored from a backup"
        return None
