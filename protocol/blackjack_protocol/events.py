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


MoveEvent = Hit | Stood | Doubled | Split | Surrendered | Insured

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
    | Hit
    | Doubled
    | Stood
    | Split
    | Surrendered
    | Insured
    | DealerRevealed
    | DealerDrew
    | Settled
)


class Commit(Struct, frozen=True, gc=False, tag="commit"):
    """The events of one request or one fired deadline, stored and sent as a whole."""

    table: str
    seq: int
    commit_id: str
    round: int
    at: int
    events: tuple[Event, ...]
