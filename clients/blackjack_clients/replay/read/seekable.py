"""A whole log, held so that any commit can be reached at once."""

import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable

from blackjack_protocol import State, fold

from .commits import decode_commit
from .partial import UntilError
from .steps import Step

_BLOCK = 250


class SeekableLog:
    """Commits are kept compressed, in blocks that each start with their state. One block at a time is unpacked."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self.last = 0
        self._deals = array("q")
        self._blocks: list[tuple[State, bytes]] = []
        self._open: list[Step] = []
        sound = UntilError(steps)
        for step in sound:
            self.last = step.commit.seq
            if step.after.round != step.before.round:
                self._deals.append(self.last)
            if len(self._open) == _BLOCK:
                self._pack()
            self._open.append(step)
        if sound.error and not self.last:
            raise sound.error
        self.damage = sound.error
        """Why the log ends before its source does."""
        self._pack()

    def _pack(self) -> None:
        self._blocks.append((self._open[0].before, zlib.compress(b"\n".join(step.json for step in self._open), 1)))
        self._open = []

    @property
    def rounds(self) -> int:
        return len(self._deals)

    def deal_of(self, number: int) -> int | None:
        """The `seq` at which a round was dealt."""
        return self._deals[number - 1] if 1 <= number <= self.rounds else None

    def deal_after(self, seq: int) -> int:
        return self.deal_of(bisect_left(self._deals, seq + 1) + 1) or self.last

    def deal_before(self, seq: int) -> int:
        return self.deal_of(bisect_left(self._deals, seq)) or 1

    def __getitem__(self, seq: int) -> Step:
        block, place = divmod(seq - 1, _BLOCK)
        if not self._open or self._open[0].commit.seq != seq - place:
            state, packed = self._blocks[block]
            self._open = []
            for line in zlib.decompress(packed).split(b"\n"):
                commit = decode_commit(line)
                before, state = state, fold(state, commit)
                self._open.append(Step(commit, line, before, state))
        return self._open[place]
