"""The rooms that are in memory. Only chats that have lately been active have one."""

import asyncio
import logging
import time
from collections.abc import Coroutine

from blackjack_protocol import Refusal

from ..library.link import Unreachable
from .api import BotApi
from .house import House
from .outbox import Outboxes
from .pacing import Pacing
from .room import Room
from .store import Binding, Store
from .updates import Message

_logger = logging.getLogger("blackjack.telegram")


class Rooms:
    def __init__(self, server: str, api: BotApi, store: Store, pacing: Pacing) -> None:
        self.house = House(server, api, store, Outboxes(pacing, self), pacing)
        self._open: dict[tuple[int, int], Room] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        for binding in self.house.store.active_since(time.time() - self.house.pacing.idle_chat):
            self.spawn(self._resume(self.get(binding.chat, binding.topic)))
        self.spawn(self._keep_house())

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*(room.sleep() for room in self._open.values()))
        await self.house.outboxes.close()

    def get(self, chat: int, topic: int) -> Room:
        if (chat, topic) not in self._open:
            kept = (binding for binding in self.house.store.bindings(chat) if binding.topic == topic)
            self._open[chat, topic] = Room(self.house, next(kept, Binding(chat, topic)))
        return self._open[chat, topic]

    def of_message(self, message: Message) -> Room:
        """A message that is gone does not say which topic it was in."""
        for binding in () if message.date else self.house.store.bindings(message.chat.id):
            if binding.shown and binding.shown.message == message.message_id:
                return self.get(binding.chat, binding.topic)
        return self.get(message.chat.id, message.topic)

    def chat_moved(self, old: int, new: int) -> None:
        """A group has become a supergroup. Its table goes with it, but its messages do not."""
        self.house.outboxes.drop(old)
        for binding in self.house.store.bindings(old):
            room = self.get(old, binding.topic)
            self._dismiss(self._open.get((new, binding.topic)))
            self._open[new, binding.topic] = self._open.pop((old, binding.topic))
            room.binding.chat, room.binding.shown, room.binding.outdated = new, None, []
            self.house.store.save(room.binding)
            self.house.store.forget(binding)
            self.spawn(self._resume(room, afresh=True))

    def chat_closed(self, chat: int) -> None:
        """The bot is blocked or kicked. The binding stays, for when the chat next speaks to it."""
        for binding in self.house.store.bindings(chat):
            binding.active_at = 0
            self.house.store.save(binding)
        for room in [room for room in self._open.values() if room.binding.chat == chat]:
            self._dismiss(room)
        self.house.outboxes.drop(chat)

    async def _resume(self, room: Room, *, afresh: bool = False) -> None:
        """Follow the room's table again unasked, since a hand may be open."""
        while room.binding.table and self._open.get((room.binding.chat, room.binding.topic)) is room:
            try:
                async with room.lock:
                    if not room.awake:
                        await room.bind(room.binding.table)
                    room.refresh(afresh=afresh)
                    return
            except Unreachable:
                await asyncio.sleep(2 * self.house.pacing.retry)
            except Refusal as refusal:
                _logger.warning("Cannot follow the table of chat %d: %s", room.binding.chat, refusal)
                return

    async def _keep_house(self) -> None:
        pacing = self.house.pacing
        while True:
            await asyncio.sleep(pacing.housekeeping)
            self.house.outboxes.prune()
            for room in list(self._open.values()):
                if room.lock.locked():
                    continue
                if time.time() - room.binding.active_at > pacing.idle_chat:
                    self._dismiss(room)
                else:
                    await room.players.close(pacing.idle_player)

    def _dismiss(self, room: Room | None) -> None:
        async def close(room: Room) -> None:
            async with room.lock:
                await room.sleep()

        if room and self._open.get(key := (room.binding.chat, room.binding.topic)) is room:
            del self._open[key]
            room.message.silence()
            self.spawn(close(room))

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
