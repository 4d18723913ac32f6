"""The button that opens a chat's table as a Mini App. It is shown only once it is known to work."""

import asyncio
import logging
import time

from blackjack_protocol import Refusal
from blackjack_protocol.wire.mini_app import MiniAppKey, User, user_token
from blackjack_protocol.wire.names import player_id
from blackjack_protocol.wire.requests import PROTOCOL, Hello

from ..library.feed import Feeds
from ..library.link import Link, Unreachable, new_id

_NOT_SET = "In @BotFather, set the bot's Main Mini App to the server's https address."
_NO_KEY = "Start the server with BLACKJACK_TELEGRAM_KEY set to what 'blackjack telegram --print-key' prints."

_logger = logging.getLogger("blackjack.telegram")


class MiniApp:
    def __init__(self) -> None:
        self._bot = ""

    def link(self, table: str) -> str | None:
        """A plain link, since a `web_app` button works in no group."""
        return f"https://t.me/{self._bot}?startapp={table}" if self._bot else None

    async def check(self, server: str, key: MiniAppKey, bot: User, *, has_app: bool, retry_seconds: float) -> None:
        """Sign in as a page would, and offer the button if the server takes that for the bridge's own player."""
        if not has_app:
            return _logger.info("The Mini App is off. %s", _NOT_SET)
        while (agreed := await _server_agrees(server, key, bot)) is None:
            await asyncio.sleep(retry_seconds)
        if not agreed:
            return _logger.warning("The Mini App is off: the server does not have this bridge's key. %s", _NO_KEY)
        self._bot = bot.username
        return _logger.info("The Mini App is on.")


async def _server_agrees(server: str, key: MiniAppKey, user: User) -> bool | None:
    """None if it cannot be asked just now."""
    hello = Hello(new_id(), PROTOCOL, user.name, telegram=key.sign(user, time.time_ns() // 1_000_000))
    link = Link(server, hello, Feeds())
    try:
        await link.open()
    except Unreachable:
        return None
    except Refusal as refusal:
        return False if refusal.code == "bad_password" else None
    await link.close()
    return link.welcome.player == player_id(user_token(key.secret, user.id))
