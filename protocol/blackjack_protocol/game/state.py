"""A table as anyone may see it. Every value is immutable; `fold` makes the next one."""

from typing import Literal

from msgspec import Struct

from ..cards import Card
from ..events import DealtHand, Move, NightEnded, RulesQueued, Settled, Side
from ..events import Person as Person
from ..rules import Rules

BOT_MARK = " (bot)"

Status = Literal["open", "stood", "doubled", "bust", "surrendered", "natural"]


class Hand(Struct, frozen=True, gc=False):
    """Only an `open` hand has a decision left. Any 21, a split ace and a Charlie count as `stood`.

    `kept` says that early surrender was declined, or that a surrender was not an early one.
    """

    cards: tuple[Card, ...]
    bet: int
    status: Status = "open"
    spot: int = 0
    kept: bool = False


class Seat(Struct, frozen=True, gc=False):
    """A taken seat. `insurance` is null until decided.

    `bet` on each of `spots`, and `side`, are down until settlement. `dealt` is the first spot as it was dealt, and
    stays with `hands` until the next deal. The `heir` gets a bot's seat after this round. `timed_out` says that the
    clock stood one of these hands.
    """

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
    spots: int = 1
    side: Side | None = None
    dealt: DealtHand | None = None
    planned: Move | None = None
    heir: Person | None = None
    timed_out: bool = False

    @property
    def bot(self) -> bool:
        return self.name.endswith(BOT_MARK)

    def hands_with(self, index: int) -> int:
        """How many hands the cards that were dealt with hand `index` have become: 1 unless they were split."""
        hands = self.hands
        return [hand.spot for hand in hands].count(hands[index].spot) if hands[-1].spot else len(hands)


class Turn(Struct, frozen=True, gc=False):
    turn: int
    seat: int
    hand: int
    moves: tuple[Move, ...]
    deadline: int | None


class Shoe(Struct, frozen=True, gc=False):
    """`seen` is in deal order. While the hole card is face down, `hole` is the place it will take there.

    `start` is the place of the latest round's first card.
    """

    number: int = 0
    commitment: str = ""
    entropy: tuple[str, ...] | None = None
    seen: tuple[Card, ...] = ()
    hole: int | None = None
    reshuffle_asked: bool = False
    start: int = 0

    @property
    def dealt(self) -> int:
        return len(self.seen) + (self.hole is not None)


class State(Struct, frozen=True, gc=False):
    """The fold of a table's commits. `State()` is the table before its first.

    `host` is empty while the table waits for one, or is `hostless`. `host_at` is when they last acted or left, and
    `dealt_at` when the table last dealt or was locked.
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
    host: str = ""
    host_name: str = ""
    paused: bool = False
    resumed_at: int = 0
    locked: bool = False
    kicked: tuple[Person, ...] = ()
    last_round: int | None = None
    ended: NightEnded | None = None
    admins: tuple[Person, ...] = ()
    hostless: bool = False
    host_at: int = 0
    dealt_at: int = 0
    queued: RulesQueued | None = None

    @property
    def cards_out(self) -> tuple[Card, ...]:
        """The cards seen that cannot come again. When a round runs out of cards, the discards go back in."""
        shoe, size = self.shoe, 52 * self.rules.decks
        if shoe.dealt < size:
            return shoe.seen
        return shoe.seen[shoe.start + (shoe.dealt - shoe.start) // size * size :]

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
