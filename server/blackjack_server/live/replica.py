"""One table's state in memory, kept in step with its log."""

import contextlib
import random
from collections.abc import Callable, Sequence

import msgspec

from blackjack_protocol import Commit, State
from blackjack_protocol.events import FORMAT, Opened, ShoeCommitted
from blackjack_protocol.game.shuffle import commitment
from blackjack_protocol.rules import RULE_NAMES
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.requests import UNREADABLE

from ..game import Draft, Game, Private
from ..store import Commits, DamagedLog, Entry, Rewritten, Snapshots, StoreUnavailable, pages
from ..store.interface import Appended
from . import snapshots

# A page is replayed without yielding, so this bounds how long a cold load holds up other tables.
_PAGE = 100
WORTH_SAVING = 50
"""A replica that is put away with this many commits `unsaved` has its snapshot saved."""

Announce = Callable[[bytes, Commit, Sequence[State]], object]
"""Is given a stored commit's JSON, the commit, and the state before it. The states after its events may follow."""

_encode = msgspec.json.Encoder().encode
_decode_commit = msgspec.json.Decoder(Commit).decode
_decode_private = msgspec.json.Decoder(Private).decode


class Replica:
    """`game` changes only once the log has. It may be behind the log until `catch_up` returns."""

    __slots__ = ("_commits", "_saved_at", "_sent", "_stored", "game", "name")

    def __init__(self, name: str, commits: Commits, stored: Snapshots) -> None:
        self.name = name
        self.game = Game()
        self._commits = commits
        self._stored = stored
        self._saved_at = 0

    @property
    def unsaved(self) -> int:
        """How many commits the stored snapshot lacks."""
        return self.game.seq - self._saved_at

    async def catch_up(self, announce: Announce | None = None) -> bool:
        """Take in and announce new commits. False if the log no longer held ours, and was loaded afresh."""
        if self.game.seq and await self._advance(self.game, announce):
            return True
        in_step = not self.game.seq
        game = snapshots.load(self.name, await self._stored.load(self.name))
        saved_at = game.seq
        try:
            if not await self._advance(game):
                game, saved_at = Game(), 0
                await self._advance(game)
        except DamagedLog:
            # Keep the sound part, so that each later request meets the damage without a replay.
            if in_step:
                self.game = game
            raise
        self.game, self._saved_at = game, saved_at
        return in_step

    async def _advance(self, game: Game, announce: Announce | None = None) -> bool:
        try:
            async for page in pages(self._commits, self.name, game.seq, game.commit_id, size=_PAGE):
                for entry in page:
                    before, commit = game.state, record(game, entry, self.name)
                    if announce:
                        announce(entry.commit, commit, (before,))
        except Rewritten:
            return False
        return True

    def append(self, draft: Draft, then: Appended) -> Commit:
        """Send a draft to the log. `then` gets False if another writer got in first, and else must `take_in`."""
        commit, private = draft.sealed(self.name, random.getrandbits(64).to_bytes(8).hex())
        self._sent = draft, commit, private, (json := _encode(commit))
        self._commits.append(self.name, Entry(commit.seq, json, _encode(private)), self.game.commit_id, then)
        return commit

    def take_in(self, announce: Announce) -> None:
        """The draft that was last sent has been stored."""
        draft, commit, private, json = self._sent
        del self._sent
        self.game.record(commit, private, draft.state)
        announce(json, commit, draft.states)

    async def save(self) -> None:
        self._saved_at = self.game.seq
        with contextlib.suppress(StoreUnavailable):
            await self._stored.save(self.name, snapshots.dump(self.name, self.game))


def record(game: Game, entry: Entry, table: str) -> Commit:
    seq = game.seq + 1
    if entry.seq != seq:
        raise DamagedLog(f"commit {seq} is missing")
    try:
        commit, private = _decode_commit(entry.commit), _decode_private(entry.private)
        if (commit.seq, commit.table) != (seq, table):
            raise DamagedLog(f"entry {seq} holds another commit")
        if (seq == 1) != isinstance(commit.events[0], Opened):
            raise DamagedLog(f"commit {seq} is out of place")
        for event in commit.events:
            if type(event) is Opened:
                _check_version(event, msgspec.json.decode(entry.commit)["events"][0]["rules"])
            elif type(event) is ShoeCommitted and commitment(bytes.fromhex(private.secret or "")) != event.commitment:
                raise DamagedLog(f"commit {seq} has lost its shoe's secret")
        game.record(commit, private)
    except (*UNREADABLE, LookupError, ValueError) as error:
        raise DamagedLog(f"commit {seq} is damaged or from a newer version ({printable(str(error))[:100]})") from None
    return commit


def _check_version(opened: Opened, rules: dict[str, object]) -> None:
    if opened.format != FORMAT or set(rules) - set(RULE_NAMES):
        raise DamagedLog("it has a format or a rule from a newer version")
