"""Card counting: the systems, and the count of a shoe.

One convention holds everywhere. The true count is the running count for each deck not yet seen,
floored, and an index play is made at or above its index. An unbalanced system has no true count,
and its indices are running counts.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..cards import DECK, PIPS, Card
from ..errors import BadInput, did_you_mean, quoted
from ..text import lazy_tr, show_number


class System(NamedTuple):
    name: str
    title: str
    tags: tuple[float, ...]
    """For A, 2 to 9 and the tens."""
    start: int = 0
    start_per_deck: int = 0
    red_seven: int = 0
    """What a red seven adds to its tag."""

    @property
    def balanced(self) -> bool:
        return sum(tag(self, card) for card in DECK) == 0


SYSTEMS: Mapping[str, System] = {
    system.name: system
    for system in (
        System("hi-lo", "Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
        System("ko", "KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1), start=4, start_per_deck=-4),
        System("hi-opt-1", "Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
        System("hi-opt-2", "Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
        System("omega-2", "Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
        System("zen", "Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
        System("halves", "Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
        System("red-7", "Red 7", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1), start_per_deck=-2, red_seven=1),
    )
}
_ALSO_CALLED = {"highlow": "hi-lo", "hilow": "hi-lo", "knockout": "ko", "wonghalves": "halves", "redseven": "red-7"}


class Count(NamedTuple):
    running: float
    true: int | None
    """None for an unbalanced system."""
    decks_left: float

    @property
    def acting(self) -> int:
        """What an index or a ramp is held against."""
        return math.floor(self.running) if self.true is None else self.true


def system_named(text: str) -> System:
    """Read `hi-lo`, `HiLo`, `Hi-Opt II` or `zen count`."""
    word = _bare(text).removesuffix("count")
    for system in SYSTEMS.values():
        if word in (_bare(system.name), _bare(system.title)) or _ALSO_CALLED.get(word) == system.name:
            return system
    near = did_you_mean(text, SYSTEMS)
    raise BadInput(
        lazy_tr("There is no counting system {typed}.", typed=quoted(text)),
        near,
        lazy_tr("The systems are {choices}.", choices=", ".join(SYSTEMS)),
    )


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def tag(system: System, card: Card) -> float:
    """What a card adds to the running count. A seven with no suit is taken for black."""
    return system.tags[PIPS[card] - 1] + system.red_seven * (card in ("7H", "7D"))


def running_count(system: System, decks: int, seen: Iterable[Card] = ()) -> float:
    return system.start + system.start_per_deck * decks + sum(tag(system, card) for card in seen)


def true_count(running: float, cards_left: int) -> int:
    return int(running * 52 // max(cards_left, 1))


def count_of(system: System, decks: int, seen: Sequence[Card]) -> Count:
    """The count after these cards of a shoe. A hole card that is face down is among those left."""
    running, left = running_count(system, decks, seen), 52 * decks - len(seen)
    return Count(running, true_count(running, left) if system.balanced else None, left / 52)


def show_count(count: float) -> str:
    """`+3`, `-1.5` or `0`."""
    return show_number(count, 0 if count == int(count) else 1, signed=bool(count))
