"""What iterating over a table yields."""

from dataclasses import dataclass

from blackjack_protocol import Commit, State


@dataclass(frozen=True, slots=True)
class Committed:
    """A commit, with the state on either side of it."""

    commit: Commit
    before: State
    after: State


@dataclass(frozen=True, slots=True)
class Resynced:
    """The whole state: first on arrival, and again whenever it cannot be reached commit by commit."""

    state: State


@dataclass(frozen=True, slots=True)
class Chat:
    """`name` is the speaker's own choice. Show `label`, which marks a watcher or a namesake."""

    player: str
    name: str
    text: str
    label: str = ""


@dataclass(frozen=True, slots=True)
class LinkChanged:
    """The server, or its store, has gone away or come back. The library reconnects by itself."""

    online: bool


Update = Committed | Resynced | Chat | LinkChanged
