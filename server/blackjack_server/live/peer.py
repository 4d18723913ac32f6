"""What a live table needs of a connection."""

from collections.abc import Callable
from typing import Protocol

import msgspec
from websockets.frames import Frame, Opcode

from blackjack_protocol.replies import ServerMessage
from blackjack_protocol.requests import TableRequest

from ..game import Player

encode = msgspec.json.Encoder().encode
_TEXT = Opcode.TEXT


def text_frame(json: bytes) -> bytes:
    """A server's frames are not masked, so one frame serves every watcher."""
    return Frame(_TEXT, json).serialize(mask=False)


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
