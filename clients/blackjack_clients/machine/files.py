"""The clients' own folder: writing secrets there, and `player.json`, which play can do without."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from .text import decode

_OPEN_FILES = Path("/proc/self/fd")
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)


@contextlib.contextmanager
def private_file(path: Path, *, replace: bool = True) -> Iterator[IO[bytes]]:
    """A file that is private from its first byte, and gets its name only once it is whole and on the disk.

    Without `replace`, a file that another process put there first is kept.
    """
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(6).hex()}.part")
    unnamed = _unnamed_file(path.parent)
    try:
        with unnamed or os.fdopen(os.open(draft, _NEW_FILE, 0o600), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if unnamed:
                # Only with a `src_dir_fd`, which a whole path makes no use of, does `link` follow the link in /proc.
                os.link(f"{_OPEN_FILES}/{file.fileno()}", draft, src_dir_fd=file.fileno())
        if not replace:
            try:
                os.link(draft, path)
            except OSError:
                replace = not path.exists()  # This file system may have no links.
        if replace:
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _unnamed_file(folder: Path) -> IO[bytes] | None:
    """On Linux, a draft can be without a name, so that not even a SIGKILL leaves it behind."""
    if sys.platform == "linux" and _OPEN_FILES.is_dir():
        with contextlib.suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600), "wb")
    return None


@contextlib.contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP end the process by an exception, as Ctrl-C does, so that its drafts are removed."""
    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    with contextlib.ExitStack() as stack:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) == signal.SIG_DFL:
                before = signal.signal(number, lambda caught, _: sys.exit(128 + caught))
                stack.callback(signal.signal, number, before)
        yield


def home() -> Path:
    """The folder for tokens and the embedded log."""
    if folder := os.environ.get("BLACKJACK_HOME"):
        return Path(folder).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("blackjack", appauthor=False)


class Remembered(Struct, frozen=True):
    name: str | None = None
    hints: str | None = None
    explained: str = ""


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
