"""The real game with no server: a table in memory, one scripted round, and many simulated ones."""

from .table import OfflineTable

__all__ = ["OfflineTable"]
