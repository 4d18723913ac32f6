"""Words for people, from the gettext catalogue.

English stands in the source as the key, and placeholders have names: `{amount}`.

The reader's language belongs to the context, so each task has its own. `tr`, `trn` and `trc` give a sentence now.
Their `lazy_` forms keep the message and its values, for a constant or a refusal, whose reader is not known yet.
"""

import contextlib
import gettext
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from functools import cache, lru_cache, partial, wraps
from typing import ParamSpec

from ..memo import Memo

_P = ParamSpec("_P")
_Fill = Callable[[Mapping[str, object]], str]


class Language:
    """There is one object for each language, which caches take as their key."""

    __slots__ = ("fills", "messages", "tag")

    def __init__(self, tag: str, messages: gettext.NullTranslations) -> None:
        self.tag, self.messages = tag, messages
        self.fills = Memo(self.fill_for)
        """By English message, what gives its words for some values."""

    def fill_for(self, message: str) -> _Fill:
        return _fill(self, self.messages.gettext(message))

    def word(self, make: Callable[..., str], /, *args: object, **values: object) -> str:
        return make(*args, **values)


ENGLISH = Language("en", gettext.NullTranslations())

LANGUAGE = ContextVar("language", default=ENGLISH)

_ARABIC = re.compile("[\u0600-\u06ff]")
_UNMARKED = re.compile(r"[\u0600-\u06ff/]|^[\d,.]*$")
"""Arabic, a plain number, or a link or command that may be copied."""


@contextlib.contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Tasks that are started in the block keep the language. A thread needs `contextvars.copy_context`."""
    token = LANGUAGE.set(language)
    try:
        yield
    finally:
        LANGUAGE.reset(token)


def worded(make: Callable[_P, str]) -> Callable[_P, str]:
    """For a function that does more with the language than pass words on from `tr`. See `blanks`."""
    return wraps(make)(lambda *args, **values: LANGUAGE.get().word(make, *args, **values))


def tr(message: str, /, **values: object) -> str:
    return LANGUAGE.get().fills[message](values)


@worded
def trn(one: str, several: str, count: int, /, **values: object) -> str:
    """The form that goes with `count`, which `{count}` shows."""
    language = LANGUAGE.get()
    return _fill(language, language.messages.ngettext(one, several, count))(values | {"count": show_number(count)})


@worded
def trc(context: str, message: str, /, **values: object) -> str:
    """For a word that means different things in different places, such as "Split"."""
    language = LANGUAGE.get()
    return _fill(language, language.messages.pgettext(context, message))(values)


def _fill(language: Language, words: str) -> _Fill:
    return partial(_with_marks, words) if language.tag == "ar" else words.format_map


def _with_marks(words: str, values: Mapping[str, object]) -> str:
    """Marks keep cards, signed amounts and Latin names in their own order. A terminal shows isolates as boxes."""
    texts = {name: str(value) for name, value in values.items()}
    if any(map(_ARABIC.search, (words, *texts.values()))):
        texts = {name: one if _UNMARKED.search(one) else f"\u200e{one}\u200e\u200f" for name, one in texts.items()}
    return words.format_map(texts)


class Lazy(partial[str]):
    """A call that makes words, put off until `str` or a placeholder asks for them: `Lazy(show_money, 500)`."""

    def __str__(self) -> str:
        return self()

    def __format__(self, spec: str) -> str:
        return format(self(), spec)


Words = str | Lazy


lazy_tr, lazy_trn, lazy_trc = partial(Lazy, tr), partial(Lazy, trn), partial(Lazy, trc)


def sentences(*whole: object) -> str:
    """Whole sentences in a row. Those that are empty or None are left out."""
    return _gap().join([str(each) for each in whole if each])


@worded
def _gap() -> str:
    return "" if LANGUAGE.get().tag in ("zh", "ja") else " "


def listed(items: Iterable[Words]) -> str:
    """`Ann, Bob, Cy`."""
    return _comma(LANGUAGE.get()).join(map(str, items))


@lru_cache(maxsize=32)
def _comma(_: Language) -> str:
    return trc("between the items of a list", ", ")


def all_of(items: Iterable[Words]) -> str:
    """`Ann, Bob and Cy`."""
    *most, last = list(items) or [""]
    return tr("{most} and {last}", most=listed(most), last=last) if most else str(last)


def one_of(items: Iterable[Words]) -> str:
    """`$1, $5 or $10`."""
    *most, last = list(items) or [""]
    return tr("{most} or {last}", most=listed(most), last=last) if most else str(last)


@worded
def show_number(number: float, places: int = 0, *, signed: bool = False) -> str:
    """`1,200`, `4.2` or `+0.154`, with the reader's separators."""
    plain = f"{number:{'+' if signed else '-'}z,.{places}f}"
    return plain if (language := LANGUAGE.get()) is ENGLISH else plain.translate(_separators(language.tag))


@cache
def _separators(tag: str) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord(","): get_group_symbol(tag), ord("."): get_decimal_symbol(tag)}


def show_percent(share: float, places: int = 0, *, signed: bool = False) -> str:
    """`46%` for 0.46."""
    return tr("{number}%", number=show_number(100 * share, places, signed=signed))


def show_money(cents: int, *, signed: bool = False) -> str:
    """`$120`, `$7.50` or `-$10`; with `signed`, a gain is `+$10`."""
    return _money(LANGUAGE.get(), cents, signed)


@lru_cache(maxsize=4096)
def _money(_: Language, cents: int, signed: bool) -> str:
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return trc("money", "{sign}${number}", sign=sign, number=show_number(abs(cents) / 100, 2 if cents % 100 else 0))


lazy_money = partial(Lazy, show_money)
