"""Taking a backup while play goes on. A log only grows, so any prefix of it is a table as it once was."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import IO

from ..cursor import pages
from ..interface import Commits, DamagedLog
from .file_format import Writer


@dataclass
class Saved:
    tables: int = 0
    commits: int = 0
    left_out: list[str] = field(default_factory=list)
    """A sentence for each table that has no log to copy."""


async def back_up(commits: Commits, tables: Iterable[str], file: IO[bytes]) -> Saved:
    """Copy each table, at least as far as it had got when its turn came."""
    writer, saved = Writer(file), Saved()
    for table in sorted(tables):
        try:
            head = await commits.last(table)
        except DamagedLog as damage:
            saved.left_out.append(f"Table '{table}' is not in the backup: {damage}.")
            continue
        if head is None:
            continue
        before = saved.commits
        async for page in pages(commits, table):
            for entry in page:
                writer.add(table, entry)
            saved.commits += len(page)
            if page[-1].seq >= head.seq:
                break
        if saved.commits > before:
            saved.tables += 1
    writer.finish()
    return saved
