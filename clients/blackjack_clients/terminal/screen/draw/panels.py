"""The pages that open over the felt: help, standings, the feed and the invite."""

from collections.abc import Callable

from blackjack_protocol.game.moves import INSURANCE_MOVES
from blackjack_protocol.rules import preset_name
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.view.phrases import PRACTICE
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.wire.scenes import AIM

from ....library.addresses import is_loopback
from ...invite import THIS_MACHINE_ONLY, qr_lines
from . import palette
from .boards import draw_brief_standings, draw_standings
from .journal import draw_notes
from .rows import Rows, beside, blank, line, width_of, wrapped
from .shown import Shown

_PLAY_KEYS = {
    "10 Enter": "bet $10; Enter alone repeats",
    "all Enter": "also min, half, max, 10%, 1k",
    "Up Down": "choose a chip",
    **{words.key: words.does for move, words in MOVES.items() if move not in INSURANCE_MOVES},
    " ".join(MOVES[move].key for move in INSURANCE_MOVES): "take or decline insurance",
    "q": "leave and quit",
}
_TABLE_KEYS = {
    "c": "chat",
    "f": "the feed",
    "t": "standings",
    "i": "the invite for friends",
    "j w": "take a seat, or get up",
    "o": "the host's controls",
    "x": "ask for a new shoe",
    "v": "hints: before, after or off",
    "a": "animation on or off",
    "l": "lobby: other tables",
}


def _heading(words: str) -> Rows:
    return [line((words, palette.GOLD))]


def _help(shown: Shown, width: int) -> Rows:
    columns = [
        [line((key.rjust(max(map(len, keys))), palette.GOLD), f"  {does}") for key, does in keys.items()]
        for keys in (_PLAY_KEYS, _TABLE_KEYS)
    ]
    keys = beside(columns, gap=2)
    rules = shown.state.rules
    sentences = [AIM, " ".join(describe_rules(rules))]
    if shown.state.practice:
        sentences.append(PRACTICE)
    return [
        *(keys if width_of(keys) <= width else columns[0] + columns[1]),
        *blank(1),
        *_heading(f"This table's rules ({preset_name(rules)})"),
        *(row for sentence in sentences for row in wrapped(sentence, palette.PLAIN, width)),
    ]


def _feed(shown: Shown, width: int) -> Rows:
    return draw_notes(shown.notes, width, 1000)


def _invite(shown: Shown, width: int) -> Rows:
    invite = shown.invite
    notes = ["The link is on your clipboard, if your terminal allows that. Otherwise, hold Shift and select it."]
    if shown.state.private:
        notes.append("This table is private: it is not listed, and anyone who has its name can join.")
    if is_loopback(invite):
        notes.append(THIS_MACHINE_ONLY)
    code = [] if is_loopback(invite) else qr_lines(invite)
    return [
        *_heading("Friends open this in a browser"),
        *wrapped(invite, palette.BOLD, width),
        *(line((row, palette.QR_CODE)) for row in code if len(row) <= width),
        *blank(1),
        *_heading("Or in a terminal"),
        *wrapped(f"blackjack play {invite}", palette.PLAIN, width),
        *(row for note in notes for row in blank(1) + wrapped(note, palette.GREY, width)),
    ]


PANELS: dict[str, Callable[[Shown, int], Rows]] = {"?": _help, "t": draw_standings, "f": _feed, "i": _invite}
"""By the key that opens each."""


def draw_side(shown: Shown, width: int, height: int) -> Rows:
    """The standings above the feed, beside the felt of a wide window."""
    top = [*blank(1), *draw_brief_standings(shown, width), *blank(1), *_heading("Feed")]
    return top + draw_notes(shown.notes, width, height - len(top))
