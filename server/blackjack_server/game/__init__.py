"""The game: `decide` turns a request into events or a refusal. No clock, randomness or I/O of its own."""

from .deciding import decide, expire, no_such_table, open_turn, replace_shoe
from .draft import Draft, Player, SecretSource
from .record import Game, Private

__all__ = [
    "Draft",
    "Game",
    "Player",
    "Private",
    "SecretSource",
    "decide",
    "expire",
    "no_such_table",
    "open_turn",
    "replace_shoe",
]
