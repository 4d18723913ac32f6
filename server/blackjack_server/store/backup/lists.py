"""The store's lists in a backup, each as a file: the bans, and the players who wait to be forgotten."""

from collections.abc import Mapping

import msgspec

from ..bans import BANS
from ..interface import Lists
from ..people import WAITING

_FILES = {name: f"lists/{name}.json" for name in (BANS, WAITING)}


async def list_files(lists: Lists) -> dict[str, bytes]:
    return {file: msgspec.json.encode(items) for name, file in _FILES.items() if (items := await lists.all(name))}


async def restore_lists(lists: Lists, files: Mapping[str, bytes]) -> int:
    """They are added to the store's own. Returns how many bans the backup has."""
    saved = {name: msgspec.json.decode(files.get(file, b"{}"), type=dict[str, str]) for name, file in _FILES.items()}
    for name, items in saved.items():
        for key, value in items.items():
            await lists.put(name, key, value, replace=False)
    return len(saved[BANS])
