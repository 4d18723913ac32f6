"""Backup and restore, straight on a store. Entries are copied as bytes, so a table need not be readable."""

from .file_format import files_in
from .restoring import restore
from .saving import back_up

__all__ = ["back_up", "files_in", "restore"]
