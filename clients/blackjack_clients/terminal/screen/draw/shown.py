"""All that is drawn around the felt, as one value, and its feed of what happened and what was said."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style

from blackjack_protocol import State
from blackjack_protocol.typed.bets import Stake
from blackjack_protocol.wire.replies import Advice, Standings
from blackjack_protocol.wire.scenes import Prompt, View

from . import palette
from .rows import Rows, clipped, line, wrapped

_CHAT_STAYS_FOR, _CHAT_IS_FRESH_FOR = 40, 4


class Note(NamedTuple):
    text: str
    style: Style = palette.GREY


def chat_is_fresh(notes: Sequence[Note]) -> bool:
    return any(note.style is palette.CHAT for note in list(notes)[-_CHAT_IS_FRESH_FOR:])


def draw_notes(notes: Sequence[Note], width: int, height: int) -> Rows:
    """The latest notes, wrapped."""
    rows: Rows = []
    for note in reversed(notes):
        if len(rows) >= height:
            break
        rows[:0] = wrapped(note.text, note.style, width, indent="  ")
    return rows[max(len(rows) - height, 0) :]


def draw_brief_notes(notes: Sequence[Note], width: int, height: int) -> Rows:
    """A line for each of the latest notes. Play would soon push chat out, so the last message stays a while."""
    recent = list(notes)[-_CHAT_STAYS_FOR:]
    shown = recent[-height:] if height > 0 else []
    said = [note for note in recent if note.style is palette.CHAT]
    if shown and said and said[-1] not in shown:
        shown[0] = said[-1]
    return [clipped(line(note), width) for note in shown]


class Shown(NamedTuple):
    table: str
    invite: str
    me: str
    state: State
    view: View
    prompt: Prompt
    notes: Sequence[Note]
    advice: Advice | None
    correction: str
    remark: str
    last_bet: Stake | None
    shoe_checked: bool
    guidance: Sequence[str] = ()
    """What stands above the prompt: a newcomer's first explanations, and what else may be bet."""
    standings: Standings | None = None
