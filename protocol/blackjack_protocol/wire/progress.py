"""What a learner knows, as it is stored, in a file and in a browser alike."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ..errors import BadInput
from ..text import lazy_tr
from .lessons import Slip
from .requests import UNREADABLE

FORMAT = 1
KNOWN, TOP = 2, 6
MOST_FACTS, MOST_DAYS, MOST_TROUBLE, MOST_TOLD = 450, 90, 99, 300
"""With these a packed topic fits a request. Any one chart has at most 341 facts, and some more with a Charlie."""

Count = Annotated[int, Meta(ge=0, le=10**12)]


class Unreadable(BadInput):
    """Progress that is damaged or from a later version. Whoever keeps it sets it aside."""


class Memory(Struct, frozen=True, gc=False, array_like=True):
    """`due` is a question's number below `KNOWN`, and from there a date's ordinal. `trouble` grows with each miss."""

    level: Annotated[int, Meta(ge=0, le=TOP)]
    due: Count
    trouble: Annotated[int, Meta(ge=0, le=MOST_TROUBLE)]


class Topic(Struct):
    """One drill's record. `days` holds the answers given and the right ones, and `told` the latest slips' mistakes."""

    asked: Count = 0
    facts: dict[str, Memory] = {}
    days: dict[date, tuple[Count, Count]] = {}
    told: list[Count] = []

    def put(self, fact: str, level: int, due: int, trouble: int) -> None:
        """The facts are kept in the order of their last use, so the one that gives way is of rules long unplayed."""
        self.facts.pop(fact, None)
        self.facts[fact] = Memory(level, due, min(trouble, MOST_TROUBLE))
        while len(self.facts) > MOST_FACTS:
            del self.facts[next(iter(self.facts))]


class _Versioned(Struct):
    format: int


class Played(Struct, frozen=True):
    """A table's name or invite, and the learner's id there."""

    source: str
    player: str


class Progress(Struct, omit_defaults=True):
    """A terminal also keeps the `rules` that are being learnt, and where the learner `played` last."""

    format: int = msgspec.field(default_factory=lambda: FORMAT)  # `omit_defaults` spares a default from a factory.
    topics: dict[str, Topic] = {}
    rules: dict[str, Any] | None = None
    played: Played | None = None

    def topic(self, name: str) -> Topic:
        return self.topics.setdefault(name, Topic())

    def add(self, slips: Iterable[Slip]) -> None:
        """A mistake at a table is due at once. Telling of it again changes nothing, even once it is relearnt."""
        for slip in slips:
            before = (topic := self.topic(slip.topic)).facts.get(slip.fact)
            if slip.mistake is not None:
                if before and slip.mistake in topic.told:
                    continue
                topic.told = [*topic.told, slip.mistake][-MOST_TOLD:]
            topic.put(slip.fact, 0, 0, max(before.trouble if before else 0, 1 + slip.loss))


def read_progress(json: bytes | str) -> Progress:
    try:
        version = msgspec.json.decode(json, type=_Versioned).format
        if version == FORMAT:
            return msgspec.json.decode(json, type=Progress)
    except UNREADABLE:
        version = 0
    raise Unreadable(
        lazy_tr("Your progress is from a newer version.") if version > FORMAT else lazy_tr("Your progress is damaged.")
    )
