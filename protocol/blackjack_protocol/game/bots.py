"""The table's own bots. They have no token, so only a server can move for them, and any server will."""

from hashlib import sha256

from .state import BOT_MARK, Seat, State

_NAMES = ("Ace", "Bolt", "Chip", "Dot", "Echo", "Flip", "Gizmo", "Halo", "Ion", "Jet", "Kilo", "Lux")
HOUSE_BOTS = {sha256(f"bot {name}".encode()).hexdigest()[:32]: name + BOT_MARK for name in _NAMES}
"""Their names, by player."""


def house_bots(state: State) -> list[Seat]:
    return [seat for seat in state.seats if seat.player in HOUSE_BOTS]
