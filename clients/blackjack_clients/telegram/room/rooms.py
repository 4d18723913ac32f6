"""The rooms that are in memory. Only chats that have lately been active have one."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from blackjack_protocol import Refusal

from ...library.link import Unreachable
from ..binding import Binding
from ..botapi.client import BotApi
from ..botapi.outbox import Outboxes
from ..botapi.updates import Message, User
from ..render.keyboard import table_tag
from ..store import Store
from ..tasks import Tasks, logger
from ..timings import Timings
from .room import Room
from .services import Services


class Rooms:
    def __init__(
        self,
        server: str,
        api: BotApi,
        store: Store,
        timings: Timings,
        allowed: frozenset[int] | None,
        start_param: Callable[[str], str],
    ) -> None:
        outboxes = Outboxes(timings, self.chat_moved, self.chat_closed)
        self.services = Services(server, api, store, outboxes, timings, allowed, start_param)
        self._open: dict[tuple[int, int], Room] = {}
        self.tasks = Tasks()

    def start(self) -> None:
        for binding in self.services.store.active_since(time.time() - self.services.timings.idle_chat):
            if self.services.allows(binding.chat):
                self.tasks.spawn(self._resume(self.get(binding.chat, binding.topic)))
        self.tasks.spawn(self._close_idle())

    async def close(self) -> None:
        await self.tasks.cancel()
        await asyncio.gather(*(room.sleep() for room in self._open.values()))
        await self.services.outboxes.close()

    def get(self, chat: int, topic: int) -> Room:
        if (chat, topic) not in self._open:
            kept = {binding.topic: binding for binding in self.services.store.bindings(chat)}
            lang = next((binding.lang for binding in kept.values()), "en")
            self._open[chat, topic] = Room(self.services, kept.get(topic) or Binding(chat, topic, lang=lang))
        return self._open[chat, topic]

    def if_open(self, chat: int, topic: int) -> Room | None:
        return self._open.get((chat, topic))

    def of_chat(self, chat: int) -> list[Room]:
        """A room for each of its topics that has a table."""
        return [self.get(chat, binding.topic) for binding in self.services.store.bindings(chat)]

    def of_message(self, message: Message) -> Room:
        """A message that is gone does not say which topic it was in."""
        for binding in () if message.date else self.services.store.bindings(message.chat.id):
            if binding.shown and binding.shown.message == message.message_id:
                return self.get(binding.chat, binding.topic)
        return self.get(message.chat.id, message.topic)

    def of_button(self, user: int, tag: str | None) -> Room | None:
        """For a press that names no chat: the one where this user plays at the button's table."""
        for binding in self.services.store.active_since(0) if tag else ():
            if user in binding.members and table_tag(binding.table or "") == tag and self.services.allows(binding.chat):
                return self.get(binding.chat, binding.topic)
        return None

    async def forget(self, user: User) -> None:
        """Have the server erase the user's name, and erase all that the bridge keeps of them."""
        services, player = self.services, self.services.player(user.id)
        async with services.connect(user.id) as client:
            for binding in services.store.active_since(-1):
                if binding.table and user.id in binding.members:
                    with contextlib.suppress(Refusal):
                        await (await client.watch(binding.table)).leave()
            await client.forget()
        for room in list(self._open.values()):
            room.binding.forget(user.id, player)
            room.players.names.pop(user.id, None)
        if private := self.if_open(user.id, 0):
            self._dismiss(private)
            services.outboxes.drop(user.id)
        services.store.forget_user(user.id)

    def chat_moved(self, old: int, new: int) -> None:
        """A group has become a supergroup. Its table goes with it, but its messages do not."""
        self.services.outboxes.drop(old)
        for binding in self.services.store.bindings(old):
            room = self.get(old, binding.topic)
            self._dismiss(self._open.get((new, binding.topic)))
            self._open[new, binding.topic] = self._open.pop((old, binding.topic))
            room.binding.chat, room.binding.shown, room.binding.outdated = new, None, []
            room.binding.former_chat = old
            self.services.store.save(room.binding)
            self.services.store.forget(binding)
            if self.services.allows(new):
                self.tasks.spawn(self._resume(room, afresh=True))

    def chat_closed(self, chat: int) -> None:
        """The bot is blocked or kicked. The binding stays, for when the chat next speaks to it."""
        for binding in self.services.store.bindings(chat):
            binding.active_at = 0
            self.services.store.save(binding)
        for room in [room for room in self._open.values() if room.binding.chat == chat]:
            self._dismiss(room)
        self.services.outboxes.drop(chat)

    async def _resume(self, room: Room, *, afresh: bool = False) -> None:
        """Follow the room's table again unasked, since a hand may be open."""
        while room.binding.table and self._open.get((room.binding.chat, room.binding.topic)) is room:
            try:
                async with room.lock:
                    if not room.watched:
                        await room.bind(room.binding.table)
                    room.refresh(afresh=afresh)
                    return
            except Unreachable:
                await asyncio.sleep(2 * self.services.timings.retry)
            except Refusal as refusal:
                logger.warning("Cannot follow the table of chat %d: %s", room.binding.chat, refusal)
                return

    async def _close_idle(self) -> None:
        timings = self.services.timings
        while True:
            await asyncio.sleep(timings.sweep)
            self.services.outboxes.prune()
            for room in list(self._open.values()):
                if room.lock.locked():
                    continue
                if time.time() - room.binding.active_at > timings.idle_chat:
                    self._dismiss(room)
                else:
                    await room.players.close(timings.idle_player)

    def _dismiss(self, room: Room | None) -> None:
        async def close(room: Room) -> None:
            async with room.lock:
                await room.sleep()

        if room and self._open.get(key := (room.binding.chat, room.binding.topic)) is room:
            del self._open[key]
            room.notes.silent = True
            self.tasks.spawn(close(room))
