"""Backup and restore, straight on a store. Entries are copied as bytes, so a table need not be readable."""

from .restoring import restore
from .saving import Rewritten, back_up, read_on

__all__ = ["Rewritten", "back_up", "read_on", "restore"]
