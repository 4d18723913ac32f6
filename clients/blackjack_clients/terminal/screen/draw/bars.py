"""The top and bottom lines of the screen."""

from collections.abc import Sequence

from textual.strip import Strip

from blackjack_protocol import State
from blackjack_protocol.wording import preset_name

from ..prompt import Button
from . import palette
from .rows import clickable, fitting, joined, line, padded, spread, stable_width

_KEY_NAMES = {"enter": "Enter", "escape": "Esc", "tab": "Tab"}
_GAUGE = 8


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


def draw_header(name: str, invite: str, state: State, width: int, *, checked: bool) -> Strip:
    """The table's name and its invite, and as much more as there is room for."""
    title = line((" ♠ ", palette.GOLD), (name, palette.BOLD))
    practice = line(" ", (" PRACTICE ", palette.LIT)) if state.practice else line()
    rules = line((f"  {preset_name(state.rules)}", palette.GREY))
    number = line((f"  round {state.round}" if state.round else "", palette.GREY))
    shoe = _shoe(state, checked=checked)
    whole = clickable(line(("  invite ", palette.GREY), invite, " "), "i")
    short = clickable(line(("  i", palette.GOLD), (" invite ", palette.GREY)), "i")
    for right in (whole, short):
        for details in ((rules, number, shoe), (rules, number), (number,), ()):
            left = line(title, practice, *details)
            if left.cell_length + right.cell_length <= width:
                return spread(left, right, width)
    return spread(title, practice, width)


def _shoe(state: State, *, checked: bool) -> Strip:
    """How much is left before the shuffle."""
    rules, shoe = state.rules, state.shoe
    mark = (" ✓" if checked else "", palette.PRINT)
    if not rules.penetration:
        return line(("  fresh shoe", palette.GREY), mark)
    used = min(_GAUGE * shoe.dealt * 100 // (rules.penetration * rules.decks * 52), _GAUGE)
    return line(("  shoe ", palette.GREY), ("━" * (_GAUGE - used), palette.PRINT), ("─" * used, palette.GREY), mark)
