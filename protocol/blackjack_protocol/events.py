"""What can happen at a table. Events are public: none holds a secret that is still in use."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import astuple

from .cards import Card
from .rules import SIDE_BETS, Rules, SideBet

FORMAT = 1

Move = Literal["hit", "stand", "double", "split", "surrender", "insure", "decline"]
Outcome = Literal["player_bust", "dealer_bust", "player_wins", "dealer_wins", "push"]


class _Event(Struct, frozen=True, gc=False, tag=True, omit_defaults=True):
    pass


class Person(Struct, frozen=True, gc=False):
    player: str
    name: str


class Side(Struct, frozen=True, gc=False, omit_defaults=True):
    """The stake on each side bet."""

    perfect_pairs: int = 0
    three_cards: int = field(default=0, name="21+3")
    lucky_lucky: int = 0

    def stakes(self) -> dict[SideBet, int]:
        return {name: stake for name, stake in zip(SIDE_BETS, astuple(self), strict=True) if stake}


class Opened(_Event, frozen=True):
    """A private table's `opener` is its host and its one admin. `kicked` are kept out from the start."""

    format: int
    rules: Rules
    private: bool
    practice: bool
    opener: Person | None = None
    kicked: tuple[Person, ...] = ()


class Joined(_Event, frozen=True):
    """`profit` is what a returning player has won here so far, rebuys left out. A `bot` is not made the host."""

    seat: int
    player: str
    name: str
    funds: int
    profit: int | None = None
    bot: bool = False


class SeatPromised(_Event, frozen=True):
    """The bot in this seat gives it up `to` someone when the round is settled. Null takes the promise back."""

    seat: int
    to: Person | None


class AdminsNamed(_Event, frozen=True):
    """Whoever opened a private table names all who have the opener's standing. That pardons them."""

    admins: tuple[Person, ...]


class SatOut(_Event, frozen=True):
    seat: int


class Leaving(_Event, frozen=True):
    seat: int


class ReshuffleAsked(_Event, frozen=True):
    seat: int
    exposed: bool = False
    """The server asked, and not this seat: commits that showed the shoe's cards may have been lost."""


class Left(_Event, frozen=True):
    seat: int
    funds: int
    reason: Literal["left", "idle"]


class Rebought(_Event, frozen=True):
    seat: int
    amount: int


class ShoeCommitted(_Event, frozen=True):
    shoe: int
    commitment: str


class Shuffled(_Event, frozen=True):
    shoe: int
    entropy: tuple[str, ...]


class ShoeRetired(_Event, frozen=True):
    shoe: int
    secret: str
    stacked: tuple[Card, ...]


class BetPlaced(_Event, frozen=True):
    """`amount` is on each of `spots`."""

    seat: int
    amount: int
    entropy: str | None
    deadline: int | None
    spots: int = 1
    side: Side | None = None


class DealtHand(Struct, frozen=True, gc=False, omit_defaults=True):
    """A seat has one for each spot, and the first holds its `side` bets."""

    seat: int
    player: str
    name: str
    bet: int
    cards: tuple[Card, ...]
    side: Side | None = None


class Dealt(_Event, frozen=True):
    round: int
    dealer_up: Card
    hands: tuple[DealtHand, ...]


class TurnStarted(_Event, frozen=True):
    turn: int
    seat: int
    hand: int
    moves: tuple[Move, ...]
    deadline: int | None


class Hit(_Event, frozen=True):
    seat: int
    hand: int
    card: Card


class Doubled(_Event, frozen=True):
    seat: int
    hand: int
    card: Card


class Stood(_Event, frozen=True):
    seat: int
    hand: int
    timed_out: bool


class Split(_Event, frozen=True):
    seat: int
    hand: int
    cards: tuple[Card, Card]


class Surrendered(_Event, frozen=True):
    seat: int
    hand: int


class Insured(_Event, frozen=True):
    """An `amount` of 0 declines. `timed_out` is present only when the clock declined."""

    seat: int
    amount: int
    timed_out: bool = False


class Declined(_Event, frozen=True):
    """The hand is not given up before the peek."""

    seat: int
    hand: int
    timed_out: bool = False


class Planned(_Event, frozen=True):
    """The seat's first move, to be played when its turn comes. Null withdraws it."""

    seat: int
    move: Move | None


class DealerRevealed(_Event, frozen=True):
    card: Card


class DealerDrew(_Event, frozen=True):
    card: Card


class SettledHand(Struct, frozen=True, gc=False, omit_defaults=True):
    seat: int
    hand: int
    cards: tuple[Card, ...]
    total: int
    bet: int
    outcome: Outcome
    net: int
    spot: int = 0


class SettledSide(Struct, frozen=True, gc=False):
    """`line` is the one that paid, or null."""

    name: SideBet
    bet: int
    line: str | None
    net: int


class SettledSeat(Struct, frozen=True, gc=False, omit_defaults=True):
    seat: int
    player: str
    net: int
    funds: int
    side: tuple[SettledSide, ...] = ()


class Settled(_Event, frozen=True, cache_hash=True):
    round: int
    dealer_cards: tuple[Card, ...]
    dealer_total: int
    hands: tuple[SettledHand, ...]
    seats: tuple[SettledSeat, ...]


class _Act(_Event, frozen=True):
    """`by` is the player who did it, or null for the operator of the store."""

    by: str | None


class Paused(_Act, frozen=True):
    pass


class Resumed(_Act, frozen=True):
    """`deadline` is that of the open clock, if there is one. A pause that `lapsed` was ended by nobody."""

    deadline: int | None
    lapsed: bool = False


class Skipped(_Act, frozen=True):
    pass


class _Changeable(_Act, frozen=True):
    min_bet: int
    max_bet: int
    bet_choices: tuple[int, ...] | None
    turn_seconds: int
    bet_seconds: int
    idle_seconds: int
    advice: bool


class RulesChanged(_Changeable, frozen=True):
    """All the rules that a host can change, as they now are."""


class RulesQueued(_Changeable, frozen=True):
    """The same, as they will be once no bet is down."""


class Kicked(_Act, frozen=True):
    player: str
    name: str


class Pardoned(_Act, frozen=True):
    player: str
    name: str


class Locked(_Act, frozen=True):
    pass


class Unlocked(_Act, frozen=True):
    """A lock that `lapsed` was ended by nobody."""

    lapsed: bool = False


class HandedOver(_Act, frozen=True):
    player: str
    name: str


class FinishCalled(_Act, frozen=True):
    """The night ends when this many more `rounds` have been dealt and settled."""

    rounds: int


class FinishCancelled(_Act, frozen=True):
    pass


class HostRemoved(_Act, frozen=True):
    """The table has no host until the operator hands it over."""


class ShoeCalled(_Act, frozen=True):
    """Like `ReshuffleAsked`, from someone without a seat."""


class NightStanding(Struct, frozen=True, gc=False):
    """`tonight` is the night's profit. `trend` has the funds after each of its `rounds`, null until they came."""

    player: str
    name: str
    funds: int
    tonight: int
    hands: int
    won: int
    trend: tuple[int | None, ...]


class NotableHand(Struct, frozen=True, gc=False):
    round: int
    player: str
    name: str
    cards: tuple[Card, ...]
    dealer: tuple[Card, ...]
    bet: int
    net: int
    natural: bool


class NightEnded(_Event, frozen=True):
    """`rounds` run evenly from the one before the night to its last. `standings` has the best first."""

    night: int
    rounds: tuple[int, ...]
    players: int
    standings: tuple[NightStanding, ...]
    best: NotableHand | None
    worst: NotableHand | None


HostEvent = (
    Paused
    | Resumed
    | Skipped
    | RulesChanged
    | Kicked
    | Pardoned
    | Locked
    | Unlocked
    | HandedOver
    | FinishCalled
    | RulesQueued
    | FinishCancelled
    | HostRemoved
    | ShoeCalled
)
MoveEvent = Hit | Doubled | Stood | Split | Surrendered | Insured | Declined

Event = (
    Opened
    | Joined
    | SatOut
    | Leaving
    | ReshuffleAsked
    | Left
    | Rebought
    | ShoeCommitted
    | Shuffled
    | ShoeRetired
    | BetPlaced
    | Dealt
    | TurnStarted
    | MoveEvent
    | Planned
    | SeatPromised
    | AdminsNamed
    | DealerRevealed
    | DealerDrew
    | Settled
    | HostEvent
    | NightEnded
)


class Commit(Struct, frozen=True, gc=False, tag="commit"):
    """The events of one request or one fired deadline, stored and sent as a whole."""

    table: str
    seq: int
    commit_id: str
    round: int
    at: int
    events: tuple[Event, ...]
