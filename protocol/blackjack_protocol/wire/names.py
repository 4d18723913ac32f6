"""Table names, player ids, and the text that players may send."""

import hmac
import re
from hashlib import sha256

from ..errors import Refusal, quoted
from ..text import Lazy, lazy_tr
from ..text.names import MAX_NAME, UNSAFE

MAX_CHAT = 300
TABLE_PATTERN = "[A-Za-z0-9-]{1,40}"

MOODS = "amber bold brisk calm cosy dandy eager fair golden jolly keen lucky merry neat plucky sunny".split()  # noqa: SIM905
ANIMALS = "badger crane dingo finch fox gecko hare heron koala lemur lynx moose otter panda robin wren".split()  # noqa: SIM905
PRIVATE_PATTERN = f"({'|'.join(MOODS)})-({'|'.join(ANIMALS)})-([a-z2-7]{{0,13}}|[a-z2-7]{{14}}.*)"
SHARE_PATTERN = "[A-Za-z0-9-]{1,80}"
"""Wider than a real code, so that a link that was cut off still gets an explanation."""

GONE = lazy_tr("This private table is gone, or its link was cut off. Ask for the link again.")

_TABLE = re.compile(TABLE_PATTERN)


def table_name(text: str) -> str:
    """The table that `text` names, with upper case folded."""
    if not _TABLE.fullmatch(text):
        raise Refusal(
            "bad_request", lazy_tr("{typed} is no table name. Use 1 to 40 of a-z, 0-9 and '-'.", typed=quoted(text))
        )
    return text.lower()


def looks_private(name: str) -> bool:
    """Whether it could be a private table's name: whole, cut off, or run into the text after it."""
    return bool(re.fullmatch(PRIVATE_PATTERN, name.lower()))


def check_player_name(name: str) -> None:
    _check_text(name, MAX_NAME, lazy_tr("A name must have 1 to {most} characters.", most=MAX_NAME))


def check_chat(text: str) -> None:
    _check_text(text, MAX_CHAT, lazy_tr("A chat message must have 1 to {most} characters.", most=MAX_CHAT))


def _check_text(text: str, most: int, length: Lazy) -> None:
    if not 1 <= len(text) <= most:
        raise Refusal("bad_request", length)
    if UNSAFE.search(text):
        raise Refusal("bad_request", lazy_tr("Text may not hold control or bidi-override characters. Remove them."))


def web_address(url: str) -> str:
    """The address at which a browser finds a server or an invite: `http` for `ws`, and `https` for `wss`."""
    return "http" + url[2:] if url.startswith("ws") else url


def derived_token(secret: str, user: str) -> str:
    """Funds hang on this, so it never changes."""
    return hmac.new(secret.encode(), user.encode(), "sha256").hexdigest()


def player_id(token: str) -> str:
    return sha256(b"player" + token.encode()).hexdigest()[:32]
