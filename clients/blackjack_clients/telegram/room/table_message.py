"""What a chat is sent: its one table message, edited in place and fresh each round, and notes beside it."""

import asyncio
import dataclasses
from concurrent.futures import ThreadPoolExecutor

from telegram.error import BadRequest, TelegramError

from ..binding import Binding, Shown
from ..botapi.outbox import Job
from ..render.image import draw_table
from ..render.message import Content
from .services import Services

_MOST_ROUNDS = 3
_MOST_NOTES = 10
_NOTE_LENGTH = 2000
"""In characters, each of which may be two of the 4,096 units that Telegram allows."""
_NO_PHOTOS = "I may not send photos here, and the table is one. Ask an admin to allow them, then send /play."

# One thread, which also keeps Pillow's fonts from being used by two at once.
_drawing = ThreadPoolExecutor(1, "drawing")


class TableMessage:
    def __init__(self, services: Services, binding: Binding) -> None:
        self._services, self._binding = services, binding
        self._unsent: list[Content] = []
        """The latest unsent content of each round, so that a result is seen even if the next deal follows at once."""
        self._sending = False
        self._afresh = False
        self._silent = False
        self._notes: list[str] = []

    def show(self, content: Content, *, afresh: bool = False) -> None:
        """With `afresh`, in a new message at the foot of the chat."""
        earlier = [old for old in self._unsent if old.scene.round < content.scene.round and not old.for_onlookers]
        self._unsent = [content] if afresh else [*earlier, content][-_MOST_ROUNDS:]
        self._afresh |= afresh
        shown = self._binding.shown
        if shown and shown.digest == content.digest and not (earlier or self._afresh or self._sending):
            self._unsent = []
        self._post_pending()

    def note(self, html: str) -> None:
        if html not in self._notes and len(self._notes) < _MOST_NOTES:
            self._notes.append(html)
        self._post_pending()

    def silence(self) -> None:
        """Send nothing more, for good."""
        self._silent = True

    def _post_pending(self) -> None:
        work: list[tuple[object, Job]] = [
            (self._unsent, self._send_content),
            (self._notes, self._send_notes),
            (self._binding.outdated, self._remove_buttons),
        ]
        for pending, job in work:
            if pending and not self._silent:
                self._services.outboxes.post(self._binding.chat, job)

    async def _send_content(self) -> None:
        if not self._unsent:
            return
        content = self._unsent[0]
        afresh, self._afresh, self._sending = self._afresh, False, True
        try:
            done = await self._deliver(
                dataclasses.replace(content, keyboard=()) if self._unsent[1:] else content, afresh
            )
        except BadRequest as error:
            self._unsent = []
            if "rights" in error.message:
                self.note(_NO_PHOTOS)
            raise
        except BaseException:
            self._afresh |= afresh
            raise
        finally:
            self._sending = False
        if done:
            self._unsent = [other for other in self._unsent if other is not content]
        self._services.store.save(self._binding)
        self._post_pending()

    async def _deliver(self, content: Content, afresh: bool) -> bool:
        """False if the message has been deleted, so that the content needs another turn in the queue."""
        api, binding, shown = self._services.api, self._binding, self._binding.shown
        if content.for_onlookers and not (shown or afresh):
            return True
        jpeg = await asyncio.get_running_loop().run_in_executor(_drawing, draw_table, content.scene)
        if shown and not afresh and (content.for_onlookers or shown.round == content.scene.round):
            try:
                await api.edit_photo(binding.chat, message := shown.message, jpeg, content.caption, content.keyboard)
            except BadRequest:
                binding.shown = None
                return False
        else:
            message = await api.send_photo(binding.chat, binding.topic, jpeg, content.caption, content.keyboard)
            if shown and shown.has_buttons:
                binding.outdated.append(shown.message)
        binding.shown = Shown(
            message,
            content.table,
            content.scene.round,
            content.turn,
            content.next_round,
            content.digest,
            bool(content.keyboard),
        )
        return True

    async def _send_notes(self) -> None:
        """Notes that have piled up go out as one message."""
        if not self._notes:
            return
        count = 1
        while count < len(self._notes) and len("\n\n".join(self._notes[: count + 1])) <= _NOTE_LENGTH:
            count += 1
        text, self._notes = "\n\n".join(self._notes[:count]), self._notes[count:]
        try:
            await self._services.api.send_text(self._binding.chat, self._binding.topic, text)
        except TelegramError as error:
            if not isinstance(error, BadRequest):
                self._notes.insert(0, text)
            raise
        self._post_pending()

    async def _remove_buttons(self) -> None:
        if outdated := self._binding.outdated:
            await self._services.api.remove_buttons(self._binding.chat, outdated[0])
            del outdated[0]
            self._services.store.save(self._binding)
            self._post_pending()
