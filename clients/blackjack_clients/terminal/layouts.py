"""Keys on any keyboard layout: a letter that is not Latin counts as the one on the same key."""

import unicodedata
from collections.abc import Mapping
from typing import TypeVar

Meaning = TypeVar("Meaning")

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",
    "ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة",
    "  ερτυθιοπασδφγηξκλζχψωβνμ",
    "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
)
# Turkish has two letters i, and Ukrainian and Persian each differ from their neighbour on a key that matters here.
_KEYS = {"ı": "i", "İ": "i", "і": "s", "ی": "d", "؟": "?", "٪": "%"} | {
    letter: latin for layout in _LAYOUTS for letter, latin in zip(layout, _LATIN, strict=True) if letter != " "
}


def latin(text: str) -> str:
    """What the same keys type on a US keyboard, in lower case. Wide letters and any script's digits become ASCII."""
    keys = (_KEYS.get(char) or _KEYS.get(char.lower()) or str(unicodedata.decimal(char, char)) for char in text)
    return unicodedata.normalize("NFKC", "".join(keys)).lower()


def meaning_of(text: str, keys: Mapping[str, Meaning], words: Mapping[str, Meaning]) -> Meaning | None:
    """What a typed line means, as one of `keys` on any layout, or as one of the player's own `words` or its initial.

    A letter that could mean two things means nothing: in Russian, the н of "нет" is on the Y key.
    """
    typed = text.casefold()
    meant = {meaning for word, meaning in words.items() if typed in (word.casefold(), word[:1].casefold())}
    if latin(text) in keys:
        meant.add(keys[latin(text)])
    return meant.pop() if len(meant) == 1 else None
