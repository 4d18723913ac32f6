"""Taking a backup while play goes on. A log only grows, so any prefix of it is a table as it once was."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import IO

from blackjack_protocol import BlackjackError

from ..interface import DamagedLog, Entry, EventLog
from .file_format import Writer

PAGE = 1000


class Rewritten(BlackjackError):
    def __init__(self, table: str) -> None:
        super().__init__(f"Table '{table}' was deleted, or its log went back, while it was being read. Run this again.")


async def read_on(log: EventLog, table: str, last: Entry | None) -> list[Entry]:
    """The next page after `last`, which is read again with it so that two histories are never joined."""
    page = await log.read(table, last.seq - 1 if last else 0, PAGE)
    if last and page[:1] != [last]:
        raise Rewritten(table)
    return page[1:] if last else page


@dataclass
class Saved:
    tables: int = 0
    commits: int = 0
    left_out: list[str] = field(default_factory=list)
    """A sentence for each table that has no log to copy."""


async def back_up(log: EventLog, tables: Iterable[str], file: IO[bytes]) -> Saved:
    """Copy each table, at least as far as it had got when its turn came."""
    writer, saved = Writer(file), Saved()
    for table in sorted(tables):
        try:
            head, last = await log.last(table), None
        except DamagedLog as damage:
            saved.left_out.append(f"Table '{table}' is not in the backup: {damage}.")
            continue
        while head and (last is None or last.seq < head.seq) and (page := await read_on(log, table, last)):
            for last in page:
                writer.add(table, last)
            saved.commits += len(page)
        saved.tables += last is not None
    writer.finish()
    return saved
