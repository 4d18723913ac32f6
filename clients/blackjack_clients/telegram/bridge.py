"""The bridge: hands each update to its chat's room, and answers every press once."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from telegram.error import RetryAfter, TelegramError

from blackjack_protocol import BlackjackError, Refusal
from blackjack_protocol.mini_app import MiniAppKey, User
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.view.phrases import NEW_GAME

from ..library.link import Unreachable
from .botapi.client import BotApi, seconds_to_wait
from .botapi.polling import new_updates, retry
from .botapi.updates import Message, Press, Update
from .render.keyboard import read_data
from .room.commands import MENU, addressed, read_command, run_command
from .room.presses import OUTDATED, press
from .room.room import Room
from .room.rooms import Rooms
from .store import Store
from .timings import Timings

_WAIT = "One moment: waiting for the table's server."
_AWAY = "The table's server cannot be reached. Your seat and funds are safe: try again in a moment."
_UNSEATED = f"You have no seat at this table. Press {NEW_GAME} to take one."
_FAULT = "The bot met a fault of its own. Tell whoever runs it."
_LATEST_ANSWER_SECONDS = 10
_SELF_TEST_SECONDS = 2

_logger = logging.getLogger("blackjack.telegram")


class Bridge:
    def __init__(self, server: str, origin: str, token: str, folder: Path, timings: Timings) -> None:
        self._rooms = Rooms(server, BotApi(origin, token, timings.call), Store(folder), timings)
        self.services = self._rooms.services
        self._key = MiniAppKey.of_bot(token, self.services.store.secret)

    async def run(self) -> None:
        """Until cancelled. Raises `BlackjackError` if Telegram refuses the token, or the server the password."""
        services = self.services
        try:
            await retry(services.api, services.timings, lambda: services.api.introduce(MENU))
            await self._check_server()
            await self._check_mini_app()
            self._rooms.start()
            _logger.info("Dealing at https://t.me/%s for the server at %s.", services.api.username, services.server)
            async for update in new_updates(services.api, services.store, services.timings):
                self._route(update)
        except sqlite3.Error as error:
            raise BlackjackError(f"Cannot keep the bridge's state: {error}. Check BLACKJACK_HOME's disk.") from None
        finally:
            await self._rooms.close()
            await services.api.close()
            services.store.close()

    def _route(self, update: Update) -> None:
        if update.callback_query:
            self._pressed(update.callback_query)
        elif message := update.message:
            if message.migrate_to_chat_id or message.migrate_from_chat_id:
                here = message.chat.id
                self._rooms.chat_moved(message.migrate_from_chat_id or here, message.migrate_to_chat_id or here)
            else:
                self._typed(message)
        elif (change := update.my_chat_member) and change.new_chat_member.status in ("kicked", "left"):
            self._rooms.chat_closed(change.chat.id)

    def _typed(self, message: Message) -> None:
        in_group = message.chat.id < 0
        command = read_command(message.text, self.services.api.username, in_group=in_group)
        if command is None:
            return
        room, user = self._rooms.get(message.chat.id, message.topic), message.person
        if in_group and command.word in MOVES and not (user and user.id in room.binding.members):
            return
        room.binding.active_at = time.time()
        turn = room.binding.shown.turn if room.binding.shown else 0

        async def reply() -> None:
            done, text = await self._attempt(room, lambda: run_command(room, user, command, turn))
            if text:
                room.message.note(text if done else addressed(room, user, text))

        self._rooms.tasks.spawn(reply())

    def _pressed(self, pressed: Press) -> None:
        message, data = pressed.message, read_data(pressed.data)
        room = message and self._rooms.of_message(message)
        if not (message and room and room.binding.table):
            return self._rooms.tasks.spawn(self._answer(pressed, OUTDATED))
        room.binding.active_at = time.time()
        shown = room.binding.shown
        shown = shown if shown and shown.message == message.message_id else None
        hint, timings = data.word == "hint", self.services.timings

        async def reply() -> None:
            work = asyncio.create_task(self._attempt(room, lambda: press(room, pressed.sender, data, shown)))
            try:
                await asyncio.wait([work], timeout=timings.hint if hint else timings.answer)
                if work.done():
                    done, text = work.result()
                    return await self._answer(pressed, text, alert=done and hint)
                await self._answer(pressed, _WAIT)
                done, text = await work
                if hint or not done:
                    room.message.note(addressed(room, pressed.sender, text))
            finally:
                work.cancel()

        return self._rooms.tasks.spawn(reply())

    async def _attempt(self, room: Room, work: Callable[[], Awaitable[str]]) -> tuple[bool, str]:
        """Whether it was done, and what to say."""
        try:
            async with asyncio.timeout(self.services.timings.server), room.lock:
                return True, await work()
        except (TimeoutError, Unreachable):
            return False, _AWAY
        except Refusal as refusal:
            if refusal.code == "bad_password":
                _logger.error("%s", refusal)
            return False, {"not_seated": _UNSEATED, "bad_password": _AWAY}.get(refusal.code, refusal.message)
        except BlackjackError as error:
            return False, str(error)
        except Exception:
            _logger.exception("Chat %d met a fault in the bridge.", room.binding.chat)
            return False, _FAULT

    async def _answer(self, pressed: Press, text: str, *, alert: bool = False) -> None:
        """Only a 429 says for sure that an answer did not arrive, so nothing else is tried again."""
        with contextlib.suppress(TelegramError, TimeoutError):
            async with asyncio.timeout(_LATEST_ANSWER_SECONDS):
                while True:
                    try:
                        return await self.services.api.answer(pressed.id, text, alert=alert)
                    except RetryAfter as error:
                        await asyncio.sleep(seconds_to_wait(error))

    async def _check_mini_app(self) -> None:
        """A server that is up answers before the first message is sent. One that is not is tried again meanwhile."""
        services, api = self.services, self.services.api
        bot, asked = User(int(api.bot_id), username=api.username), asyncio.Event()

        async def check() -> None:
            retry_seconds = services.timings.retry
            await services.mini_app.check(
                services.server, self._key, bot, has_app=api.has_mini_app, retry_seconds=retry_seconds
            )
            asked.set()

        self._rooms.tasks.spawn(check())
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asked.wait(), _SELF_TEST_SECONDS)

    async def _check_server(self) -> None:
        try:
            async with self.services.connect():
                pass
        except Unreachable as error:
            _logger.warning("%s The bot goes on, and will play once it is there.", error)
