"""Words for people, from the gettext catalogue.

English stands in the source as the key, and placeholders have names: `{amount}`.

The reader's language belongs to the context, so each task has its own. `tr`, `trn` and `trc` give a sentence now.
Their `lazy_` forms keep the message and its values, for a constant or a refusal, whose reader is not known yet.
"""

import contextlib
import gettext
import re
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import cache, lru_cache, partial, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar


class Language(NamedTuple):
    tag: str
    messages: gettext.NullTranslations


ENGLISH = Language("en", gettext.NullTranslations())

LANGUAGE = ContextVar("language", default=ENGLISH)

_P = ParamSpec("_P")
_T = TypeVar("_T")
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


def per_language(make: Callable[_P, _T]) -> Callable[_P, _T]:
    """Cache what a function words, for each language. Most of a scene is as it was in the one before."""

    @lru_cache(maxsize=8192)
    def cached(_: Language, *values: Any) -> _T:
        return make(*values)  # type: ignore[call-arg]

    return wraps(make)(lambda *values: cached(LANGUAGE.get(), *values))  # type: ignore[return-value]


def tr(message: str, /, **values: object) -> str:
    # Scenes say dozens of things for each commit, so English skips the look-up.
    if (language := LANGUAGE.get()) is ENGLISH:
        return message.format_map(values) if values else message
    return _filled(language, _translated(language, message), values)


def trn(one: str, several: str, count: int, /, **values: object) -> str:
    """The form that goes with `count`, which `{count}` shows."""
    language = LANGUAGE.get()
    return _filled(language, language.messages.ngettext(one, several, count), values | {"count": show_number(count)})


def trc(context: str, message: str, /, **values: object) -> str:
    """For a word that means different things in different places, such as "Split"."""
    language = LANGUAGE.get()
    return _filled(language, language.messages.pgettext(context, message), values)


@lru_cache(maxsize=16_384)
def _translated(language: Language, message: str) -> str:
    return language.messages.gettext(message)


def _filled(language: Language, message: str, values: dict[str, object]) -> str:
    if language.tag == "ar":
        texts = {name: str(value) for name, value in values.items()}
        if any(map(_ARABIC.search, (message, *texts.values()))):
            # Marks keep cards, signed amounts and Latin names in their own order. A terminal shows isolates as boxes.
            values = {name: one if _UNMARKED.search(one) else f"\u200e{one}\u200e\u200f" for name, one in texts.items()}
    return message.format_map(values) if values else message


class Lazy(partial[str]):
    """A call that makes words, put off until `str` or a placeholder asks for them: `Lazy(show_money, 500)`."""

    def __str__(self) -> str:
        return self()

    def __format__(self, spec: str) -> str:
        return format(self(), spec)


Words = str | Lazy


lazy_tr, lazy_trn, lazy_trc = partial(Lazy, tr), partial(Lazy, trn), partial(Lazy, trc)


def tr_with(message: Lazy, values: dict[str, object]) -> str:
    """The words of a `lazy_tr` that has no values of its own. Calling it with keywords takes half as long again."""
    if (language := LANGUAGE.get()) is ENGLISH:
        return str.format_map(message.args[0], values)
    return _filled(language, _translated(language, message.args[0]), values)


def sentences(*whole: object) -> str:
    """Whole sentences in a row. Those that are empty or None are left out."""
    return ("" if LANGUAGE.get().tag in ("zh", "ja") else " ").join([str(each) for each in whole if each])


def listed(items: Iterable[Words]) -> str:
    """`Ann, Bob, Cy`."""
    return _comma().join(map(str, items))


@per_language
def _comma() -> str:
    return trc("between the items of a list", ", ")


def all_of(items: Iterable[Words]) -> str:
    """`Ann, Bob and Cy`."""
    *most, last = list(items) or [""]
    return tr("{most} and {last}", most=listed(most), last=last) if most else str(last)


def one_of(items: Iterable[Words]) -> str:
    """`$1, $5 or $10`."""
    *most, last = list(items) or [""]
    return tr("{most} or {last}", most=listed(most), last=last) if most else str(last)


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
