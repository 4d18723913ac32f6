"""What a chat is sent beside its table: replies, news and the table's talk."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from telegram.error import BadRequest, TelegramError

from blackjack_protocol.text import Words, speaking, trn

from ..binding import Binding
from ..botapi.outbox import Job, Priority
from ..render.keyboard import Keyboard
from .services import Services

_MOST_NOTES = 10
_MOST_TALK = 5
_LENGTH = 2000
"""In characters, each of which may be two of the 4,096 units that Telegram allows."""


class Note(NamedTuple):
    """With a `picture`, `text` is its caption. `sent` is given the id of the message."""

    text: str
    buttons: Keyboard = ()
    picture: bytes | None = None
    sent: Callable[[int], None] | None = None

    @property
    def is_plain(self) -> bool:
        return not (self.buttons or self.picture)


class Notes:
    def __init__(self, services: Services, binding: Binding) -> None:
        self._services, self._binding = services, binding
        self._notes: list[Note] = []
        self._talk: deque[str] = deque(maxlen=_MOST_TALK)
        self._unsaid = 0
        self.silent = False
        """Once set, the chat is sent nothing more."""

    def add(self, note: Note | Words) -> None:
        with speaking(self._binding.language):
            note = note if isinstance(note, Note) else Note(str(note))
        if note.text and note not in self._notes and len(self._notes) < _MOST_NOTES:
            self._notes.append(note)
        self._post_pending()

    def talk(self, text: str) -> None:
        """A line of the table's chat. It waits behind play, and if lines come too fast only the latest are sent."""
        self._talk.append(text)
        self._unsaid += 1
        self._post_pending()

    def post(self, job: Job, priority: Priority = Priority.PLAY) -> None:
        if not self.silent:
            self._services.outboxes.post(self._binding.chat, job, priority)

    def _post_pending(self) -> None:
        if self._notes:
            self.post(self._send_notes)
        if self._talk:
            self.post(self._send_talk, Priority.TALK)

    async def _send_notes(self) -> None:
        """Plain notes that have piled up go out as one message."""
        if not self._notes:
            return
        note = self._notes.pop(0)
        while note.is_plain and self._notes and self._notes[0].is_plain:
            if len(joined := f"{note.text}\n\n{self._notes[0].text}") > _LENGTH:
                break
            note, self._notes = Note(joined), self._notes[1:]
        try:
            await self._send(note)
        except TelegramError as error:
            if not isinstance(error, BadRequest):
                self._notes.insert(0, note)
            raise
        finally:
            self._post_pending()

    async def _send_talk(self) -> None:
        """Like chat everywhere, it may be lost."""
        missed = self._unsaid - len(self._talk)
        with speaking(self._binding.language):
            lines = ["💬 " + trn("{count} more, and then:", "{count} more, and then:", missed)] if missed else []
        lines += self._talk
        self._talk.clear()
        self._unsaid = 0
        if lines:
            await self._send(Note("\n".join(lines)))

    async def _send(self, note: Note) -> None:
        chat, topic = self._binding.chat, self._binding.topic
        message = await self._services.api.send(chat, topic, note.text, note.buttons, note.picture)
        if note.sent:
            note.sent(message)
