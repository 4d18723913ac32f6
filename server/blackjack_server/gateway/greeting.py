"""Who a client is, and whether it is let in. Each address may guess at the password only slowly."""

import asyncio
import hmac
import secrets
from weakref import WeakValueDictionary

from blackjack_protocol import Refusal
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.wire.mini_app import user_token
from blackjack_protocol.wire.names import check_player_name, player_id
from blackjack_protocol.wire.replies import Welcome
from blackjack_protocol.wire.requests import PROTOCOL, Hello

from ..live import Clock
from . import limits
from .settings import Settings

_FEATURES = (
    *("ping", "scenes", "review", "host", "standings", "bots"),
    *("lang", "share", "plan", "spots", "odds", "admins", "forget"),
)
_POLL_SECONDS = 0.1


class Greeter:
    def __init__(self, settings: Settings, quotas: limits.Quotas, clock: Clock, url: str, page: str | None) -> None:
        self._password = (settings.password or "").encode(errors="replace")
        self._telegram, self._quotas, self._clock = settings.telegram, quotas, clock
        features = _FEATURES + ("telegram",) * bool(settings.telegram)
        self._about = url, features, page
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def greet(self, hello: Hello, address: str, lang: str) -> tuple[Welcome, str]:
        """The reply, and the player's token. A Telegram user is never told theirs. Raises `Refusal`."""
        check_player_name(hello.name)
        if hello.protocol != PROTOCOL:
            words = lazy_tr("This server speaks protocol {number}. Use a client that does.", number=PROTOCOL)
            raise Refusal("unsupported_protocol", words)
        if hello.telegram is None:
            self._check_password(hello.password, address)
            token = told = hello.token or secrets.token_hex(32)
            name = hello.name
        elif key := self._telegram:
            user = key.user_of(hello.telegram, self._clock(), self._password.decode())
            token, told, name = user_token(key.secret, user.id), "", user.name
        else:
            cure = lazy_tr("Play in the chat, or ask its host to set {variable}.", variable="BLACKJACK_TELEGRAM_KEY")
            raise Refusal("bad_password", lazy_tr("This server is not set up for Telegram's Mini App."), cure)
        return Welcome(hello.id, PROTOCOL, player_id(token), name, told, self._clock(), *self._about, lang), token

    def must_wait(self, given: str | None, address: str) -> bool:
        """The right password waits like any other, or the wait itself would answer the guess."""
        return bool(self._password and given) and (address in self._queues or self._guesses(address).empty)

    async def wait(self, address: str) -> None:
        """Until one more password may be checked. They go in order, so a guesser's neighbour gets a turn."""
        async with self._queues.setdefault(address, asyncio.Lock()):
            while self._guesses(address).empty:
                await asyncio.sleep(_POLL_SECONDS)

    def is_password(self, given: str | None, address: str) -> bool:
        right = not self._password or hmac.compare_digest((given or "").encode(), self._password)
        if given and not right:
            self._guesses(address).spend(1)
        return right

    def _check_password(self, given: str | None, address: str) -> None:
        if not self.is_password(given, address):
            wrong = lazy_tr("That password is wrong.") if given else lazy_tr("This server has a password.")
            cure = lazy_tr("Ask its host, and set {variable}.", variable="BLACKJACK_PASSWORD")
            raise Refusal("bad_password", wrong, cure)

    def _guesses(self, address: str) -> limits.Bucket:
        return self._quotas[limits.WRONG_PASSWORDS, address]
