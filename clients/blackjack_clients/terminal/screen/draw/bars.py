"""The top and bottom lines of the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.strip import Strip

from blackjack_protocol.text import Words, lazy_trc, tr, trc
from blackjack_protocol.view.rules import show_preset
from blackjack_protocol.wire.scenes import Hosting

from . import palette
from .rows import clickable, fitting, joined, line, spread, stable_width
from .shown import Shown

_KEY_NAMES = {"enter": lazy_trc("key", "Enter"), "escape": lazy_trc("key", "Esc"), "tab": lazy_trc("key", "Tab")}
_GAUGE = 8


class Button(NamedTuple):
    key: str
    label: Words


def key_name(key: str) -> str:
    return "↑↓" if key == "down" else str(_KEY_NAMES.get(key, key))


def draw_keys(buttons: Sequence[Button], width: int) -> Strip:
    """As many keys as fit, always with the last."""
    keys = [clickable(line((key_name(key), palette.GOLD), (f" {label}", palette.GREY)), key) for key, label in buttons]
    fewer = (line(" ", joined([*keys[:count], keys[-1]], "  ")) for count in reversed(range(len(keys))))
    return fitting(width, *fewer)


def draw_field(label: Words, text: str, hint: Words, width: int) -> Strip:
    """A line to type on. A long text shows its end."""
    lead, typed = line((f"{label} ", palette.GOLD)), line(stable_width(text), (" ", palette.LIT))
    typed = typed.crop(max(typed.cell_length - max(width - lead.cell_length - 1, 1), 0))
    return line(lead, typed, ("" if text else f" {hint}", palette.GREY))


def draw_header(shown: Shown, width: int) -> Strip:
    """The table's name and its invite, and as much more as there is room for."""
    state = shown.state
    title = line((" ♠ ", palette.GOLD), (shown.table, palette.BOLD))
    practice = line(" ", (" {} ".format(trc("badge", "PRACTICE")), palette.LIT)) if state.practice else line()
    badges = line(practice, draw_badges(shown.view.hosting))
    hosting = shown.view.hosting
    host = _detail(tr("host {name}", name=stable_width(hosting.name))) if hosting and hosting.name else line()
    rules = _detail(show_preset(state.rules))
    number = _detail(tr("round {round}", round=state.round)) if state.round else line()
    shoe = _shoe(shown.view.shoe_used, checked=shown.shoe_checked)
    whole = clickable(line(_detail(trc("noun", "invite")), " ", shown.invite, " "), "i")
    short = line(" ", draw_keys([Button("i", trc("noun", "invite"))], width), " ")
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


def draw_badges(hosting: Hosting | None) -> Strip:
    """What the host has set."""
    return line(
        *(line(" ", (f" {notice.upper()} ", palette.LIT_EVEN)) for notice in (hosting.notices if hosting else ()))
    )


def _detail(words: str) -> Strip:
    return line((f"  {words}", palette.GREY))


def _shoe(share_used: float | None, *, checked: bool) -> Strip:
    """How much is left before the shuffle."""
    mark = (" ✓" if checked else "", palette.PRINT)
    if share_used is None:
        return line(_detail(tr("fresh shoe")), mark)
    used = int(_GAUGE * share_used)
    return line(
        _detail(trc("of cards", "shoe")), " ", ("━" * (_GAUGE - used), palette.PRINT), ("─" * used, palette.GREY), mark
    )
