"""The line across the felt: whose turn it is and how long is left, or how the last round ended."""

from math import ceil

from rich.style import Style
from textual.strip import Strip

from blackjack_protocol.wire.scenes import Banner, Clock, Tone

from . import palette
from .rows import clipped, fitting, line, stable_width

_BAR = 10
_HURRY_SECONDS = 5
_STYLES: dict[Tone, Style] = {
    "dealing": palette.SOFT,
    "waiting": palette.GOLD,
    "your_turn": palette.LIT,
    "result": palette.BOLD,
    "won": palette.LIT_WON,
    "lost": palette.LIT_LOST,
    "even": palette.LIT_EVEN,
}


def draw_banner(banner: Banner, clock: Clock | None, left: int | None, width: int) -> Strip:
    style = _STYLES[banner.tone]
    pad = " " if style.reverse else ""
    wordings = [line((pad + stable_width(words) + pad, style)) for words in (banner.words, banner.short) if words]
    if clock is None or left is None:
        return fitting(width, *wordings)
    full = min(ceil(_BAR * left / clock.seconds), _BAR)
    style = palette.LOST if left <= _HURRY_SECONDS else palette.GOLD
    bar = line(("━" * full, style), ("─" * (_BAR - full), palette.PRINT), " ")
    lead, time = line(("  " if clock.until == "move" else "  deal in ", palette.SOFT)), line((f"{left:2} s", style))
    timed = [line(words, lead, *parts) for words in wordings for parts in ((bar, time), (time,))]
    return fitting(width, *timed, line(clipped(wordings[-1], width - time.cell_length - 1), " ", time))
