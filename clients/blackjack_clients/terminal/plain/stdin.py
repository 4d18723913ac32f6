"""Lines from standard input, read without holding up the event loop."""

import asyncio
import codecs
import contextlib
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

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
            name = codecs.lookup(sys.stdin.encoding).name
            decoder = codecs.getincrementaldecoder("utf-8-sig" if name == "utf-8" else name)("replace")
            while chunk := os.read(sys.stdin.fileno(), _LONGEST):
                *whole, rest = (rest[:_LONGEST] + decoder.decode(chunk)).split("\n")
                self._pass_on([*whole])
        self._pass_on([rest, None] if rest.strip() else [None])

    def _pass_on(self, texts: list[str | None]) -> None:
        taken = self.taken
        for text in texts:
            self._room.acquire()
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._add, Line(text and text.strip(), taken))

    def _add(self, line: Line) -> None:
        self.lines.append(line)
        self._on_line(line.text)
