"""The archive: old commits, in a folder or a bucket, behind the same `Commits`."""

import contextlib
import os
import zlib
from dataclasses import dataclass
from pathlib import Path

from blackjack_protocol import BadInput

from ..interface import Snapshots
from .files import Files, Folder
from .log import ArchivedCommits

__all__ = ["ArchivedCommits", "PackedSnapshots", "chosen_files"]


def chosen_files() -> Files | None:
    """The archive that BLACKJACK_ARCHIVE names, if any. Nothing is read or written yet."""
    where = os.environ.get("BLACKJACK_ARCHIVE", "").strip()
    if where.lower().startswith("s3:"):
        from .bucket import Bucket

        return Bucket(where)
    if "://" in where.removeprefix("file://"):
        raise BadInput("An archive is a folder, or s3://BUCKET/PREFIX. A bucket's server goes in AWS_ENDPOINT_URL.")
    return Folder(Path(where.removeprefix("file://"))) if where else None


@dataclass
class PackedSnapshots:
    """A snapshot is most of what a trimmed table keeps in the store, so it is compressed."""

    _stored: Snapshots

    async def load(self, table: str) -> bytes | None:
        snapshot = await self._stored.load(table)
        with contextlib.suppress(zlib.error):
            return zlib.decompress(snapshot or b"")
        return snapshot

    async def save(self, table: str, snapshot: bytes) -> None:
        await self._stored.save(table, zlib.compress(snapshot, 1))
