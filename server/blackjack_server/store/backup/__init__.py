"""Backup and restore, straight on a store. Entries are copied as bytes, so a table need not be readable.

A restore stages each table where no server looks, and installs it in one step if the table has not changed since it
was compared. The embedded log stages in the temporary folder, and its other tables wait while a long log is installed.
"""

import contextlib
import itertools
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import IO, NamedTuple

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.errors import did_you_mean
from blackjack_protocol.text.english import counted
from blackjack_protocol.text.names import printable

from ..cursor import PAGE, pages
from ..interface import Commits, DamagedLog, Entry, NoArchive
from .file_format import Writer, read_backup


@dataclass
class Saved:
    tables: int = 0
    commits: int = 0
    left_out: list[str] = field(default_factory=list)
    """A sentence for each table whose log could not all be read."""


async def back_up(
    commits: Commits, tables: Iterable[str], file: IO[bytes], files: Mapping[str, bytes] | None = None
) -> Saved:
    """Copy each table, at least as far as it had got when its turn came. `files` go along, by name.

    Play may go on: a log only grows, so any prefix of it is a table as it once was.
    """
    writer, saved = Writer(file, files or {}), Saved()
    for table in sorted(tables):
        head, copied, lost = None, 0, list[int]()
        with contextlib.suppress(DamagedLog):
            head = await commits.last(table)
        try:
            async for page in pages(commits, table):
                for entry in page:
                    writer.add(table, entry)
                lost += [entry.seq for entry in page if entry.lost]
                saved.commits, copied = saved.commits + len(page), page[-1].seq
                if head and copied >= head.seq:
                    break
        except NoArchive as cause:
            raise BadInput(f"No backup was made, since table '{table}' cannot be read: {cause}.") from None
        except DamagedLog as damage:
            how_far = f"in the backup only up to seq {copied}" if copied else "not in the backup"
            saved.left_out.append(f"Table '{table}' is {how_far}: {damage}.")
        if lost:
            harm = f"Table '{table}' has lost {counted(len(lost), 'commit')} to damage, the first at seq {lost[0]}."
            saved.left_out.append(f"{harm} The rest is in the backup: 'blackjack restore' it into a new folder.")
        saved.tables, saved.commits = saved.tables + bool(copied), saved.commits - len(lost)
    writer.finish()
    return saved


Lines = Callable[[], Iterable[bytes]]
"""Reads the backup from its start, each time that it is called."""


class _Plan(NamedTuple):
    head: Entry | None
    """Where the store's log ends. Up to there, or to `end` if that comes first, it equals the backup's."""
    end: Entry


async def restore(commits: Commits, lines: Lines, only: Collection[str] = ()) -> AsyncIterator[str]:
    """Yields a sentence for each table. Nothing is written until the whole file and every table have been checked.

    A table appears whole or not at all, and a store's own commits are never changed.
    """
    plans, lost = await _plan(commits, lines, only), dict[str, int]()
    for table, paged in _tables(lines, lost):
        if table not in plans:
            continue
        head, end = plans[table]
        if head and head.seq >= end.seq:
            further = f", and goes on to {head.seq}" if head.seq > end.seq else ""
            yield f"Table '{table}' is already there up to seq {end.seq}{further}. It was left as it is."
        elif await commits.install(table, paged, head) or await commits.read(table, end.seq - 1, 1) == [end]:
            yield f"Table '{table}' is restored, from seq {head.seq + 1 if head else 1} to {end.seq}."
        else:
            raise BlackjackError(f"Table '{table}' changed during the restore, and was left as it is. Run this again.")
    for table, seq in lost.items():
        if not only or table in only:
            yield f"Table '{table}' had lost commit {seq} to damage, so all from there on is left out."


async def _plan(commits: Commits, lines: Lines, only: Collection[str]) -> dict[str, _Plan]:
    plans, names, conflicts = {}, [], []
    for table, paged in _tables(lines, {}):
        names.append(table)
        if only and table not in only:
            continue
        try:
            plans[table] = await _compare(commits, table, paged)
        except NoArchive as cause:
            raise BadInput(f"Nothing was restored, since table '{table}' cannot be read: {cause}.") from None
        except DamagedLog as difference:
            conflicts.append(printable(f"Table '{table}' exists with a different history: {difference}."))
    for table in sorted(set(only) - set(names)):
        raise BadInput(printable(f"This backup has no table '{table}'."), did_you_mean(table, names))
    if conflicts:
        cure = "Nothing was restored. Back up and delete what is in the way, or name only the other tables."
        raise BlackjackError("\n".join([*conflicts, cure]))
    return plans


async def _compare(commits: Commits, table: str, paged: Iterable[list[Entry]]) -> _Plan:
    head, after = await commits.last(table), 0
    for page in paged:
        if head and after < head.seq:
            for ours, stored in zip(page, await commits.read(table, after, len(page)), strict=False):
                if ours != stored:
                    raise DamagedLog(f"it parts from the backup at seq {min(ours.seq, stored.seq)}")
        after = page[-1].seq
    return _Plan(head, page[-1])


def _tables(lines: Lines, lost: dict[str, int]) -> Iterator[tuple[str, Iterator[list[Entry]]]]:
    """No log can be replayed past a lost commit, so each ends before its first, whose `seq` is put in `lost`."""

    def sound(record: tuple[str, Entry]) -> bool:
        table, entry = record
        if entry.lost:
            lost.setdefault(table, entry.seq)
        return table not in lost

    for table, records in itertools.groupby(filter(sound, read_backup(lines())), itemgetter(0)):
        yield table, _paged(entry for _, entry in records)


def _paged(entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    while page := list(itertools.islice(entries, PAGE)):
        yield page
