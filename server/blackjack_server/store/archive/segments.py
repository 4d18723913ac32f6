"""A segment is a run of one log's entries that never changes: a gzipped backup of them, under a name of its own."""

import gzip
import io
import re
import secrets
import zlib

from blackjack_protocol import BadInput

from ..backup.file_format import Writer, read_backup
from ..interface import Entry, commit_id_of


def folder_of(table: str, first: Entry) -> str:
    """A table that is made again, or rewritten, has another first commit, and so another folder."""
    return f"{table}/{commit_id_of(first) or 'log'}"


def new_name(entries: list[Entry]) -> str:
    """The random end keeps apart two histories of one range, before and after a rollback."""
    return f"{entries[0].seq}-{entries[-1].seq}-{secrets.token_hex(4)}"


def range_of(name: str) -> range:
    first, last = map(int, re.findall(r"(\d+)-", name)[:2])
    return range(first, last + 1)


def path_of(folder: str, name: str) -> str:
    return f"{folder}/{name}.gz"


def pack(table: str, entries: list[Entry]) -> bytes:
    writer = Writer(file := io.BytesIO(), {})
    for entry in entries:
        writer.add(table, entry)
    writer.finish()
    return gzip.compress(file.getvalue(), 4, mtime=0)


def unpack(table: str, name: str, data: bytes) -> list[Entry] | None:
    """None unless it holds exactly the entries that its name promises."""
    try:
        records = list(read_backup(gzip.decompress(data).splitlines()))
    except (OSError, EOFError, zlib.error, BadInput):
        return None
    whole = [(owner, entry.seq) for owner, entry in records] == [(table, seq) for seq in range_of(name)]
    return [entry for _, entry in records] if whole else None
