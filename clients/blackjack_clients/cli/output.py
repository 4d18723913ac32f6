"""Standard output that never fails on a character: `A♠` becomes `AS` where it must."""

import codecs
import io
import sys
import unicodedata

from blackjack_protocol.cards import SUIT_SIGNS

_LETTERS = {sign: suit for suit, sign in SUIT_SIGNS.items()}


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = (
        _LETTERS.get(char) or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode() or "?"
        for char in error.object[error.start : error.end]
    )
    return "".join(plain), error.end


def tolerate_any_encoding() -> None:
    codecs.register_error("blackjack", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="blackjack")


def on_a_terminal() -> bool:
    """Whether a person is at both ends."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
