"""Lines from standard input, read without holding up the event loop."""

import asyncio
import contextlib
import os
import re
import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from blackjack_protocol.text.names import trimmed

from ...machine.text import typed

_LONGEST = 4096
_MOST_WAITING = 1000
_END_FOLLOWS_WITHIN = 0.25
"""The seconds for which a pipe's blank line is held back, in case it only ends the input."""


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
        self._piped = not (sys.stdin and sys.stdin.isatty())
        self._blanks: list[Line] = []
        self._timer: asyncio.TimerHandle | None = None
        self._room = threading.Semaphore(_MOST_WAITING)
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, daemon=True).start()

    def take(self) -> str | None:
        self.taken += 1
        self._room.release()
        return self.lines.popleft().text

    def _read(self) -> None:
        # A daemon thread inside `sys.stdin` would hold its lock at exit, so this reads the descriptor.
        rest, after_cr = "", False
        with contextlib.suppress(OSError, ValueError, AttributeError):
            for text in typed(iter(lambda: os.read(sys.stdin.fileno(), _LONGEST), b"")):
                # Universal newlines would hold back a line that ends in CR, until they had seen what follows.
                *whole, rest = re.split("\r\n?|\n", rest[:_LONGEST] + text.removeprefix("\n" * after_cr))
                after_cr = text.endswith("\r")
                self._pass_on([*whole])
        self._pass_on([rest, None] if trimmed(rest) else [None])

    def _pass_on(self, texts: list[str | None]) -> None:
        taken = self.taken
        for text in texts:
            self._room.acquire()
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._add, Line(text and trimmed(text), taken))

    def _add(self, line: Line) -> None:
        """A blank line repeats a bet, which those that an editor leaves at the end of a file must not."""
        if self._piped and line.text == "":
            self._blanks.append(line)
            self._timer = self._timer or self._loop.call_later(_END_FOLLOWS_WITHIN, self._release)
            return
        if line.text is None:
            self._blanks.clear()
        self._release(line)

    def _release(self, *more: Line) -> None:
        if self._timer:
            self._timer.cancel()
        lines, self._blanks, self._timer = [*self._blanks, *more], [], None
        for line in lines:
            self.lines.append(line)
            self._on_line(line.text)
