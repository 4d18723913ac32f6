"""The game: `decide` turns a request into events or a refusal. No clock, randomness or I/O of its own."""

from .deciding import decide, expire, no_such_table, open_turn, replace_shoe
from .draft import OPERATOR, Draft, Player, SecretSource
from .record import Game, Private
from .seating import check_welcome, may_read
from .standings import standings

__all__ = [
    "OPERATOR",
    "Draft",
    "Game",
    "Player",
    "Private",
    "SecretSource",
    "check_welcome",
    "decide",
    "expire",
    "may_read",
    "no_such_table",
    "open_turn",
    "replace_shoe",
    "standings",
]
