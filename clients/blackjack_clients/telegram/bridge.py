"""The bridge: hands each update to its chat's room, and answers every press once."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import partial
from pathlib import Path

from telegram.error import RetryAfter, TelegramError

from blackjack_protocol import BlackjackError, Refusal
from blackjack_protocol.text import Words, lazy_tr, tr
from blackjack_protocol.view.phrases import NEW_GAME
from blackjack_protocol.wire.mini_app import MiniAppKey, User

from ..library.link import Unreachable
from .botapi.client import BotApi, seconds_to_wait
from .botapi.polling import new_updates, retry
from .botapi.updates import Membership, Message, Press, Update
from .mini_app import mini_app_works
from .render.keyboard import read_data
from .room import actions, hosting
from .room.commands import addressed, run_command, welcome
from .room.room import Room
from .room.rooms import Rooms
from .room.typed import MENU, Command, read_command
from .store import Store
from .tasks import logger
from .timings import Timings

_WAIT = lazy_tr("One moment: waiting for the table's server.")
_AWAY = lazy_tr("The table's server cannot be reached. Your seat and funds are safe: try again in a moment.")
_UNSEATED = lazy_tr("You have no seat at this table. Press {button} to take one.", button=NEW_GAME)
_STALE = lazy_tr("That message waited too long for the bot, so nothing was done. Send it again if you still mean it.")
_NO_MINI_APP = "In @BotFather, set the bot's Main Mini App to the server's https address."
_MOST_TURNED_AWAY = 10_000
_LATEST_ANSWER_SECONDS = 10
_SELF_TEST_SECONDS = 2


class Bridge:
    def __init__(
        self, server: str, origin: str, token: str, folder: Path, timings: Timings, allowed: Iterable[int] = ()
    ) -> None:
        self._rooms = Rooms(server, BotApi(origin, token, timings.call), Store(folder), timings, frozenset(allowed))
        self._turned_away: set[int] = set()
        self.services = self._rooms.services
        self._key = MiniAppKey.of_bot(token, self.services.store.secret)

    async def run(self) -> None:
        """Until cancelled. Raises `BlackjackError` if Telegram refuses the token, or the server the password."""
        services = self.services
        try:
            await retry(services.api, services.timings, services.api.introduce)
            self._rooms.tasks.spawn(self._set_menu())
            await self._check_server()
            await self._check_mini_app()
            self._rooms.start()
            logger.info("Dealing at https://t.me/%s for the server at %s.", services.api.username, services.server)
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
            self._rooms.tasks.spawn(self._pressed(update.callback_query))
        elif message := update.message:
            if message.migrate_to_chat_id or message.migrate_from_chat_id:
                here = message.chat.id
                self._rooms.chat_moved(message.migrate_from_chat_id or here, message.migrate_to_chat_id or here)
            elif message.left_chat_member or message.new_chat_members:
                for user in filter(None, (message.left_chat_member, *message.new_chat_members)):
                    self._came_or_went(message.chat.id, user, gone=user is message.left_chat_member)
            else:
                self._typed(message)
        elif update.my_chat_member:
            self._added_or_removed(update.my_chat_member)
        elif (change := update.chat_member) and (member := change.new_chat_member).user:
            self._came_or_went(change.chat.id, member.user, gone=member.is_gone)

    def _added_or_removed(self, change: Membership) -> None:
        chat, before = change.chat.id, change.old_chat_member
        if change.new_chat_member.is_gone:
            self._rooms.chat_closed(chat)
        elif chat < 0 and before and before.is_gone and self._admits(chat):
            room = self._rooms.get(chat, 0)
            room.binding.active_at = time.time()
            welcome(room, offer_table=True)

    def _came_or_went(self, chat: int, user: User, *, gone: bool) -> None:
        act = hosting.remove if gone else hosting.readmit
        for room in self._rooms.of_chat(chat) if self.services.allows(chat) else ():
            if user.id in (room.binding.members if gone else room.binding.removed):
                room.binding.active_at = time.time()
                self._rooms.tasks.spawn(self._attempt(room, None, partial(act, room, user)))

    def _admits(self, chat: int) -> bool:
        """A chat that is not listed is told so once, and nothing about it is stored."""
        if self.services.allows(chat):
            return True
        if chat not in self._turned_away and len(self._turned_away) < _MOST_TURNED_AWAY:
            self._turned_away.add(chat)
            self.services.outboxes.post(chat, partial(self.services.api.send, chat, 0, _private(chat)))
        return False

    def _typed(self, message: Message) -> None:
        chat, user = message.chat.id, message.person
        if following := self._rooms.if_open(chat, message.topic):
            following.message.messages_since += 1
        command = read_command(message, self.services.api.username)
        if command is None or (
            command.may_be_talk and not (following and user and user.id in following.binding.members)
        ):
            return
        if not self._admits(chat):
            return
        room = self._rooms.get(chat, message.topic)
        room.binding.active_at = time.time()
        if command.acts and time.time() - message.date > self.services.timings.stale:
            room.notes.add("" if command.may_be_talk else str(_STALE))
            return
        turn = room.binding.shown.turn if room.binding.shown else 0

        async def reply() -> None:
            done, text = await self._attempt(room, user, partial(run_command, room, user, command, turn))
            room.notes.add(text if done else addressed(room, user, text))

        self._rooms.tasks.spawn(reply())

    def _pressed(self, pressed: Press) -> Coroutine[None, None, None]:
        """Notes what the press meant as it arrived, and returns the work that answers it."""
        message, user, data = pressed.message, pressed.sender, read_data(pressed.data)
        if message and not self.services.allows(message.chat.id):
            return self._answer(pressed, _private(message.chat.id))
        room, command = message and self._rooms.of_message(message), Command.of_button(pressed.data)
        if not (message and room and (room.binding.table or command)):
            return self._answer(pressed, actions.OUTDATED)
        room.binding.active_at = time.time()
        shown = room.binding.shown
        shown = shown if shown and shown.message == message.message_id else None
        hint, timings = data.word == "hint", self.services.timings

        async def act() -> str:
            if not command:
                return await actions.press(room, user, data, shown)
            room.notes.add(await run_command(room, user, command, 0))
            return ""

        guarded = act if hint else partial(actions.once, room, user, time.monotonic(), act)

        async def reply() -> None:
            work = asyncio.create_task(self._attempt(room, user, guarded))
            try:
                await asyncio.wait([work], timeout=timings.hint if hint or command else timings.answer)
                if work.done():
                    done, text = work.result()
                    return await self._answer(pressed, text, alert=done and hint)
                await self._answer(pressed, _WAIT)
                done, text = await work
                if hint or not done:
                    room.notes.add(addressed(room, user, text))
            finally:
                work.cancel()

        return reply()

    async def _attempt(
        self, room: Room, user: User | None, work: Callable[[], Awaitable[str | None]]
    ) -> tuple[bool, str]:
        """Whether it was done, and what to say."""
        try:
            async with asyncio.timeout(self.services.timings.server), room.lock:
                if user:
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

    async def _answer(self, pressed: Press, text: Words, *, alert: bool = False) -> None:
        """Only a 429 says for sure that an answer did not arrive, so nothing else is tried again."""
        with contextlib.suppress(TelegramError, TimeoutError):
            async with asyncio.timeout(_LATEST_ANSWER_SECONDS):
                while True:
                    try:
                        return await self.services.api.answer(pressed.id, str(text), alert=alert)
                    except RetryAfter as error:
                        await asyncio.sleep(seconds_to_wait(error))

    async def _set_menu(self) -> None:
        """A few restarts earn this call a wait of minutes, which must not hold up play."""
        with contextlib.suppress(BlackjackError):  # Polling reports a refused token.
            await retry(self.services.api, self.services.timings, partial(self.services.api.set_menu, MENU))

    async def _check_mini_app(self) -> None:
        """A server that is up answers before the first message is sent. One that is not is tried again meanwhile."""
        services, bot = self.services, User(int(self.services.api.bot_id), username=self.services.api.username)

        async def check() -> None:
            if not services.api.has_mini_app:
                logger.info("The Mini App is off. %s", _NO_MINI_APP)
            elif await mini_app_works(services.server, self._key, bot, services.timings.retry):
                services.has_mini_app.set()

        await asyncio.wait([self._rooms.tasks.spawn(check())], timeout=_SELF_TEST_SECONDS)

    async def _check_server(self) -> None:
        try:
            async with self.services.connect():
                pass
        except Unreachable as error:
            logger.warning("%s The bot goes on, and will play once it is there.", error)


def _private(chat: int) -> str:
    return tr("This bot is private. Whoever runs it can let this chat in, with --allow-chat {chat}.", chat=chat)
