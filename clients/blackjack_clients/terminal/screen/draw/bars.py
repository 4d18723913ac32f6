"""The top and bottom lines of the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.strip import Strip

from blackjack_protocol.rules import preset_name

from . import palette
from .hosting import draw_badges
from .rows import clickable, fitting, joined, line, padded, spread, stable_width
from .shown import Shown

_KEY_NAMES = {"enter": "Enter", "escape": "Esc", "tab": "Tab", "down": "↑↓"}
_GAUGE = 8


class Button(NamedTuple):
    key: str
    label: str


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key)


def draw_keys(buttons: Sequence[Button], width: int) -> Strip:
    """As many keys as fit, always with the last."""
    keys = [clickable(line((key_name(key), palette.GOLD), (f" {label}", palette.GREY)), key) for key, label in buttons]
    fewer = (line(" ", joined([*keys[:count], keys[-1]], "  ")) for count in reversed(range(len(keys))))
    return fitting(width, *fewer)


def draw_chat_line(text: str, width: int) -> Strip:
    typed = line(stable_width(text), (" ", palette.LIT))
    hint = line(("" if text else " Enter sends, Esc cancels", palette.GREY))
    return line((" Say: ", palette.GOLD), typed.crop(max(typed.cell_length - max(width - 7, 1), 0)), hint)


def draw_alarm(words: str, width: int) -> Strip:
    return padded(line(f" {words}"), width).apply_style(palette.LIT_LOST)


def draw_header(shown: Shown, width: int) -> Strip:
    """The table's name and its invite, and as much more as there is room for."""
    state = shown.state
    title = line((" ♠ ", palette.GOLD), (shown.table, palette.BOLD))
    practice = line(" ", (" PRACTICE ", palette.LIT)) if state.practice else line()
    badges = line(practice, draw_badges(shown.view.hosting))
    hosting = shown.view.hosting
    host = line((f"  host {stable_width(hosting.name)}" if hosting and hosting.name else "", palette.GREY))
    rules = line((f"  {preset_name(state.rules)}", palette.GREY))
    number = line((f"  round {state.round}" if state.round else "", palette.GREY))
    shoe = _shoe(shown.view.shoe_used, checked=shown.shoe_checked)
    whole = clickable(line(("  invite ", palette.GREY), shown.invite, " "), "i")
    short = clickable(line(("  i", palette.GOLD), (" invite ", palette.GREY)), "i")
    for right in (whole, short):
        for details in (
            (rules, number, shoe, host),
            (rules, number, host),
            (number, host),
            (host,),
            *[()] * (right is short),
        ):
            left = line(title, badges, *details)
            if left.cell_length + right.cell_length <= width:
                return spread(left, right, width)
    return spread(title, badges, width)


def _shoe(share_used: float | None, *, checked: bool) -> Strip:
    """How much is left before the shuffle."""
    mark = (" ✓" if checked else "", palette.PRINT)
    if share_used is None:
        return line(("  fresh shoe", palette.GREY), mark)
    used = int(_GAUGE * share_used)
    return line(("  shoe ", palette.GREY), ("━" * (_GAUGE - used), palette.PRINT), ("─" * used, palette.GREY), mark)
