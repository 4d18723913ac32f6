"""Changing the hint mode at the table."""

from blackjack_protocol import BadInput
from blackjack_protocol.errors import quoted

from ..coach.coach import Coach, Hints
from ..machine.remembered import remember

_TOLD = {
    Hints.BEFORE: "Hints come before each move.",
    Hints.AFTER: "Hints come only after a mistake.",
    Hints.OFF: "Hints are off.",
}


def switch_hints(coach: Coach, wanted: str = "") -> str:
    """Change to the `wanted` mode or else the next, for later sittings too. Returns what to tell the player."""
    modes = list(Hints)
    if wanted and wanted not in modes:
        raise BadInput(f"{quoted(wanted)} is no hint mode. Type hints before, hints after or hints off.")
    coach.hints = Hints(wanted) if wanted else modes[(modes.index(coach.hints) + 1) % len(modes)]
    remember(hints=coach.hints.value)
    return _TOLD[coach.hints]
