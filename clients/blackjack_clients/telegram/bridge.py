"""The bridge: hands each update to its chat's room."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from pathlib import Path

from blackjack_protocol import BlackjackError
from blackjack_protocol.text import lazy_tr, speaking, tr
from blackjack_protocol.text.languages import language_for
from blackjack_protocol.wire.mini_app import MiniAppKey, User

from ..library.link import Unreachable
from .botapi.client import BotApi
from .botapi.polling import claim_bot, new_updates, retry
from .botapi.updates import ANONYMOUS, Membership, Message, Update
from .mini_app import mini_app_works
from .room import hosting, language
from .room.commands import addressed, run_command, welcome
from .room.presses import Presses, attempt, not_listed
from .room.room import Room
from .room.rooms import Rooms
from .room.typed import read_command
from .store import Store
from .tasks import logger
from .timings import Timings

_STALE = lazy_tr("That message waited too long for the bot, so nothing was done. Send it again if you still mean it.")
_NO_MINI_APP = "In @BotFather, set the bot's Main Mini App to the server's https address."
_NO_CHATS = (
    "The bridge has a password and no list of chats, so it serves none. Send the bot /start to learn a chat's id, "
    "and restart with --allow-chat ID. With --allow-chat all, anyone who finds the bot plays without the password."
)
_MOST_TURNED_AWAY = 10_000
_SELF_TEST_SECONDS = 2


class Bridge:
    def __init__(
        self, server: str, origin: str, token: str, folder: Path, timings: Timings, allowed: Collection[int] | None = ()
    ) -> None:
        """`allowed` is None for every chat. If it is empty, a bridge with a password serves none, and any other all."""
        password = os.environ.get("BLACKJACK_PASSWORD", "")
        chats = frozenset(allowed) if allowed is not None and (allowed or password) else None
        api, store = BotApi(origin, token, timings.call), Store(folder)
        self._key = MiniAppKey.of_bot(token, store.secret)
        self._rooms = Rooms(server, api, store, timings, chats, partial(self._key.start_param, password=password))
        self._presses = Presses(self._rooms)
        self._turned_away: set[int] = set()
        self.services = self._rooms.services

    async def run(self, *, delete_webhook: bool = False) -> None:
        """Until cancelled. Raises `BlackjackError` for a refused token or password, or another's webhook."""
        services = self.services
        try:
            await retry(services.api, services.timings, services.api.introduce)
            await claim_bot(services.api, services.timings, delete_webhook=delete_webhook)
            self._rooms.tasks.spawn(language.set_menus(services))
            await self._check_server()
            await self._check_mini_app()
            self._rooms.start()
            logger.info("Dealing at https://t.me/%s for the server at %s.", services.api.username, services.server)
            if services.allowed == frozenset():
                logger.warning(_NO_CHATS)
            async for updates in new_updates(services.api, services.store, services.timings):
                self._presses.expect(sum(1 for update in updates if update.callback_query))
                for update in updates:
                    self._route(update)
        except sqlite3.Error as error:
            raise BlackjackError(f"Cannot keep the bridge's state: {error}. Check BLACKJACK_HOME's disk.") from None
        finally:
            await self._rooms.close()
            await services.api.close()
            services.store.close()

    def _route(self, update: Update) -> None:
        if update.callback_query:
            self._presses.take(update.callback_query)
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
            if change.old_chat_member and change.old_chat_member.is_admin != member.is_admin:
                for room in self._allowed_rooms(change.chat.id):
                    self._unasked(room, partial(hosting.recheck_admins, room))

    def _added_or_removed(self, change: Membership) -> None:
        chat, before = change.chat.id, change.old_chat_member
        if change.new_chat_member.is_gone:
            self._rooms.chat_closed(chat)
        elif chat < 0 and before and before.is_gone and self._admits(chat):
            room = self._rooms.get(chat, 0)
            room.binding.active_at = time.time()
            with speaking(room.binding.language):
                welcome(room, offer_table=True)

    def _came_or_went(self, chat: int, user: User, *, gone: bool) -> None:
        act = hosting.remove if gone else hosting.readmit
        for room in self._allowed_rooms(chat):
            if user.id in (room.binding.members if gone else room.binding.removed):
                self._unasked(room, partial(act, room, user))

    def _allowed_rooms(self, chat: int) -> list[Room]:
        return [room for room in self._rooms.of_chat(chat) if room.binding.table] if self.services.allows(chat) else []

    def _unasked(self, room: Room, work: Callable[[], Awaitable[None]]) -> None:
        room.binding.active_at = time.time()
        with speaking(room.binding.language):
            self._rooms.tasks.spawn(attempt(room, None, work))

    def _admits(self, chat: int) -> bool:
        """A chat that is not listed is told so once, and nothing about it is stored."""
        if self.services.allows(chat):
            return True
        if chat not in self._turned_away and len(self._turned_away) < _MOST_TURNED_AWAY:
            self._turned_away.add(chat)
            self.services.outboxes.post(chat, partial(self.services.api.send, chat, 0, not_listed(chat)))
        return False

    def _typed(self, message: Message) -> None:
        chat, person = message.chat.id, message.person
        following = self._rooms.if_open(chat, message.topic)
        if person and chat > 0 and self.services.allows(chat):
            language.follow_user(following := self._rooms.get(chat, message.topic), person)
        if following:
            following.message.messages_since += 1
        with speaking(
            following.binding.language if following else language_for(person.language_code if person else None)
        ):
            command = read_command(message, self.services.api.usernames)
            if command is None or (
                command.may_be_talk and not (following and person and person.id in following.binding.members)
            ):
                return
            if not self._admits(chat):
                return
        room = self._rooms.get(chat, message.topic)
        room.binding.active_at = time.time()
        if command.acts and time.time() - message.date > self.services.timings.stale:
            room.notes.add("" if command.may_be_talk else _STALE)
            return
        turn = room.binding.shown.turn if room.binding.shown else 0

        async def reply(user: User) -> None:
            work = partial(run_command, self._rooms, room, user, command, turn)
            done, text = await attempt(room, None if command.is_personal else user, work)
            room.notes.add(text if done else addressed(room, user, text))

        with speaking(room.binding.language):
            self._rooms.tasks.spawn(reply(person or User(ANONYMOUS, first_name=tr("An admin"))))

    async def _check_mini_app(self) -> None:
        """A server that is up answers before the first message is sent. One that is not is tried again meanwhile."""
        services, bot = self.services, User(int(self.services.api.bot_id), username=self.services.api.username)

        async def check() -> None:
            if not services.api.has_mini_app:
                logger.info("The Mini App is off. %s", _NO_MINI_APP)
            elif await mini_app_works(
                services.server, self._key, bot, services.start_param("main"), services.timings.retry
            ):
                services.has_mini_app.set()

        await asyncio.wait([self._rooms.tasks.spawn(check())], timeout=_SELF_TEST_SECONDS)

    async def _check_server(self) -> None:
        try:
            async with self.services.connect():
                pass
        except Unreachable as error:
            logger.warning("%s The bot goes on, and will play once it is there.", error)
