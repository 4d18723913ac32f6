"""The marks that a turn's moves earn, and a review of many rounds, as they are sent. Money is cents."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..events import Move

Standard = Literal["chart", "index", "exact"]
MISTAKES = 2**24


class Slip(Struct, frozen=True, gc=False):
    """A mistake at a table, as the drills take it. `loss` is in hundredths of the bet.

    `mistake` names this one mistake, so that a hint and any number of reviews tell of it only once.
    """

    topic: str
    fact: str
    loss: int
    mistake: Annotated[int, Meta(ge=0, lt=MISTAKES)] | None = None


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


class Part(Struct, frozen=True, gc=False):
    """One of the amounts that add up to the result."""

    label: str
    cents: int
    words: str


class Point(Struct, frozen=True, gc=False):
    """The totals after a round: what was won, and what the moves played were worth on average."""

    round: int
    net: int
    worth: int
    mistake: bool


class Instance(Struct, frozen=True, gc=False):
    """One mistake. `move` is its place among all the round's moves, from 0, and `note` names the `better` one."""

    round: int
    words: str
    avoidable: float
    move: int
    better: Move
    note: str


class Habit(Struct, frozen=True, gc=False):
    """The mistakes in one cell of the chart, with the costliest `instances`. `cents` is their cost as it is shown."""

    situation: str
    words: str
    reason: str
    times: int
    avoidable: float
    instances: tuple[Instance, ...]
    slip: Slip | None
    cents: int


class Reviewed(Struct, frozen=True, gc=False):
    player: str
    name: str
    rounds: int


class Report(Struct, frozen=True, gc=False):
    """`net` is `expected` less `cost` plus `luck`, and `cost` is `avoidable` plus `hidden` plus `clock`.

    `side_expected` and `side_luck` are the side bets' shares of `expected` and `luck`.
    """

    player: str
    name: str
    standard: Standard
    rounds: int
    decisions: int
    mistakes: int
    accuracy: float
    expected: float
    cost: float
    avoidable: float
    hidden: float
    clock: float
    luck: float
    net: int
    verdict: str
    parts: tuple[Part, ...]
    habits: tuple[Habit, ...]
    plot: tuple[Point, ...]
    side_expected: float
    side_luck: float
