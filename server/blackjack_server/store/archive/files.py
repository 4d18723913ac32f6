"""Where segments lie, and the plainest such place: a folder."""

import asyncio
import contextlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from blackjack_protocol.text.names import printable

from ..interface import StoreUnavailable

T = TypeVar("T")


class Files(Protocol):
    """Every call may raise `StoreUnavailable`."""

    description: str

    async def get(self, path: str) -> bytes | None: ...

    async def put(self, path: str, data: bytes) -> None:
        """The file is whole and durable when this returns, and is never seen in part."""

    async def remove(self, folder: str) -> None:
        """Remove all that is under a folder, if anything."""


def unusable(description: str, problem: str) -> StoreUnavailable:
    return StoreUnavailable(printable(f"Cannot use the archive at {description}: {problem}"), "its archive fails")


class Folder:
    """Segments hold secrets, so all that is made here is private. obstore would follow the umask."""

    def __init__(self, root: Path) -> None:
        self._root = root.expanduser().absolute()
        self.description = str(self._root)

    async def get(self, path: str) -> bytes | None:
        return await self._run((self._root / path).read_bytes)

    async def put(self, path: str, data: bytes) -> None:
        await self._run(lambda: _write(self._root / path, data), missing_ok=False)

    async def remove(self, folder: str) -> None:
        await self._run(lambda: shutil.rmtree(self._root / folder))
        if "/" in folder:
            with contextlib.suppress(OSError):  # A private table's name is a secret too.
                (self._root / folder).parent.rmdir()

    async def _run(self, work: Callable[[], T], *, missing_ok: bool = True) -> T | None:
        try:
            return await asyncio.to_thread(work)
        except OSError as error:
            if missing_ok and isinstance(error, FileNotFoundError):
                return None
            raise unusable(self.description, f"{error.strerror}. Check the folder and its disk.") from None


def _write(path: Path, data: bytes) -> None:
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir(0o700, exist_ok=True)
            _sync(folder.parent)
    handle, draft = tempfile.mkstemp(".part", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    _sync(path.parent)


def _sync(folder: Path) -> None:
    """A new name survives a power cut only once its folder is synced. Windows cannot open a folder."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
