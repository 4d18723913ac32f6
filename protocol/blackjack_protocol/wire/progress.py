"""What a learner knows and when it is next due, and the stored form of that, in a file and in a browser alike.

Each fact has a level. A miss puts it at 0, and each right answer that was due lifts it by one. The first levels come
back within the sitting, after so many questions, and the rest after so many days.
"""

import base64
import zlib
from collections.abc import Iterable
from datetime import date
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ..errors import BadInput
from .drills import Stage
from .lessons import Slip
from .requests import UNREADABLE

FORMAT = 1
KNOWN, TOP = 2, 6
MOST_FACTS, MOST_DAYS, MOST_TROUBLE = 450, 90, 99
"""With these a packed topic fits a request. Any one chart has at most 341 facts."""

_GAPS = (3, 10, 1, 3, 7, 21, 60)
_STAGES: tuple[Stage, ...] = ("missed", "learning", "known", "known", "mastered", "mastered", "mastered")
_MOST_UNPACKED = 64 * 1024

Count = Annotated[int, Meta(ge=0, le=10**12)]


class Unreadable(BadInput):
    """Progress that is damaged or from a later version. Whoever keeps it sets it aside."""


class Memory(Struct, frozen=True, gc=False, array_like=True):
    """`due` is a question's number below `KNOWN`, and from there a date's ordinal. `trouble` grows with each miss."""

    level: Annotated[int, Meta(ge=0, le=TOP)]
    due: Count
    trouble: Annotated[int, Meta(ge=0, le=MOST_TROUBLE)]


class Topic(Struct):
    """One drill's record. `days` holds the answers given and the right ones."""

    asked: Count = 0
    facts: dict[str, Memory] = {}
    days: dict[date, tuple[Count, Count]] = {}

    def stage(self, fact: str) -> Stage:
        return _STAGES[self.facts[fact].level] if fact in self.facts else "new"

    def is_due(self, fact: str, today: date) -> bool:
        memory = self.facts[fact]
        return memory.due <= (self.asked if memory.level < KNOWN else today.toordinal())

    def answer(self, fact: str, right: bool, loss: int, today: date, *, spaced: bool = True) -> None:
        """A skill, unlike a fact, is not `spaced`: it moves a level up or down with each answer."""
        before = self.facts.get(fact)
        asked, were_right = self.days.get(today, (0, 0))
        self.days[today] = (asked + 1, were_right + right)
        self.days = dict(sorted(self.days.items())[-MOST_DAYS:])
        level, trouble = (before.level, before.trouble) if before else (0, 0)
        early = before is not None and level >= KNOWN and not self.is_due(fact, today)
        self.asked += 1
        if not spaced:
            self._keep(fact, min(level + 1, TOP) if right else max(level - 1, 0), 0, today)
        elif not right:
            self._keep(fact, 0, trouble + 1 + loss, today)
        elif not early:
            self._keep(fact, min(level + 1, TOP) if before else KNOWN, trouble * 2 // 3, today)

    def slip(self, slip: Slip) -> None:
        """A mistake at a table is due at once. Telling of it twice changes nothing."""
        before = self.facts.pop(slip.fact, None)
        trouble = max(before.trouble if before else 0, 1 + slip.loss)
        self._put(slip.fact, Memory(0, 0, min(trouble, MOST_TROUBLE)))

    def _keep(self, fact: str, level: int, trouble: int, today: date) -> None:
        due = (self.asked if level < KNOWN else today.toordinal()) + _GAPS[level]
        self._put(fact, Memory(level, due, min(trouble, MOST_TROUBLE)))

    def _put(self, fact: str, memory: Memory) -> None:
        """The facts are kept in the order of their last use, so the one that gives way is of rules long unplayed."""
        self.facts.pop(fact, None)
        self.facts[fact] = memory
        while len(self.facts) > MOST_FACTS:
            del self.facts[next(iter(self.facts))]


class _Versioned(Struct):
    format: int


class Progress(Struct):
    format: int = FORMAT
    topics: dict[str, Topic] = {}

    def topic(self, name: str) -> Topic:
        return self.topics.setdefault(name, Topic())

    def add(self, slips: Iterable[Slip]) -> None:
        for slip in slips:
            self.topic(slip.topic).slip(slip)


def read_progress(json: bytes | str) -> Progress:
    try:
        version = msgspec.json.decode(json, type=_Versioned).format
        if version == FORMAT:
            return msgspec.json.decode(json, type=Progress)
    except UNREADABLE:
        version = 0
    raise Unreadable("is from a newer version" if version > FORMAT else "is damaged")


def pack(progress: Progress) -> str:
    """The text that a page keeps, and sends with each answer."""
    return base64.b64encode(zlib.compress(msgspec.json.encode(progress))).decode()


def unpack(text: str) -> Progress:
    try:
        json = zlib.decompressobj().decompress(base64.b64decode(text, validate=True), _MOST_UNPACKED)
    except (ValueError, zlib.error):
        json = b""
    return read_progress(json)
