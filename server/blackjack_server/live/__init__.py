"""Live tables: loading, committing, clocks and fan-out. They know nothing of sockets."""

from .deadlines import Clock, wall_clock
from .registry import Registry

__all__ = ["Clock", "Registry", "wall_clock"]
