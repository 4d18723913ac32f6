"""Live tables: loading, committing, clocks and fan-out. They know nothing of sockets."""

from .deadlines import Clock, wall_clock
from .outages import Unavailable
from .registry import Registry
from .watchers import Job

__all__ = ["Clock", "Job", "Registry", "Unavailable", "wall_clock"]
