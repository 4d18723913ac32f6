"""The feed: what happened and what was said, as sentences."""

from collections import deque
from typing import NamedTuple

from rich.style import Style

from blackjack_protocol import State
from blackjack_protocol import events as e
from blackjack_protocol.narration import narrate_event

from ...library.updates import Chat
from .draw import palette
from .draw.rows import Rows, clipped, line, stable_width, wrapped

_KEPT = 300
_CHAT_STAYS_FOR, _CHAT_IS_FRESH_FOR = 40, 4


class Note(NamedTuple):
    text: str
    style: Style = palette.GREY


class Journal:
    def __init__(self, me: str) -> None:
        self.notes: deque[Note] = deque(maxlen=_KEPT)
        self._me = me

    @property
    def chat_is_fresh(self) -> bool:
        return any(note.style is palette.CHAT for note in list(self.notes)[-_CHAT_IS_FRESH_FOR:])

    def add(self, text: str, style: Style = palette.GREY) -> None:
        self.notes.append(Note(stable_width(text), style))

    def hear(self, chat: Chat) -> None:
        # The quotes keep anyone from passing chat off as the table's own words.
        self.add(f'{chat.name} says: "{chat.text}"', palette.CHAT)

    def tell(self, before: State, event: e.Event, after: State) -> None:
        for text in narrate_event(before, event, after, self._me):
            self.add(text, palette.PLAIN if isinstance(event, e.Settled) else palette.GREY)

    def column(self, width: int, height: int) -> Rows:
        """The latest notes, wrapped."""
        rows: Rows = []
        for note in reversed(self.notes):
            if len(rows) >= height:
                break
            rows[:0] = wrapped(note.text, note.style, width, indent="  ")
        return rows[max(len(rows) - height, 0) :]

    def glance(self, width: int, height: int) -> Rows:
        """A line for each of the latest notes. Play would soon push chat out, so the last message stays a while."""
        recent = list(self.notes)[-_CHAT_STAYS_FOR:]
        shown = recent[-height:] if height > 0 else []
        said = [note for note in recent if note.style is palette.CHAT]
        if shown and said and said[-1] not in shown:
            shown[0] = said[-1]
        return [clipped(line(note), width) for note in shown]
