"""A backup is JSON lines in ASCII: a heading, any files, each table's entries in order, and a count with a checksum.

- An entry's `commit` and `private` hold the stored bytes as strings. A byte XX that is not UTF-8 is written as the
  surrogate U+DCXX. Both are empty for a commit that could not be read.
- Files come in parts of up to 48 KiB, which are joined by name. The Telegram bridge's are `secret`, `chats.db` and
  `chats.db-wal`, under `data/telegram/` if they lay beside the embedded log, and otherwise under `home/telegram/`.
  Tokens are under `home/tokens/`. `lists/bans.json` and `lists/to-forget.json` are JSON objects.
- The checksum is SHA-256 over each part and entry in turn. A part gives `file NAME LENGTH`, a line feed and its bytes.
  An entry gives `TABLE SEQ COMMIT_LENGTH PRIVATE_LENGTH`, a line feed and the bytes of both fields.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import IO

from blackjack_protocol import BadInput
from blackjack_protocol.errors import quoted

from ..interface import Entry

_VERSION = 2
_BYTES_A_LINE = 48 * 1024
_USE_ANOTHER = "It cannot be restored. Copy the file again, or use another backup."


class _Checksum:
    """Of the content, so that it survives a change of line ends or encoding."""

    def __init__(self) -> None:
        self._hash, self._count = sha256(), 0

    def add(self, table: str, entry: Entry) -> None:
        sizes = f"{table} {entry.seq} {len(entry.commit)} {len(entry.private)}\n"
        self._hash.update(sizes.encode() + entry.commit + entry.private)
        self._count += 1

    def add_part(self, name: str, data: bytes) -> None:
        self._hash.update(f"file {name} {len(data)}\n".encode() + data)

    def ending(self) -> dict[str, object]:
        return {"entries": self._count, "sha256": self._hash.hexdigest()}


class Writer:
    def __init__(self, file: IO[bytes], files: Mapping[str, bytes]) -> None:
        self._file, self._checksum = file, _Checksum()
        self._write({"blackjack_backup": _VERSION})
        for name, data in files.items():
            for start in range(0, len(data), _BYTES_A_LINE):
                part = data[start : start + _BYTES_A_LINE]
                self._write({"file": name, "base64": b64encode(part).decode()})
                self._checksum.add_part(name, part)

    def add(self, table: str, entry: Entry) -> None:
        # As strings, the two halves keep their exact bytes even where they are no JSON, or no UTF-8.
        commit, private = (half.decode(errors="surrogateescape") for half in (entry.commit, entry.private))
        self._write({"table": table, "seq": entry.seq, "commit": commit, "private": private})
        self._checksum.add(table, entry)

    def finish(self) -> None:
        self._write(self._checksum.ending())

    def _write(self, record: dict[str, object]) -> None:
        self._file.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")


def starts_backup(line: bytes) -> bool:
    return isinstance(heading := _record(line), dict) and "blackjack_backup" in heading


def files_in(lines: Iterable[bytes]) -> dict[str, bytes]:
    """They come first, so this reads no further, and they are sound only if `read_backup` gets to the end."""
    files: dict[str, bytearray] = {}
    for name, part in _contents(lines):
        if isinstance(part, Entry):
            break
        files.setdefault(name, bytearray()).extend(part)
    return {name: bytes(data) for name, data in files.items()}


def read_backup(lines: Iterable[bytes]) -> Iterator[tuple[str, Entry]]:
    """Each entry, after its table's name. Only a reader that gets to the end knows that they are sound."""
    return ((table, entry) for table, entry in _contents(lines) if isinstance(entry, Entry))


def _contents(lines: Iterable[bytes]) -> Iterator[tuple[str, Entry | bytes]]:
    records = ((number, _record(line)) for number, line in enumerate(lines, 1) if line.strip())
    number, heading = next(records, (1, None))
    match heading:
        case {"blackjack_backup": version} if version not in (1, _VERSION):
            raise BadInput(f"This backup is in format {quoted(version)}, which is newer. Upgrade blackjack.")
        case {"blackjack_backup": _}:
            pass
        case {"type": "commit"}:
            raise BadInput("This is a saved log, which lacks the shoes' secrets. Give a file from 'blackjack backup'.")
        case _:
            raise BadInput(f"Line {number} does not start a backup. Give a file from 'blackjack backup'.")
    checksum, last = _Checksum(), ("", 0)
    for number, record in records:
        match record:
            case {"table": str(table), "seq": int(seq), "commit": str(commit), "private": str(private)}:
                try:
                    entry = Entry(seq, *(half.encode(errors="surrogateescape") for half in (commit, private)))
                    checksum.add(table, entry)
                except UnicodeError:
                    break
                if (table, seq) <= last or not 0 < seq < 2**63:
                    break
                last = (table, seq)
                yield table, entry
            case {"file": str(name), "base64": str(text)} if not last[1]:
                try:
                    checksum.add_part(name, part := b64decode(text, validate=True))
                except ValueError:
                    break
                yield name, part
            case {"entries": count, "sha256": digest}:
                if {"entries": count, "sha256": digest} != checksum.ending():
                    raise BadInput(f"This backup does not match its checksum, on line {number}. {_USE_ANOTHER}")
                if extra := next(records, None):
                    raise BadInput(f"The backup ends before line {extra[0]}. Keep one backup in a file.")
                return
            case _:
                break
    else:
        raise BadInput(f"This backup is cut off after line {number}. {_USE_ANOTHER}")
    raise BadInput(f"Line {number} of this backup is cut off or damaged. {_USE_ANOTHER}")


def _record(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
