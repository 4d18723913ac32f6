"""Words left open, so that a message for readers of several languages is built and encoded once.

Where `Blanks` is the language, `tr` and every `worded` function return a numbered blank in place of their words.
Code that only passes words on, or joins them, works as ever. Code that looks into them must be `worded` itself.
"""

import gettext
from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter

import msgspec

from ..memo import Memo
from . import Language, Lazy, speaking, tr

_MARK, _MARK_BYTE = "\x7f", b"\x7f"
"""It stands before and after a blank's number. JSON does not escape it, and no name may hold it."""
_MOST = 20_000

_Recipe = tuple[Callable[..., str], tuple[str, ...], tuple[object, ...]]
"""A function, the names of its keywords, and all its arguments."""


class Blanks(Language):
    __slots__ = ("_blanks", "_json", "_recipes")

    def __init__(self) -> None:
        super().__init__("", gettext.NullTranslations())
        self._blanks = Memo(self._new_blank)
        self._recipes: list[_Recipe] = []
        self._json: dict[bytes, dict[Language, bytes]] = {}
        """By number, a blank's words in the languages that have been asked for."""

    @property
    def spent(self) -> bool:
        """It forgets no blank, so in time it must give way to a new one."""
        return len(self._recipes) > _MOST

    def fill_for(self, message: str) -> Callable[[Mapping[str, object]], str]:
        bare = self.word(tr, message)
        return lambda values: self.word(tr, message, **values) if values else bare

    def word(self, make: Callable[..., str], /, *args: object, **values: object) -> str:
        given = (*args, *values.values())
        return self._blanks[make, tuple(values), tuple(map(_now, given)) if Lazy in map(type, given) else given]

    def passing(self, place: int, json: dict[Language, bytes]) -> bytes:
        """A blank for JSON that is ready in each language. It serves until its `place` is used again."""
        self._json[number := b"-%d" % place] = json
        return b"%b%b%b" % (_MARK_BYTE, number, _MARK_BYTE)

    def filled(self, json: bytes, languages: Iterable[Language]) -> dict[Language, bytes]:
        parts, filled = json.split(_MARK_BYTE), {}
        numbers = parts[1::2]
        blanks = list(map(self._json.__getitem__, numbers))
        for language in languages:
            try:
                parts[1::2] = map(itemgetter(language), blanks)
            except KeyError:
                with speaking(language):
                    for number, blank in zip(numbers, blanks, strict=True):
                        if language not in blank:
                            blank[language] = msgspec.json.encode(self._words(int(number)))[1:-1]
                parts[1::2] = map(itemgetter(language), blanks)
            filled[language] = b"".join(parts)
        return filled

    def _new_blank(self, recipe: _Recipe) -> str:
        self._json[b"%d" % (number := len(self._recipes))] = {}
        self._recipes.append(recipe)
        return f"{_MARK}{number}{_MARK}"

    def _words(self, number: int) -> str:
        make, names, given = self._recipes[number]
        values = list(map(self._value, given))
        count = len(values) - len(names)
        return make(*values[:count], **dict(zip(names, values[count:], strict=True)))

    def _value(self, value: object) -> object:
        if type(value) is not str:
            return value
        return "".join([self._words(int(part)) if at % 2 else part for at, part in enumerate(value.split(_MARK))])


def _now(value: object) -> object:
    return value() if type(value) is Lazy else value
