"""Backup and restore, straight on a store. Entries are copied as bytes, so a table need not be readable."""

from ..cursor import Rewritten
from ..interface import Commits, Entry
from .restoring import restore
from .saving import back_up

__all__ = ["Rewritten", "back_up", "read_on", "restore"]


async def read_on(log: Commits, table: str, last: Entry | None) -> list[Entry]:
    page = await log.read(table, last.seq - 1 if last else 0, 1000)
    if last and page[:1] != [last]:
        raise Rewritten(table)
    return page[1:] if last else page
