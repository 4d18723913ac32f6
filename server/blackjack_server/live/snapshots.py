"""Stored snapshots: a private cache that bounds the time to load a table."""

import re
from hashlib import sha256

import msgspec

from blackjack_protocol.events import FORMAT

from ..game import Game

_REVISION = 1
"""Raise it when the fold changes its meaning. A change of shape is noticed by itself."""


def shape_of(kind: type) -> str:
    """The names, types and defaults of its fields at every depth, without any class's module or function's address."""
    return re.sub(r"<class '[^']*'>| at 0x\w+", "", str(msgspec.inspect.type_info(kind)))


_VERSION = f"{_REVISION} {FORMAT} {shape_of(Game)}".encode()


def _seal(table: str, body: bytes) -> bytes:
    return sha256(_VERSION + table.encode() + body).hexdigest().encode()


def dump(table: str, game: Game) -> bytes:
    body = msgspec.json.encode(game)
    return _seal(table, body) + body


def load(table: str, snapshot: bytes | None) -> Game:
    """The saved game, or an empty one if the snapshot is missing, damaged or from another version."""
    if snapshot is None or snapshot[:64] != _seal(table, snapshot[64:]):
        return Game()
    return msgspec.json.decode(snapshot[64:], type=Game)
