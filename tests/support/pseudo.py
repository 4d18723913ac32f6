"""A language made from the catalogue's own messages, in which any plain English shows what was left outside."""

import re
import tempfile
from functools import cache
from pathlib import Path

from babel.messages.pofile import write_po

from blackjack_protocol.text.languages import read_language
from scripts.messages import template

_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "áƀçďéƒğĥíĵķĺɱñóþɋŕšťúʋŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŤÚṼŴẊÝŽ"
)


def accented(english):
    """`Hit {name}` is `Ĥíť {name}`. Placeholders and tags stay."""
    return re.sub(r"(\{[^}]*\}|</?\w+>)|\w+", lambda found: found[1] or found[0].translate(_ACCENTED), english)


@cache
def pseudo_language():
    """For `speaking`. It goes by Esperanto's tag, and is read from a `.po` file like any other."""
    catalogue = template("eo")
    for message in catalogue:
        if message.id:
            message.string = tuple(map(accented, message.id)) if message.pluralizable else accented(message.id)
    with tempfile.TemporaryDirectory() as folder:
        with (Path(folder) / "eo.po").open("wb") as file:
            write_po(file, catalogue)
        return read_language(Path(folder) / "eo.po")


def english_in(text, *allowed):
    """The words that the catalogue did not supply. `allowed` are names, commands and the like."""
    for word in sorted(allowed, key=len, reverse=True):
        text = text.replace(word, " ")
    return re.findall("[A-Za-z]{2,}", text)
