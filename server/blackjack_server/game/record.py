"""All that the server knows of one table: the public state, and what the private fields add."""

from functools import cached_property

from msgspec import Struct, field

from blackjack_protocol import Commit, State, apply
from blackjack_protocol.cards import Card
from blackjack_protocol.game.ledger import COUNTED, Ledger
from blackjack_protocol.game.shuffle import shuffled

RETRY_WINDOW = 256


class Private(Struct, frozen=True, gc=False, omit_defaults=True):
    """The part of a log entry that only servers read."""

    player: str | None = None
    request: str | None = None
    secret: str | None = None
    seed: int | None = None
    cards: tuple[Card, ...] | None = None
    epoch: str | None = None

    def __repr__(self) -> str:
        return "Private(...)"


class HiddenShoe(Struct, dict=True):
    """What fixes the open shoe's order, with the players' entropy."""

    secret: str = ""
    stacked: tuple[Card, ...] = ()
    since: int = 0
    """The `seq` that opened it."""

    def __repr__(self) -> str:
        return "HiddenShoe(...)"

    @cached_property
    def _orders(self) -> dict[tuple[str, ...], list[Card]]:
        return {}

    def order(self, entropy: tuple[str, ...], decks: int) -> list[Card]:
        if not (order := self._orders.get(entropy)):
            self._orders.clear()
            order = self._orders[entropy] = shuffled(bytes.fromhex(self.secret), entropy, decks, self.stacked)
        return order


class Game(Struct):
    """A table after commit `seq`; at 0 it does not exist. `decide` only reads it, and `record` moves it on."""

    seq: int = 0
    commit_id: str = ""
    at: int = 0
    state: State = State()
    shoe: HiddenShoe = field(default_factory=HiddenShoe)
    seed: int | None = None
    opener: str | None = None
    ledger: Ledger = field(default_factory=Ledger)
    requests: dict[str, int] = {}
    epoch: str | None = None
    """The store's, when the latest commit was made. Another one now means that later commits may have been lost."""

    def committed(self, player: str, request: str) -> int | None:
        """The `seq` of the commit that this request has already made."""
        return self.requests.get(player + request)

    def record(self, commit: Commit, private: Private, state: State | None = None) -> None:
        """Take in the next stored commit. Whoever has just decided it may pass the state that it leads to."""
        before = self.state
        if state is None:
            # The ledger changes in place, so it waits until the whole commit is known to fold.
            state, followed = before, []
            for event in commit.events:
                if type(event) in COUNTED:
                    followed.append((state, event))
                state = apply(state, event, commit.at)
            for before, event in followed:
                self.ledger.follow(before, event)
        else:
            for event in commit.events:
                if type(event) in COUNTED:
                    self.ledger.follow(before, event)
        self.seq, self.commit_id, self.at, self.state = commit.seq, commit.commit_id, commit.at, state
        if private.secret is not None:
            self.shoe = HiddenShoe(private.secret, private.cards or (), commit.seq)
        if commit.seq == 1:
            self.opener = private.player
        if private.seed is not None:
            self.seed = private.seed
        if private.epoch is not None:
            self.epoch = private.epoch
        if private.player and private.request:
            self.requests[private.player + private.request] = commit.seq
        if commit.seq % 128 == 0:
            # The creation is kept for good, so that a repeated `create` always finds its own table.
            oldest = commit.seq - RETRY_WINDOW
            self.requests = {key: seq for key, seq in self.requests.items() if seq > oldest or seq == 1}
