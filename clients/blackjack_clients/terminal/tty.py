"""What the terminal allows, decided without importing the full screen."""

import asyncio
import contextlib
import os
import sys
import threading

from blackjack_protocol import BlackjackError
from blackjack_protocol.text import lazy_tr, tr

from .layouts import meaning_of

# Translators: Y and N are the keys to press, in every language.
YES_OR_NO = lazy_tr("(Y/N)")


def on_a_terminal() -> bool:
    """Whether a person is at both ends."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def yes_or_no(text: str) -> bool | None:
    """In English or the player's language, on any layout. None if it is neither."""
    return meaning_of(text, {"y": True, "yes": True, "n": False, "no": False}, {tr("Yes"): True, tr("No"): False})


async def ask_yes_or_no(question: str) -> bool:
    """Ask at the terminal, while the event loop goes on. Enter alone decides nothing."""
    print(question, end=" ")
    while True:
        print(YES_OR_NO, end=" ", flush=True)
        line = await _next_line()
        if not line:
            raise BlackjackError(lazy_tr("The input ended without an answer, so nothing was changed."))
        if (answer := yes_or_no(line.decode(sys.stdin.encoding, "replace").strip())) is not None:
            return answer


async def _next_line() -> bytes:
    # Ctrl-C would have to wait for the loop's own executor, but not for a daemon thread.
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        line = b""
        with contextlib.suppress(OSError):
            line = os.read(sys.stdin.fileno(), 4096)
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(lines.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    return await lines.get()


def full_screen_possible() -> bool:
    # Textual draws on standard error, so that must be the terminal too.
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return attached and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")
