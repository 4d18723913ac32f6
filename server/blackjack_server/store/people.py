"""Players' names in stored commits: finding them, and erasing them. It works on the bytes, as a backup does."""

import asyncio
import contextlib
import re
import secrets
import time
from collections.abc import AsyncIterator, Collection
from hashlib import sha256

import msgspec

from blackjack_protocol.game.state import BOT_MARK

from .cursor import Rewritten, pages
from .interface import COMMIT_ID, Commits, Edit, Entry, Store

ERASED = "Anonymous"
WAITING = "to-forget"
"""The list of the players whose names are yet to be erased."""

# Every event that holds a name has it right after its bearer's id. A quote inside any text is escaped.
_NAMED = re.compile(rb'("player": ?"([^"\\]+)", ?"name": ?)("(?:[^"\\]|\\.)*")')
_ERASED, _ERASED_BOT = (msgspec.json.encode(name) for name in (ERASED, ERASED + BOT_MARK))
_BOT_ENDING = f'{BOT_MARK}"'.encode()
_PAGE = 200


def names_in(entry: Entry) -> list[tuple[str, str]]:
    """Each id, with the name that it has there."""
    found = []
    for _, player, name in _NAMED.findall(entry.commit):
        with contextlib.suppress(ValueError, msgspec.DecodeError):
            found.append((player.decode(), msgspec.json.decode(name)))
    return found


async def entries_of(commits: Commits, table: str, *, rest: float = 0) -> AsyncIterator[Entry]:
    """A whole log, with a pause `rest` times as long as each page took."""
    began = time.monotonic()
    async for page in pages(commits, table, size=_PAGE):
        for entry in page:
            yield entry
        await asyncio.sleep(rest * (time.monotonic() - began))
        began = time.monotonic()


async def erase(store: Store, table: str, players: Collection[str], *, rest: float = 0) -> bool:
    """Replace these players' names throughout a table's log. False if it held none.

    The search starts again if another process rewrites the log meanwhile.
    """
    ids = {player.encode() for player in players}
    while True:
        found = False
        try:
            async for entry in entries_of(store.commits, table, rest=rest):
                if found := _without_names(entry.commit, ids) != entry.commit:
                    await store.rewriting.rewrite(table, _eraser(ids))
                    break
        except Rewritten:
            if found:
                raise
        else:
            return found


def _without_names(commit: bytes, ids: set[bytes]) -> bytes:
    def erased(found: re.Match[bytes]) -> bytes:
        # The game tells a bot by the end of its name.
        name = _ERASED_BOT if found[3].endswith(_BOT_ENDING) else _ERASED
        return found[1] + name if found[2] in ids else found[0]

    return _NAMED.sub(erased, commit)


def _eraser(ids: set[bytes]) -> Edit:
    salt = secrets.token_bytes(16)

    def renewed(found: re.Match[bytes]) -> bytes:
        return b'"commit_id":"%s"' % sha256(salt + found[1]).hexdigest()[:16].encode()

    return lambda entry: entry._replace(commit=COMMIT_ID.sub(renewed, _without_names(entry.commit, ids), 1))
