"""A log, or a stretch of one, held so that any commit can be reached at once."""

import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable

from blackjack_protocol import State

from .lines import UntilError
from .steps import Folded, refolded

_BLOCK = 250


class SeekableLog:
    """Commits are kept compressed, in blocks that each start with their state. One block at a time is unpacked."""

    def __init__(self, steps: Iterable[Folded]) -> None:
        self.first = self.last = self._rounds_before = 0
        self._deals = array("q")
        self._blocks: list[tuple[State, bytes]] = []
        self._open: list[Folded] = []
        sound = UntilError(steps)
        for step in sound:
            if not self.first:
                self.first, self._rounds_before = step.commit.seq, step.before.round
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
        return self._rounds_before + len(self._deals)

    def deal_of(self, number: int) -> int | None:
        """The `seq` at which a round was dealt."""
        return self._deal(number - self._rounds_before - 1)

    def deal_after(self, seq: int) -> int:
        return self._deal(bisect_left(self._deals, seq + 1)) or self.last

    def deal_before(self, seq: int) -> int:
        return self._deal(bisect_left(self._deals, seq) - 1) or self.first

    def _deal(self, place: int) -> int | None:
        return self._deals[place] if 0 <= place < len(self._deals) else None

    def __getitem__(self, seq: int) -> Folded:
        block, place = divmod(seq - self.first, _BLOCK)
        if not self._open or self._open[0].commit.seq != seq - place:
            state, packed = self._blocks[block]
            self._open = list(refolded(state, zlib.decompress(packed).split(b"\n")))
        return self._open[place]
