"""Long polling that gets past outages and a rival, and yields each update once."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import TypeVar

from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from blackjack_protocol import BlackjackError

from ...library.dialing import backoff
from ..store import Store
from ..tasks import logger
from ..timings import Timings
from .client import NEW_TOKEN, BotApi, seconds_to_wait
from .updates import Update

T = TypeVar("T")

_RIVAL = "Another program is polling with this bot's token (409). Stop that one."
_WEBHOOK_SET = "Another program has given this bot a webhook (409). Stop it, and restart with --delete-webhook."
_HAS_WEBHOOK = (
    "This bot has a webhook, so another program gets its messages. Make a new bot with @BotFather, "
    "or add --delete-webhook to take this one from that program."
)


async def retry(api: BotApi, timings: Timings, call: Callable[[], Awaitable[T]]) -> T:
    """Make a call until it succeeds. Only a refused token ends that, and each trouble is told once."""
    told, failures = "", 0
    while True:
        wait = backoff(failures, timings.retry, 8 * timings.retry)
        try:
            result = await call()
        except InvalidToken as error:
            # A 404 is the answer to a malformed token, and also what any other web server would say.
            address = " Check --api-url too." if "not found" in error.message.lower() else ""
            raise BlackjackError(f"Telegram refused the bot's token. {NEW_TOKEN}{address}") from None
        except RetryAfter as error:
            wait, trouble = seconds_to_wait(error), "Telegram asks the bot to slow down."
        except Conflict as error:
            trouble = _WEBHOOK_SET if "webhook" in error.message.lower() else _RIVAL
        except TelegramError as error:
            trouble = f"Cannot reach the Bot API: {api.describe(error).rstrip('.: ')}. Check the network."
        else:
            if told:
                logger.info("The Bot API answers again.")
            return result
        if trouble != told:
            logger.warning("%s Trying again.", told := trouble)
        failures += 1
        await asyncio.sleep(wait)


async def claim_bot(api: BotApi, timings: Timings, *, delete_webhook: bool) -> None:
    """Raises `BlackjackError` if the bot has a webhook that may not be deleted. Call it before changing the bot."""
    if not await retry(api, timings, api.has_webhook):
        return
    if not delete_webhook:
        raise BlackjackError(_HAS_WEBHOOK)
    await retry(api, timings, api.delete_webhook)
    logger.warning("This bot had a webhook, which keeps updates from the bridge. It has been deleted.")


async def new_updates(api: BotApi, store: Store, timings: Timings) -> AsyncIterator[list[Update]]:
    """Each poll's updates. They are noted before they are acted on, so a crash never plays a press twice."""
    updates = await retry(api, timings, partial(api.updates, None, 0))
    while True:
        # After a silent week ids restart at random, and an old offset would throw the new updates away.
        offset = updates[-1].update_id + 1 if updates else None
        keys = [
            f"press {update.callback_query.id}" if update.callback_query else f"{api.bot_id} {update.update_id}"
            for update in updates
        ]
        yield [update for update, new in zip(updates, store.first_sight(keys), strict=True) if new]
        updates = await retry(api, timings, partial(api.updates, offset, timings.poll))
