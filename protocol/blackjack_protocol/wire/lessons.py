"""The marks that a turn's moves earn, as they are sent."""

from typing import Literal

from msgspec import Struct

from ..events import Move

Standard = Literal["chart", "index", "exact"]


class Slip(Struct, frozen=True, gc=False):
    """A mistake at a table, as the drills take it. `loss` is in hundredths of the bet."""

    topic: str
    fact: str
    loss: int


class Mark(Struct, frozen=True, gc=False, omit_defaults=True):
    """`cost` is the cents that a move gives up on average, and `avoidable` those that the standard would have saved."""

    mistake: bool
    cost: float
    avoidable: float
    words: str
    slip: Slip | None = None


class Lesson(Struct, frozen=True, gc=False, omit_defaults=True):
    """The standard's `move` in one turn, a `note` for where the shoe disagrees, and the mark that each move earns."""

    move: Move
    marks: dict[Move, Mark]
    note: str = ""
