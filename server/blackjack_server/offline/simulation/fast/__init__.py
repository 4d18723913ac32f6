"""Thousands of shoes stepped together through NumPy tables that the game's own rule functions fill."""

from .batch import play_batch
from .tables import make_tables

__all__ = ["make_tables", "play_batch"]
