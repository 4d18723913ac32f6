"""The Mini App's self-test. The button that opens it is shown only once this has passed."""

import asyncio
import time

from blackjack_protocol import Refusal
from blackjack_protocol.wire.mini_app import MiniAppKey, User, user_token
from blackjack_protocol.wire.names import player_id
from blackjack_protocol.wire.requests import PROTOCOL, Hello

from ..library.feed import Feeds
from ..library.link import Link, Unreachable, new_id
from .tasks import logger

_NO_KEY = "Start the server with BLACKJACK_TELEGRAM_KEY set to what 'blackjack telegram --print-key' prints."


async def mini_app_works(server: str, key: MiniAppKey, bot: User, start_param: str, retry_seconds: float) -> bool:
    """Sign in as a page would, and see whether the server takes that for the bridge's own player."""
    while (agreed := await _server_agrees(server, key, bot, start_param)) is None:
        await asyncio.sleep(retry_seconds)
    if agreed:
        logger.info("The Mini App is on.")
    else:
        logger.warning("The Mini App is off: the server does not have this bridge's key. %s", _NO_KEY)
    return agreed


async def _server_agrees(server: str, key: MiniAppKey, user: User, start_param: str) -> bool | None:
    """None if it cannot be asked just now."""
    hello = Hello(new_id(), PROTOCOL, user.name, telegram=key.sign(user, time.time_ns() // 1_000_000, start_param))
    link = Link(server, hello, Feeds())
    try:
        await link.open()
    except Unreachable:
        return None
    except Refusal as refusal:
        return False if refusal.code == "bad_password" else None
    await link.close()
    return link.welcome.player == player_id(user_token(key.secret, user.id))
