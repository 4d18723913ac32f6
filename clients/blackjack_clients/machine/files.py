"""The folder that the clients keep their files in, and writing secrets there."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO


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
