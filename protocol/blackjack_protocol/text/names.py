"""Text that people wrote, made safe to show, and names that could be taken for each other."""

import re
import unicodedata
from functools import lru_cache

MAX_NAME = 32

UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# Letters and signs by category, but drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"

_JOINERS = "\u200c\u200d"

# Cyrillic and Greek letters that are drawn like Latin ones.
_LOOK_ALIKES = str.maketrans("АВЕКМНОРСТХУЅІЈаеорсухѕіјΑΒΕΖΗΙΚΜΝΟΡΤΥΧον", "ABEKMHOPCTXYSIJaeopcyxsijABEZHIKMNOPTYXov")


def printable(text: str) -> str:
    """Text from a server or a file, with whatever could steer a terminal replaced."""
    return UNSAFE.sub("\ufffd", text)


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


@lru_cache(maxsize=4096)
def shown_name(name: str) -> str:
    return visible_name(printable(name))


def marked(name: str, mark: str, shared: bool) -> str:
    """A name that is `shared`, or blank, is followed by what tells its bearer apart."""
    return f"{name} ({mark})".lstrip() if shared or not name else name


def trimmed(line: str) -> str:
    """Without the space around it, or the byte order mark that a paste or a joined file leaves in front."""
    return line.strip().lstrip("\ufeff").lstrip()


def as_typed(text: str) -> str:
    """Equal for the ways in which people type one word: in any case, with or without its accents."""
    letters = unicodedata.normalize("NFKD", text.replace("ı", "i").replace("-", " ").casefold())
    return " ".join("".join(char for char in letters if not unicodedata.combining(char)).split()).strip("¡.!。")
