"""One player's rounds, marked: what the result was made of, and which mistakes keep coming back. Money is cents."""

from msgspec import Struct

from .lessons import Slip, Standard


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
    round: int
    words: str
    avoidable: float


class Habit(Struct, frozen=True, gc=False):
    """The mistakes in one cell of the chart, with the costliest `instances`."""

    situation: str
    words: str
    reason: str
    times: int
    avoidable: float
    instances: tuple[Instance, ...]
    slip: Slip | None


class Reviewed(Struct, frozen=True, gc=False):
    player: str
    name: str
    rounds: int


class Report(Struct, frozen=True, gc=False):
    """`net` is `expected` less `cost` plus `luck`, and `cost` is `avoidable` plus `hidden` plus `clock`."""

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
