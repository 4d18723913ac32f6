"""A table as anyone may see it. Every value is immutable; `fold` makes the next one."""

from typing import Literal

from msgspec import Struct

from ..cards import Card
from ..events import Move, NightEnded, Settled
from ..rules import Rules

Status = Literal["open", "stood", "doubled", "bust", "surrendered", "natural"]


class Hand(Struct, frozen=True, gc=False):
    """Only an `open` hand has a decision left. Any 21 and a split ace count as `stood`."""

    cards: tuple[Card, ...]
    bet: int
    status: Status = "open"


class Seat(Struct, frozen=True, gc=False):
    """A taken seat. `bet` is the opening stake until settlement, and `insurance` is null until decided."""

    seat: int
    player: str
    name: str
    funds: int
    bet: int = 0
    hands: tuple[Hand, ...] = ()
    insurance: int | None = None
    entropy: str | None = None
    sitting_out: bool = False
    leaving: bool = False
    profit: int = 0
    active_at: int = 0

    def hands_with(self, index: int) -> int:
        """How many hands the cards that were dealt with hand `index` have become: 1 unless they were split."""
        return len(self.hands)


class Turn(Struct, frozen=True, gc=False):
    turn: int
    seat: int
    hand: int
    moves: tuple[Move, ...]
    deadline: int | None


class Shoe(Struct, frozen=True, gc=False):
    """`seen` is in deal order. While the hole card is face down, `hole` is the place it will take there."""

    number: int = 0
    commitment: str = ""
    entropy: tuple[str, ...] | None = None
    seen: tuple[Card, ...] = ()
    hole: int | None = None
    reshuffle_asked: bool = False

    @property
    def dealt(self) -> int:
        return len(self.seen) + (self.hole is not None)


class Person(Struct, frozen=True, gc=False):
    player: str
    name: str


class State(Struct, frozen=True, gc=False):
    """The fold of a table's commits. `State()` is the table before its first.

    `host` is empty while the table waits for one, and null if the state came from a server that has no hosts.
    """

    rules: Rules = Rules()
    private: bool = False
    practice: bool = False
    phase: Literal["betting", "playing"] = "betting"
    round: int = 0
    dealer: tuple[Card, ...] = ()
    turn: Turn | None = None
    last_turn: int = 0
    bet_deadline: int | None = None
    seats: tuple[Seat, ...] = ()
    shoe: Shoe = Shoe()
    settled: Settled | None = None
    host: str | None = None
    host_name: str = ""
    paused: bool = False
    resumed_at: int = 0
    locked: bool = False
    kicked: tuple[Person, ...] = ()
    last_round: int | None = None
    ended: NightEnded | None = None

    @property
    def deadline(self) -> int | None:
        """When the clock that is now running ends."""
        return self.turn.deadline if self.turn else self.bet_deadline

    def seat(self, number: int) -> Seat:
        for seat in self.seats:
            if seat.seat == number:
                return seat
        raise LookupError(f"seat {number} is empty")

    def seat_of(self, player: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.player == player:
                return seat
        return None
