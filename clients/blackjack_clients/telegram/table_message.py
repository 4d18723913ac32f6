"""What a chat is sent: its one table message, edited in place and fresh each round, and notes beside it."""

import asyncio
import dataclasses
from concurrent.futures import ThreadPoolExecutor

from telegram.error import BadRequest, TelegramError

from .house import House
from .outbox import Job
from .page import Page
from .picture import draw_table
from .store import Binding, Shown

_MOST_PAGES = 3
_MOST_NOTES = 10
_NOTE_LENGTH = 2000
"""In characters, each of which may be two of the 4,096 units that Telegram allows."""
_NO_PHOTOS = "I may not send photos here, and the table is one. Ask an admin to allow them, then send /play."

# One thread, which also keeps Pillow's fonts from being used by two at once.
_painter = ThreadPoolExecutor(1, "painter")


class TableMessage:
    def __init__(self, house: House, binding: Binding) -> None:
        self._house, self._binding = house, binding
        self._pages: list[Page] = []
        """The latest unsent page of each round, so that a result is seen even if the next deal follows at once."""
        self._sending = False
        self._afresh = False
        self._silent = False
        self._notes: list[str] = []

    def show(self, page: Page, *, afresh: bool = False) -> None:
        """With `afresh`, in a new message at the foot of the chat."""
        earlier = [old for old in self._pages if old.scene.round < page.scene.round and not old.for_onlookers]
        self._pages = [page] if afresh else [*earlier, page][-_MOST_PAGES:]
        self._afresh |= afresh
        shown = self._binding.shown
        if shown and shown.digest == page.digest and not (earlier or self._afresh or self._sending):
            self._pages = []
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
            (self._pages, self._send_page),
            (self._notes, self._send_notes),
            (self._binding.outdated, self._remove_buttons),
        ]
        for pending, job in work:
            if pending and not self._silent:
                self._house.outboxes.post(self._binding.chat, job)

    async def _send_page(self) -> None:
        if not self._pages:
            return
        page = self._pages[0]
        afresh, self._afresh, self._sending = self._afresh, False, True
        try:
            done = await self._deliver(dataclasses.replace(page, keyboard=()) if self._pages[1:] else page, afresh)
        except BadRequest as error:
            self._pages = []
            if "rights" in error.message:
                self.note(_NO_PHOTOS)
            raise
        except BaseException:
            self._afresh |= afresh
            raise
        finally:
            self._sending = False
        if done:
            self._pages = [other for other in self._pages if other is not page]
        self._house.store.save(self._binding)
        self._post_pending()

    async def _deliver(self, page: Page, afresh: bool) -> bool:
        """False if the message has been deleted, so that the page needs another turn in the queue."""
        api, binding, shown = self._house.api, self._binding, self._binding.shown
        if page.for_onlookers and not (shown or afresh):
            return True
        jpeg = await asyncio.get_running_loop().run_in_executor(_painter, draw_table, page.scene)
        if shown and not afresh and (page.for_onlookers or shown.round == page.scene.round):
            try:
                await api.edit_photo(binding.chat, message := shown.message, jpeg, page.caption, page.keyboard)
            except BadRequest:
                binding.shown = None
                return False
        else:
            message = await api.send_photo(binding.chat, binding.topic, jpeg, page.caption, page.keyboard)
            if shown and shown.has_buttons:
                binding.outdated.append(shown.message)
        binding.shown = Shown(
            message, page.table, page.scene.round, page.turn, page.next_round, page.digest, bool(page.keyboard)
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
            await self._house.api.send_text(self._binding.chat, self._binding.topic, text)
        except TelegramError as error:
            if not isinstance(error, BadRequest):
                self._notes.insert(0, text)
            raise
        self._post_pending()

    async def _remove_buttons(self) -> None:
        if outdated := self._binding.outdated:
            await self._house.api.remove_buttons(self._binding.chat, outdated[0])
            del outdated[0]
            self._house.store.save(self._binding)
            self._post_pending()
