"""What all the chats of one bridge share."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from blackjack_protocol.names import player_id

from ...library.client import Client, connect
from ...library.tokens import derived_token
from ..botapi.client import BotApi
from ..botapi.outbox import Outboxes
from ..store import Store
from ..timings import Timings


@dataclass(frozen=True)
class Services:
    server: str
    api: BotApi
    store: Store
    outboxes: Outboxes
    timings: Timings

    def player(self, user: int) -> str:
        return player_id(self._token(user))

    def connect(self, user: int = 0, name: str = "Telegram") -> AbstractAsyncContextManager[Client]:
        """User 0 is the bridge itself, which makes and watches tables and never sits down."""
        return connect(self.server, name, token=self._token(user))

    def _token(self, user: int) -> str:
        return derived_token(self.store.secret, f"telegram:{user}")
