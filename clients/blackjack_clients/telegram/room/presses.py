"""Answering every press once, and soon."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial

from telegram.error import RetryAfter, TelegramError

from blackjack_protocol import BlackjackError, Refusal
from blackjack_protocol.text import Words, lazy_tr, speaking, tr
from blackjack_protocol.text.languages import language_for
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.view.phrases import NEW_GAME

from ...library.link import Unreachable
from ..botapi.client import seconds_to_wait
from ..botapi.updates import Press, User
from ..render.keyboard import Data, read_data, table_tag
from ..tasks import logger
from . import actions, hosting, language
from .commands import addressed, run_command
from .room import Room
from .rooms import Rooms
from .typed import Command

_WAIT = lazy_tr("One moment: waiting for the table's server.")
_AWAY = lazy_tr("The table's server cannot be reached, and a turn's clock may be running. Try again in a moment.")
_UNSEATED = lazy_tr("You have no seat at this table. Press {button} to take one.", button=NEW_GAME)
_LATEST_ANSWER_SECONDS = 10
_FULL_POLL = 100


def not_listed(chat: int) -> str:
    return tr("This bot is private. Whoever runs it can let this chat in, with --allow-chat {chat}.", chat=chat)


async def attempt(room: Room, user: User | None, work: Callable[[], Awaitable[str | None]]) -> tuple[bool, str]:
    """Whether it was done, and what to say. With a `user`, only if the chat has not removed them."""
    try:
        async with asyncio.timeout(room.services.timings.server), room.lock:
            if user:
                room.players.names[user.id] = user.name
                await hosting.check_member(room, user)
            return True, await work() or ""
    except (TimeoutError, Unreachable):
        return False, str(_AWAY)
    except Refusal as refusal:
        if refusal.code == "bad_password":
            logger.error("%s", refusal)
        return False, str({"not_seated": _UNSEATED, "bad_password": _AWAY}.get(refusal.code, refusal.message))
    except BlackjackError as error:
        return False, error.message
    except Exception:
        logger.exception("Chat %d met a fault in the bridge.", room.binding.chat)
        return False, tr("The bot met a fault of its own. Tell whoever runs it.")


class Presses:
    """A press is answered with its outcome. Those of a burst are all answered first, and played afterwards."""

    def __init__(self, rooms: Rooms) -> None:
        self._rooms, self._services = rooms, rooms.services
        self._unanswered, self._more_to_come = 0, False
        self._answered = asyncio.Event()
        self._answered.set()

    def expect(self, count: int) -> None:
        """This many presses have come in one poll. The tail of a burst may come in the next."""
        timings, self._more_to_come = self._services.timings, count >= _FULL_POLL
        if count > timings.burst and self._answered.is_set():
            self._answered = asyncio.Event()
            # An answer that hangs must not hold up play.
            asyncio.get_running_loop().call_later(timings.burst_hold, self._answered.set)

    def take(self, press: Press) -> None:
        message, user, data = press.message, press.sender, read_data(press.data)
        spawn, chat = self._rooms.tasks.spawn, message.chat.id if message else user.id
        room = None if message else self._rooms.of_button(user.id, data.table)
        if not (room or self._services.allows(chat)):
            with speaking(language_for(user.language_code)):
                spawn(self._answer(press, not_listed(chat)))
            return
        room = room or (self._rooms.of_message(message) if message else self._rooms.get(chat, 0))
        language.follow_user(room, user)
        with speaking(room.binding.language):
            spawn(self._reply(room, press, data))

    def _reply(self, room: Room, press: Press, data: Data) -> Coroutine[None, None, None]:
        """Notes what the press meant as it arrived, and returns the work that answers it."""
        user, command, timings = press.sender, Command.of_button(press.data), self._services.timings
        if not (room.binding.table or command):
            return self._answer(press, actions.OUTDATED)
        room.binding.active_at = time.time()
        shown = room.binding.shown
        shown = shown if shown and (not press.message or shown.message == press.message.message_id) else None
        hint = data.word == "hint"

        async def act() -> str:
            if not command:
                return await actions.press(room, user, data, shown)
            room.notes.add(await run_command(self._rooms, room, user, command, 0))
            return ""

        guarded = act if hint else partial(actions.once, room, user, time.monotonic(), act)
        play = partial(attempt, room, None if command and command.is_personal else user, guarded)

        async def with_outcome() -> None:
            work = asyncio.create_task(play())
            try:
                await asyncio.wait([work], timeout=timings.hint if hint or command else timings.answer)
                if work.done():
                    done, text = work.result()
                    return await self._answer(press, text, alert=done and hint)
                await self._answer(press, _WAIT)
                tell(*await work)
            finally:
                work.cancel()

        async def after(answered: asyncio.Event) -> None:
            await answered.wait()
            tell(*await play())

        def tell(done: bool, text: str) -> None:
            if hint or not done:
                room.notes.add(addressed(room, user, text))

        if hint or self._answered.is_set():
            return with_outcome()
        refused = _refused_at_sight(room, user, data)
        answer = self._answer_in_burst(press, refused)
        self._unanswered += 1
        if refused:
            return answer
        self._rooms.tasks.spawn(answer)
        return after(self._answered)

    async def _answer_in_burst(self, press: Press, text: str) -> None:
        await self._answer(press, text)
        self._unanswered -= 1
        if not (self._unanswered or self._more_to_come):
            self._answered.set()

    async def _answer(self, press: Press, text: Words, *, alert: bool = False) -> None:
        """Only a 429 says for sure that an answer did not arrive, so nothing else is tried again."""
        with contextlib.suppress(TelegramError, TimeoutError):
            async with asyncio.timeout(_LATEST_ANSWER_SECONDS):
                while True:
                    try:
                        return await self._services.api.answer(press.id, str(text), alert=alert)
                    except RetryAfter as error:
                        await asyncio.sleep(seconds_to_wait(error))


def _refused_at_sight(room: Room, user: User, data: Data) -> str:
    """Why a move is stale or another's, where that needs no word from the server."""
    table = room.watched
    if table and data.word in MOVES and data.number is not None and data.table == table_tag(table.name):
        try:
            actions.own_turn(room, table.state, user, data.number)
        except Refusal as refusal:
            return refusal.message
    return ""
