"""Live tables: loading, committing, clocks and fan-out."""

from .naming import made_up_name
from .peer import framed
from .table import STORE_AWAY
from .tables import Clock, Tables, wall_clock

__all__ = ["STORE_AWAY", "Clock", "Tables", "framed", "made_up_name", "wall_clock"]
