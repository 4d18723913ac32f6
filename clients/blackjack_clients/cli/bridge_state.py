"""The Telegram bridge's state in a backup. Without its secret, no Telegram user gets their funds back."""

import contextlib
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from blackjack_protocol import BlackjackError
from blackjack_protocol.text.names import printable

from ..machine.files import home, private_file
from ..machine.text import decode

# A backup says whether the state lay beside an embedded log, or apart from the tables, and it goes back likewise.
_BESIDE, _APART = "data/telegram/", "home/telegram/"
_SECRET, _CHATS, _WAL = "secret", "chats.db", "chats.db-wal"
_WAL_HEADER = 32


def bridge_files(store: str | Path) -> dict[str, bytes]:
    """By their names in a backup; none if this machine has no bridge. The bridge may be running."""
    places = [(_BESIDE, store / "telegram")] if isinstance(store, Path) else []
    for prefix, folder in [*places, (_APART, home() / "telegram")]:
        with _using(folder):
            if (folder / _SECRET).exists():
                return {prefix + name: data for name, data in _copy(folder).items() if data}
    return {}


def _copy(folder: Path) -> dict[str, bytes]:
    # A running bridge locks every reader out of its database. But all that it writes there is in the WAL as well,
    # until the WAL starts again under a new header. So the two files match if the header has stayed the same.
    while True:
        header = _read(folder / _WAL, _WAL_HEADER)
        files = {name: _read(folder / name) for name in (_SECRET, _CHATS, _WAL)}
        if header == _read(folder / _WAL, _WAL_HEADER):
            return files


def _read(path: Path, size: int = -1) -> bytes:
    with contextlib.suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(size)
    return b""


@dataclass(frozen=True)
class BridgeRestore:
    folder: Path
    files: dict[str, bytes]
    """Empty if the folder is to be left as it is."""

    @classmethod
    def plan(cls, saved: Mapping[str, bytes], store: str | Path) -> "BridgeRestore | None":
        """Raises `BlackjackError` if other players' state is in the way."""
        prefix = next((prefix for prefix in (_BESIDE, _APART) if prefix + _SECRET in saved), None)
        if prefix is None:
            return None
        folder = (store if prefix == _BESIDE and isinstance(store, Path) else home()) / "telegram"
        files = {name: saved[prefix + name] for name in (_SECRET, _WAL, _CHATS) if prefix + name in saved}
        with _using(folder):
            same = decode(_read(folder / _SECRET)).strip() == decode(files[_SECRET]).strip()
            chats = _count_chats(folder / _CHATS)
        if chats is None:
            obstacle = f"A Telegram bridge is running on {folder}. Nothing was restored. Stop it first"
        elif chats and not same:
            obstacle = f"{folder} holds another bridge's players. Nothing was restored. Move that folder away"
        else:
            return cls(folder, {} if chats else files)
        raise BlackjackError(printable(f"{obstacle}, or name the tables to restore only those."))

    def carry_out(self) -> str:
        folder = self.folder
        if not self.files:
            return f"The Telegram bridge's state is already in {folder}. It was left as it is."
        with _using(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for name in (_CHATS, _WAL):
                (folder / name).unlink(missing_ok=True)
            if _read(folder / _SECRET) not in (b"", self.files[_SECRET]):
                (folder / _SECRET).rename(folder / f"{_SECRET}.{secrets.token_hex(3)}.old")
            for name, data in self.files.items():
                with private_file(folder / name) as file:
                    file.write(data)
        cure = "" if folder.absolute().parent == home() else f" Start the bridge with BLACKJACK_HOME={folder.parent}"
        return f"The Telegram bridge's secret and chats are restored, to {folder}.{cure}"


def _count_chats(path: Path) -> int | None:
    """None while a bridge has the file open. One that cannot be read holds none."""
    if not path.exists():
        return 0
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=0.2)) as chats:
            return int(chats.execute("SELECT count(*) FROM chats").fetchone()[0])
    except sqlite3.Error as error:
        return None if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else 0


@contextlib.contextmanager
def _using(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cure = "Run this as the bridge's user, or name tables to leave the bridge out."
        problem = f"Cannot use the Telegram bridge's state in {folder}: {error.strerror}. {cure}"
        raise BlackjackError(printable(problem)) from None
