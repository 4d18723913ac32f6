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
from blackjack_protocol.requests import MOVE_REQUESTS

from ..library.link import Unreachable
from ..messaging.labels import LABELS
from .api import BotApi, seconds_to_wait
from .commands import MENU, addressed, obey, read_command
from .keyboard import read_data
from .pacing import Pacing
from .polling import insist, new_updates
from .presses import OUTDATED, press
from .room import Room
from .rooms import Rooms
from .store import Store
from .updates import Message, Press, Update

_WAIT = "One moment: waiting for the table's server."
_AWAY = "The table's server cannot be reached. Your seat and funds are safe: try again in a moment."
_UNSEATED = f"You have no seat at this table. Press {LABELS['newgame']} to take one."
_FAULT = "The bot met a fault of its own. Tell whoever runs it."
_LATEST_ANSWER_SECONDS = 10

_logger = logging.getLogger("blackjack.telegram")


class Bridge:
    def __init__(self, server: str, origin: str, token: str, folder: Path, pacing: Pacing) -> None:
        store = Store(folder)
        self._rooms = Rooms(server, BotApi(origin, token, pacing.call), store, pacing)
        self.house = self._rooms.house

    async def run(self) -> None:
        """Until cancelled. Raises `BlackjackError` if Telegram refuses the token, or the server the password."""
        house = self.house
        try:
            await insist(house, lambda: house.api.introduce(MENU))
            await self._check_server()
            self._rooms.start()
            _logger.info("Dealing at https://t.me/%s for the server at %s.", house.api.username, house.server)
            async for update in new_updates(house):
                self._route(update)
        except sqlite3.Error as error:
            raise BlackjackError(f"Cannot keep the bridge's state: {error}. Check BLACKJACK_HOME's disk.") from None
        finally:
            await self._rooms.close()
            await house.api.close()
            house.store.close()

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
        command = read_command(message.text, self.house.api.username, in_group=in_group)
        if command is None:
            return
        room, user = self._rooms.get(message.chat.id, message.topic), message.person
        if in_group and command.word in MOVE_REQUESTS and not (user and user.id in room.binding.members):
            return
        room.binding.active_at = time.time()
        turn = room.binding.shown.turn if room.binding.shown else 0

        async def reply() -> None:
            done, text = await self._attempt(room, lambda: obey(room, user, command, turn))
            if text:
                room.message.note(text if done else addressed(room, user, text))

        self._rooms.spawn(reply())

    def _pressed(self, pressed: Press) -> None:
        message, data = pressed.message, read_data(pressed.data)
        room = message and self._rooms.of_message(message)
        if not (message and room and room.binding.table):
            return self._rooms.spawn(self._answer(pressed, OUTDATED))
        room.binding.active_at = time.time()
        shown = room.binding.shown
        shown = shown if shown and shown.message == message.message_id else None
        hint, pacing = data.word == "hint", self.house.pacing

        async def reply() -> None:
            work = asyncio.create_task(self._attempt(room, lambda: press(room, pressed.sender, data, shown)))
            try:
                await asyncio.wait([work], timeout=pacing.hint if hint else pacing.answer)
                if work.done():
                    done, text = work.result()
                    return await self._answer(pressed, text, alert=done and hint)
                await self._answer(pressed, _WAIT)
                done, text = await work
                if hint or not done:
                    room.message.note(addressed(room, pressed.sender, text))
            finally:
                work.cancel()

        return self._rooms.spawn(reply())

    async def _attempt(self, room: Room, work: Callable[[], Awaitable[str]]) -> tuple[bool, str]:
        """Whether it was done, and what to say."""
        try:
            async with asyncio.timeout(self.house.pacing.server), room.lock:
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
                        return await self.house.api.answer(pressed.id, text, alert=alert)
                    except RetryAfter as error:
                        await asyncio.sleep(seconds_to_wait(error))

    async def _check_server(self) -> None:
        try:
            async with self.house.connect():
                pass
        except Unreachable as error:
            _logger.warning("%s The bot goes on, and will play once it is there.", error)
