"""The rules, messages and fold that the server and every client share. No I/O.

The names in `__all__` and the event classes in `blackjack_protocol.events` are public.
"""

from .cards import total
from .errors import BadInput, BlackjackError, Refusal
from .events import Commit
from .game.folding import apply, fold
from .game.state import State
from .rules import PRESETS, Rules

__all__ = [
    "PRESETS",
    "BadInput",
    "BlackjackError",
    "Commit",
    "Refusal",
    "Rules",
    "State",
    "apply",
    "fold",
    "total",
]
