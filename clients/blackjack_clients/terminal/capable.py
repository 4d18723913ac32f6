"""Whether the full screen can be used, decided without importing it."""

import os
import sys


def full_screen_possible() -> bool:
    # Textual draws on standard error, so that must be the terminal too.
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return attached and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")
