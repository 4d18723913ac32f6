"""Table names, player ids, and the text that players may send."""

import re
from functools import lru_cache
from hashlib import sha256

from .errors import Refusal, quoted

MAX_NAME = 32
MAX_CHAT = 300
TABLE_PATTERN = "[A-Za-z0-9-]{1,40}"

_TABLE = re.compile(TABLE_PATTERN)
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=16_384)
def table_name(text: str) -> str:
    """The table that `text` names, with upper case folded."""
    if not _TABLE.fullmatch(text):
        raise Refusal("bad_request", f"{quoted(text)} is no table name. Use 1 to 40 of a-z, 0-9 and '-'.")
    return text.lower()


def check_text(what: str, text: str, most: int) -> None:
    if not 1 <= len(text) <= most:
        raise Refusal("bad_request", f"{what} must have 1 to {most} characters, not {len(text)}.")
    if _UNSAFE.search(text):
        raise Refusal("bad_request", f"{what} may not hold control or bidi-override characters. Remove them.")


def printable(text: str) -> str:
    """Text from a server or a file, with whatever could steer a terminal replaced."""
    return _UNSAFE.sub("\ufffd", text)


def player_id(token: str) -> str:
    return sha256(b"player" + token.encode()).hexdigest()[:32]
