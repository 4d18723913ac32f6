"""Errors whose text is a sentence for a person."""

import contextlib
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Literal

from .text import ENGLISH, Words, lazy_tr, sentences, speaking
from .text.names import printable

Code = Literal[
    "bad_request",
    "unsupported_protocol",
    "bad_password",
    "hello_first",
    "no_such_table",
    "not_allowed",
    "table_exists",
    "table_full",
    "seat_taken",
    "bad_rules",
    "not_seated",
    "stale_turn",
    "wrong_phase",
    "not_your_turn",
    "illegal_move",
    "bad_bet",
    "insufficient_funds",
    "limit_reached",
    "rate_limited",
    "unavailable",
]


class BlackjackError(Exception):
    """Something that a person can put right. The text names the cause and what to do.

    It holds whole sentences. `message` has them in the reader's language, and `str` in English, for logs and programs.
    """

    def __init__(self, *words: Words | None) -> None:
        super().__init__(*words)
        self.words = words

    @property
    def message(self) -> str:
        return sentences(*self.words)

    def __str__(self) -> str:
        with speaking(ENGLISH):
            return self.message


class BadInput(BlackjackError, ValueError):
    """Text or a file that could not be understood."""


class Refusal(BlackjackError):
    """A request that was understood and turned down. It changed nothing."""

    def __init__(self, code: Code, *words: Words | None) -> None:
        super().__init__(*words)
        self.args = (code, *words)
        self.code = code


@contextlib.contextmanager
def ignoring(code: Code) -> Iterator[None]:
    """Pass over a refusal with this code, and no other."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != code:
            raise


def quoted(text: object) -> str:
    """Someone's input, made safe and short enough to repeat in a message."""
    text = str(text)
    return repr(text if len(text) <= 40 else text[:40] + "...")


def did_you_mean(word: str, choices: Iterable[str]) -> Words:
    """A sentence that suggests the nearest choice. Empty if none is near."""
    near = get_close_matches(word[:64].lower(), list(choices), n=1)
    return lazy_tr("Did you mean '{choice}'?", choice=printable(near[0])) if near else ""
