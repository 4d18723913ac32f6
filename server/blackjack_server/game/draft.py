"""A commit in the making."""

from collections.abc import Callable
from typing import NamedTuple

from blackjack_protocol import Commit, Refusal, apply
from blackjack_protocol.cards import Card
from blackjack_protocol.events import Event

from .record import Game, Private

SecretSource = Callable[[], bytes]


class Player(NamedTuple):
    id: str
    name: str


OPERATOR = Player("operator", "The operator")
"""No token has this id, so no connection can be this player."""


class Draft:
    """The events decided so far and the state that they lead to. The game itself is left untouched."""

    __slots__ = (
        "cards",
        "epoch",
        "events",
        "game",
        "new_secret",
        "now",
        "refusal",
        "secret",
        "seed",
        "sender",
        "state",
        "states",
    )

    def __init__(self, game: Game, now: int, new_secret: SecretSource, refusal: Refusal | None = None) -> None:
        self.game = game
        self.now = now if now > game.at else game.at
        self.new_secret = new_secret
        self.state = game.state
        self.events: list[Event] = []
        self.states = [game.state]
        """The one before the events, and the one after each. Scenes are made from them."""
        self.sender: tuple[str | None, str | None] = (None, None)
        self.secret: str | None = None
        self.seed: int | None = None
        self.cards: tuple[Card, ...] | None = None
        self.epoch: str | None = None
        self.refusal = refusal
        """What to tell the sender, once the events are stored. Only `table_full` comes with any: it starts a clock."""

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = apply(self.state, event, self.now)
        self.states.append(self.state)

    def sealed(self, table: str, commit_id: str) -> tuple[Commit, Private]:
        """The two halves of the log entry."""
        commit = Commit(table, self.game.seq + 1, commit_id, self.state.round, self.now, tuple(self.events))
        return commit, Private(*self.sender, self.secret, self.seed, self.cards, self.epoch)
