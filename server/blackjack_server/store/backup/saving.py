"""Taking a backup while play goes on. A log only grows, so any prefix of it is a table as it once was."""

import contextlib
from collections.abc import Iterable, Mapping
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
    """A sentence for each table whose log could not be read to its end."""


async def back_up(
    commits: Commits, tables: Iterable[str], file: IO[bytes], files: Mapping[str, bytes] | None = None
) -> Saved:
    """Copy each table, at least as far as it had got when its turn came. `files` go along, by name."""
    writer, saved = Writer(file, files or {}), Saved()
    for table in sorted(tables):
        head, copied = None, 0
        with contextlib.suppress(DamagedLog):
            head = await commits.last(table)
        try:
            async for page in pages(commits, table):
                for entry in page:
                    writer.add(table, entry)
                saved.commits, copied = saved.commits + len(page), page[-1].seq
                if head and copied >= head.seq:
                    break
        except DamagedLog as damage:
            how_far = f"in the backup only up to seq {copied}" if copied else "not in the backup"
            saved.left_out.append(f"Table '{table}' is {how_far}: {damage}.")
        saved.tables += bool(copied)
    writer.finish()
    return saved
