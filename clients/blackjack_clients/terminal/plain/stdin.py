"""Lines from standard input, read without holding up the event loop."""

import asyncio
import contextlib
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from blackjack_protocol.spelling import trimmed

from ...text import typed

_LONGEST = 4096
_MOST_WAITING = 1000


class Line(NamedTuple):
    text: str | None
    """None at the end of input."""
    typed_ahead_of: int
    """How many lines had been taken when this one came."""


class StdinLines:
    def __init__(self, on_line: Callable[[str | None], None]) -> None:
        self.lines: deque[Line] = deque()
        self.taken = 0
        self._on_line = on_line
        self._room = threading.Semaphore(_MOST_WAITING)
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, daemon=True).start()

    def take(self) -> str | None:
        self.taken += 1
        self._room.release()
        return self.lines.popleft().text

    def _read(self) -> None:
        # A daemon thread inside `sys.stdin` would hold its lock at exit, so this reads the descriptor.
        rest = ""
        with contextlib.suppress(OSError, ValueError, AttributeError):
            for text in typed(iter(lambda: os.read(sys.stdin.fileno(), _LONGEST), b"")):
                *whole, rest = (rest[:_LONGEST] + text).split("\n")
                self._pass_on([*whole])
        self._pass_on([rest, None] if trimmed(rest) else [None])

    def _pass_on(self, texts: list[str | None]) -> None:
        taken = self.taken
        for text in texts:
            self._room.acquire()
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._add, Line(text and trimmed(text), taken))

    def _add(self, line: Line) -> None:
        self.lines.append(line)
        self._on_line(line.text)
