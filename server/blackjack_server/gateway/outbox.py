"""What is to be written to the sockets, and when."""

import asyncio
from collections import deque

_ONE_TABLE = 7
_CROWD_WRITES = 32
"""So many of a crowd's sockets are written to in one tick of the loop, which takes about half a millisecond."""


class Writer:
    """The outboxes of one server that hold something."""

    def __init__(self) -> None:
        self.due: dict[Outbox, None] = {}
        self.crowd: deque[Outbox] = deque()
        self.call_soon = asyncio.get_running_loop().call_soon

    def write_due(self) -> None:
        for outbox in self.due:
            outbox.flush()
        self.due.clear()

    def write_crowd(self) -> None:
        for _ in range(min(len(self.crowd), _CROWD_WRITES)):
            self.crowd.popleft().flush()
        if self.crowd:
            self.call_soon(self.write_crowd)


class Outbox:
    """One socket's frames. They leave in the order given, and all that have gathered in one write."""

    __slots__ = ("_due", "_frames", "_transport", "_writer", "open")

    def __init__(self, transport: asyncio.Transport, writer: Writer) -> None:
        self.open = True
        """Frames are dropped after the closing frame."""
        self._transport = transport
        self._writer, self._due = writer, writer.due
        self._frames: list[bytes] = []

    def send(self, frame: bytes) -> None:
        """Write at the end of this tick. Made in one run, writes cost a tenth less CPU in all."""
        if not self._due:
            self._writer.call_soon(self._writer.write_due)
        self._due[self] = None
        self._frames.append(frame)

    def reply(self, frame: bytes) -> None:
        """Like `send`. On a server with little else to write, whoever is waiting hears at once, and first."""
        if self in self._due:
            self._frames.append(frame)
            if len(self._due) <= _ONE_TABLE:
                self.flush()
        else:
            self.send(frame)

    def send_later(self, frame: bytes) -> None:
        """Write in turn with the rest of a crowd, so that play goes on in between."""
        if not self._frames:
            writer = self._writer
            if not writer.crowd:
                writer.call_soon(writer.write_crowd)
            writer.crowd.append(self)
        self._frames.append(frame)

    def flush(self) -> None:
        if frames := self._frames:
            if self.open and not self._transport.is_closing():
                self._transport.write(b"".join(frames))
            frames.clear()
