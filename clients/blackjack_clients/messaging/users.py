"""A chat user as a player: their name, and what they bet when they name no amount."""

import unicodedata

from blackjack_protocol import Rules
from blackjack_protocol.names import MAX_NAME

# Letters and signs by category, but drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
_JOINERS = "\u200c\u200d"


def visible_name(text: str) -> str:
    """A name that the server takes and that a reader can see. Empty if there is nothing to see."""
    kept = (
        " " if char.isspace() or char in _BLANKS else char
        for char in text
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    name = " ".join("".join(kept).split()).strip(_JOINERS + " ")
    if len(name) > MAX_NAME:
        name = name[: MAX_NAME - 1].rstrip() + "…"
    return name if any(unicodedata.category(char)[0] in "LNPS" for char in name) else ""


def usual_bet(rules: Rules, last: int | None, funds: int) -> int:
    """The last amount again, or the smallest bet where there was none or the funds no longer cover it."""
    return last if last and last <= funds else rules.smallest_bet
