"""What a live table needs of a connection."""

from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

import msgspec
from websockets.frames import Frame, Opcode

from blackjack_protocol.replies import ServerMessage
from blackjack_protocol.requests import TableRequest

from ..game import Player

encode = msgspec.json.Encoder().encode


def text_frame(json: bytes) -> bytes:
    """A server's frames are not masked, so one frame serves every watcher."""
    return _header(len(json)) + json


@lru_cache(maxsize=4096)
def _header(size: int) -> bytes:
    """A header depends on the size alone, and asking websockets for each anew cost a twentieth of a commit."""
    return Frame(Opcode.TEXT, bytes(size)).serialize(mask=False)[:-size]


def framed(message: ServerMessage) -> bytes:
    return text_frame(encode(message))


class Peer(Protocol):
    player: Player
    watching: set[str]
    gone: bool
    send: Callable[[bytes], None]
    """Writes whole frames. It never blocks and never raises."""

    def answer(self, frames: bytes, arrived: float) -> None:
        """Send the reply to a table request, after any commit that goes with it."""

    def check_quota(self, request: TableRequest) -> None:
        """Raise `limit_reached` if this peer may not create or watch one more table."""
