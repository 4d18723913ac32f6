"""Table names, player ids, and the text that players may send."""

import hmac
import re
import unicodedata
from functools import lru_cache
from hashlib import sha256

from .errors import Refusal, quoted

MAX_NAME = 32
MAX_CHAT = 300
TABLE_PATTERN = "[A-Za-z0-9-]{1,40}"

_TABLE = re.compile(TABLE_PATTERN)
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Letters and signs by category, but drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
_JOINERS = "\u200c\u200d"
# Cyrillic and Greek letters that are drawn like Latin ones.
_LOOK_ALIKES = str.maketrans("АВЕКМНОРСТХУЅІЈаеорсухѕіјΑΒΕΖΗΙΚΜΝΟΡΤΥΧον", "ABEKMHOPCTXYSIJaeopcyxsijABEZHIKMNOPTYXov")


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


@lru_cache(maxsize=4096)
def visible_name(text: str) -> str:
    """A name that the server takes and that a reader can see. Empty if there is nothing to see."""
    kept = (
        " " if char.isspace() or char in _BLANKS else char
        for char in text
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    name = " ".join("".join(kept).split()).strip(_JOINERS + " ")
    if len(name) > MAX_NAME:
        name = name[: MAX_NAME - 1].rstrip() + "…"
    return name if any(unicodedata.category(char)[0] in "LNPS" for char in name) else ""


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """Equal for names that a reader could take for each other, such as `Ann`, `ann`, `Ａnn` and `Änn`."""
    seen = visible_name(printable(name))
    if not seen.isascii():
        letters = unicodedata.normalize("NFKD", seen).translate(_LOOK_ALIKES)
        seen = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    return seen.casefold()


def web_address(url: str) -> str:
    """The address at which a browser finds a server or an invite: `http` for `ws`, and `https` for `wss`."""
    return "http" + url[2:] if url.startswith("ws") else url


def derived_token(secret: str, user: str) -> str:
    """Funds hang on this, so it never changes."""
    return hmac.new(secret.encode(), user.encode(), "sha256").hexdigest()


def player_id(token: str) -> str:
    return sha256(b"player" + token.encode()).hexdigest()[:32]
