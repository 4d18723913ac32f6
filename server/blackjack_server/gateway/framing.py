"""WebSocket frames, made without a connection. A server's frames are not masked, so one serves every watcher."""

from functools import lru_cache

from websockets.frames import Frame, Opcode


def text_frame(json: bytes) -> bytes:
    return _header(len(json)) + json


@lru_cache(maxsize=4096)
def _header(size: int) -> bytes:
    """A header depends on the size alone, and asking websockets for each anew cost a twentieth of a commit."""
    return Frame(Opcode.TEXT, bytes(size)).serialize(mask=False)[:-size]
