"""Markup inside plain text. Every message is escaped whole as it is sent, be it a name or a translation.

Until then a tag's angle brackets are two lone surrogates. A catalogue and the server's JSON cannot hold those, and
they are taken out of names and commands as those are read.
"""

import html
import re
import unicodedata

_OPEN, _CLOSE = "\ud800", "\ud801"


def bold(words: object) -> str:
    return _tagged("b", words)


def code(words: object) -> str:
    return _tagged("code", words)


def named(name: str, user: int | None = None) -> str:
    """A name, or a line that holds one. With a `user`, a mention."""
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
        name = f"\u200e{name}\u200e"  # Or the cards and amounts beside it would be laid out right to left.
    return _tagged("a", name, f' href="tg://user?id={user}"') if user else name


def as_html(text: str) -> str:
    return html.escape(text, quote=False).replace(_OPEN, "<").replace(_CLOSE, ">")


def fits_a_caption(text: str) -> bool:
    """Telegram allows 1,024 UTF-16 units, not counting tags."""
    return len(re.sub(f"{_OPEN}.*?{_CLOSE}", "", text).encode("utf-16-le")) <= 2 * 1024


def _tagged(tag: str, words: object, attributes: str = "") -> str:
    return f"{_OPEN}{tag}{attributes}{_CLOSE}{words}{_OPEN}/{tag}{_CLOSE}"
