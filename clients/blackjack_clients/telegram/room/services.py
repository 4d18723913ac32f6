"""What all the chats of one bridge share."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field

from blackjack_protocol.wire.mini_app import user_token
from blackjack_protocol.wire.names import player_id

from ...library.client import Client, connect
from ..botapi.client import BotApi
from ..botapi.outbox import Outboxes
from ..mini_app import MiniApp
from ..store import Store
from ..timings import Timings


@dataclass(frozen=True)
class Services:
    server: str
    api: BotApi
    store: Store
    outboxes: Outboxes
    timings: Timings
    allowed: frozenset[int]
    """The only chats that may use the bot. Empty for all."""
    mini_app: MiniApp = field(default_factory=MiniApp)

    def allows(self, chat: int) -> bool:
        """A group that has become a supergroup is still allowed under its old id."""
        if not self.allowed or chat in self.allowed:
            return True
        return any(binding.former_chat in self.allowed for binding in self.store.bindings(chat))

    def player(self, user: int) -> str:
        return player_id(self._token(user))

    def connect(self, user: int = 0, name: str = "Telegram") -> AbstractAsyncContextManager[Client]:
        """User 0 is the bridge itself, which makes and watches tables and never plays."""
        return connect(self.server, name, token=self._token(user))

    def _token(self, user: int) -> str:
        return user_token(self.store.secret, user)
