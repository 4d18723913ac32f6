"""Restoring a backup. A table appears whole or not at all, and a store's own commits are never changed."""

import itertools
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator
from operator import itemgetter
from typing import NamedTuple

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.errors import did_you_mean
from blackjack_protocol.text.names import printable

from ..cursor import PAGE
from ..interface import Commits, DamagedLog, Entry
from .file_format import read_backup

Lines = Callable[[], Iterable[bytes]]
"""Reads the backup from its start, each time that it is called."""


class _Plan(NamedTuple):
    head: Entry | None
    """Where the store's log ends. Up to there, or to `end` if that comes first, it equals the backup's."""
    end: Entry


async def restore(commits: Commits, lines: Lines, only: Collection[str] = ()) -> AsyncIterator[str]:
    """Yields a sentence for each table. Nothing is written until the whole file and every table have been checked."""
    plans = await _plan(commits, lines, only)
    for table, pages in _tables(lines):
        if table not in plans:
            continue
        head, end = plans[table]
        if head and head.seq >= end.seq:
            further = f", and goes on to {head.seq}" if head.seq > end.seq else ""
            yield f"Table '{table}' is already there up to seq {end.seq}{further}. It was left as it is."
        elif await commits.install(table, pages, head) or await _holds(commits, table, end):
            yield f"Table '{table}' is restored, from seq {head.seq + 1 if head else 1} to {end.seq}."
        else:
            raise BlackjackError(f"Table '{table}' changed during the restore, and was left as it is. Run this again.")


async def _plan(commits: Commits, lines: Lines, only: Collection[str]) -> dict[str, _Plan]:
    plans, names, conflicts = {}, [], []
    for table, pages in _tables(lines):
        names.append(table)
        if only and table not in only:
            continue
        try:
            plans[table] = await _compare(commits, table, pages)
        except DamagedLog as difference:
            conflicts.append(printable(f"Table '{table}' exists with a different history: {difference}."))
    for table in sorted(set(only) - set(names)):
        raise BadInput(printable(f"This backup has no table '{table}'."), did_you_mean(table, names))
    if conflicts:
        cure = "Nothing was restored. Back up and delete what is in the way, or name only the other tables."
        raise BlackjackError("\n".join([*conflicts, cure]))
    return plans


async def _compare(commits: Commits, table: str, pages: Iterable[list[Entry]]) -> _Plan:
    head, after = await commits.last(table), 0
    for page in pages:
        if head and after < head.seq:
            for ours, stored in zip(page, await commits.read(table, after, len(page)), strict=False):
                if ours != stored:
                    raise DamagedLog(f"it parts from the backup at seq {min(ours.seq, stored.seq)}")
        after = page[-1].seq
    return _Plan(head, page[-1])


async def _holds(commits: Commits, table: str, entry: Entry) -> bool:
    return await commits.read(table, entry.seq - 1, 1) == [entry]


def _tables(lines: Lines) -> Iterator[tuple[str, Iterator[list[Entry]]]]:
    for table, records in itertools.groupby(read_backup(lines()), itemgetter(0)):
        yield table, _paged(entry for _, entry in records)


def _paged(entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    while page := list(itertools.islice(entries, PAGE)):
        yield page
