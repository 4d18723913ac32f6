"""Standard output that never ends in a traceback, whatever its encoding and wherever it goes."""

import codecs
import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator

from blackjack_protocol import BlackjackError
from blackjack_protocol.view.wording import to_ascii

from ..machine.text import shows_unicode


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return to_ascii(error.object[error.start : error.end]), error.end


def tolerate_any_encoding() -> None:
    """`A♠` becomes `AS` where it must."""
    codecs.register_error("blackjack", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            claims_too_much = stream.encoding.lower().startswith("utf") and not shows_unicode(stream)
            stream.reconfigure(encoding="ascii" if claims_too_much else None, errors="blackjack")


@contextlib.contextmanager
def until_output_ends() -> Iterator[None]:
    """End quietly when a reader such as `head` has had enough, and with a message when the disk is full."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC, errno.EDQUOT):
            raise
        # What is still buffered would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno != errno.EPIPE:
            raise BlackjackError(f"The output is cut off: {error.strerror}. Make room, and run this again.") from None
