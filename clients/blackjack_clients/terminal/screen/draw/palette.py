"""The colours. Every cell paints its own background, so the terminal's theme does not matter.

What must stand out is drawn in reverse video, which is all that is left of it under `NO_COLOR`.
Each colour keeps its hue when it is rounded to a 256-colour terminal's.
"""

from rich.style import Style

from blackjack_protocol.game.state import Status

FELT_COLOUR, BAR_COLOUR, PANEL_COLOUR = "#0c552e", "#141414", "#222222"
TEXT_COLOUR, GOLD_COLOUR, GREY_COLOUR, LOST_COLOUR = "#f2f2ec", "#ffd75f", "#a8a8a8", "#ffb4a5"


def _block(ink: str, ground: str, *, bold: bool = True) -> Style:
    return Style(color=ground, bgcolor=ink, reverse=True, bold=bold)


PLAIN = Style()
FELT = Style(color=TEXT_COLOUR, bgcolor=FELT_COLOUR)
BOLD = Style(bold=True)
SOFT = Style(color="#b4d7b9")
PRINT = Style(color="#5faf7d")
GREY = Style(color=GREY_COLOUR)
GOLD = Style(color=GOLD_COLOUR, bold=True)
WON = Style(color="#9bff9b", bold=True)
LOST = Style(color=LOST_COLOUR, bold=True)
CHAT = Style(color="#87d7ff")
INKS = tuple(
    Style(color=colour, bold=True)
    for colour in (GOLD_COLOUR, "#87d7ff", "#ff9fd7", TEXT_COLOUR, "#ffaf5f", "#afafff", "#5fffd7")
)
"""For the lines of a chart on the felt."""
RAIL = Style(color="#875f2d")
QR_CODE = Style(color="#ffffff", bgcolor="#000000")

BLACK_CARD = _block("#1c1c1c", "#fafafa")
RED_CARD = _block("#d0102b", "#fafafa")
CARD_EDGE = _block("#949494", "#fafafa", bold=False)
CARD_BACK = _block("#e08787", "#9b1c2e", bold=False)

LIT = _block("#1c1c1c", GOLD_COLOUR)
LIT_WON = _block("#1c1c1c", "#9bf59b")
LIT_LOST = _block("#ffffff", "#af2323")
LIT_EVEN = _block("#1c1c1c", "#d0d0d0")
BUTTON = _block(TEXT_COLOUR, "#444444", bold=False)


def of_net(net: int) -> Style:
    return WON if net > 0 else LOST if net < 0 else BOLD


def of_status(status: Status) -> Style:
    return GOLD if status == "natural" else LOST if status == "bust" else BOLD
