"""What the terminal allows, decided without importing the full screen."""

import os
import sys


def on_a_terminal() -> bool:
    """Whether a person is at both ends."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def full_screen_possible() -> bool:
    # Textual draws on standard error, so that must be the terminal too.
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return attached and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")
