"""The clients' own folder: writing secrets there, and `player.json`, which play can do without."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from .text import decode


@contextlib.contextmanager
def private_file(path: Path, *, replace: bool = True) -> Iterator[IO[bytes]]:
    """A file that is private from its first byte, and gets its name only once it is whole and on the disk.

    Without `replace`, a file that another process put there first is kept.
    """
    handle, draft = tempfile.mkstemp(".part", f".{path.name[:100]}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        if not replace:
            try:
                os.link(draft, path)
            except FileExistsError:
                pass
            except OSError:
                replace = True  # This file system has no links.
        if replace:
            Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def home() -> Path:
    """The folder for tokens and the embedded log."""
    if folder := os.environ.get("BLACKJACK_HOME"):
        return Path(folder).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("blackjack", appauthor=False)


class Remembered(Struct, frozen=True):
    name: str | None = None
    hints: str | None = None


def recalled() -> Remembered:
    try:
        return msgspec.convert(_stored(), Remembered)
    except msgspec.ValidationError:
        return Remembered()


def remember(**changes: str) -> None:
    """Fields that a later version added are kept."""
    stored = _stored()
    if stored | changes != stored:
        with contextlib.suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            with private_file(_path()) as file:
                file.write(msgspec.json.format(msgspec.json.encode(stored | changes)) + b"\n")


def _stored() -> dict[str, object]:
    try:
        return msgspec.json.decode(decode(_path().read_bytes()), type=dict[str, object])
    except (OSError, msgspec.DecodeError):
        return {}


def _path() -> Path:
    return home() / "player.json"
