"""What can happen at a table. Events are public: none holds a secret that is still in use."""

from typing import Literal

from msgspec import Struct

from .cards import Card
from .rules import Rules

FORMAT = 1

Move = Literal["hit", "stand", "double", "split", "surrender", "insure", "decline"]
Outcome = Literal["player_bust", "dealer_bust", "player_wins", "dealer_wins", "push"]


class _Event(Struct, frozen=True, gc=False, tag=True, omit_defaults=True):
    pass


class Opened(_Event, frozen=True):
    format: int
    rules: Rules
    private: bool
    practice: bool


class Joined(_Event, frozen=True):
    """`profit` is what a returning player has won here so far, rebuys left out."""

    seat: int
    player: str
    name: str
    funds: int
    profit: int | None = None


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
    seat: int
    amount: int
    entropy: str | None
    deadline: int | None


class DealtHand(Struct, frozen=True, gc=False):
    seat: int
    player: str
    name: str
    bet: int
    cards: tuple[Card, ...]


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


class DealerRevealed(_Event, frozen=True):
    card: Card


class DealerDrew(_Event, frozen=True):
    card: Card


class SettledHand(Struct, frozen=True, gc=False):
    seat: int
    hand: int
    cards: tuple[Card, ...]
    total: int
    bet: int
    outcome: Outcome
    net: int


class SettledSeat(Struct, frozen=True, gc=False):
    seat: int
    player: str
    net: int
    funds: int


class Settled(_Event, frozen=True):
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
    """`deadline` is that of the open clock, if there is one."""

    deadline: int | None


class Skipped(_Act, frozen=True):
    pass


class RulesChanged(_Act, frozen=True):
    """All the rules that a host can change, as they now are."""

    min_bet: int
    max_bet: int
    bet_choices: tuple[int, ...] | None
    turn_seconds: int
    bet_seconds: int
    idle_seconds: int
    advice: bool


class Kicked(_Act, frozen=True):
    player: str
    name: str


class Pardoned(_Act, frozen=True):
    player: str
    name: str


class Locked(_Act, frozen=True):
    pass


class Unlocked(_Act, frozen=True):
    pass


class HandedOver(_Act, frozen=True):
    player: str
    name: str


class FinishCalled(_Act, frozen=True):
    """The night ends when this many more `rounds` have been dealt and settled."""

    rounds: int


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
    Paused | Resumed | Skipped | RulesChanged | Kicked | Pardoned | Locked | Unlocked | HandedOver | FinishCalled
)
MoveEvent = Hit | Doubled | Stood | Split | Surrendered | Insured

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
