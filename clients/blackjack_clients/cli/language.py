"""The player's language, for a command whose module says `TRANSLATED`. The others stay English."""

import functools
import inspect
import os
import sys
from collections.abc import Callable
from typing import Annotated

from typer import Option

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.errors import quoted
from blackjack_protocol.text import Language, speaking
from blackjack_protocol.text.languages import TAGS, language_for, tag_for

_HELP = f"One of {', '.join(TAGS)}. By default BLACKJACK_LANG, or your locale's."
_LangOption = Annotated[str | None, Option("--lang", metavar="TAG", help=_HELP)]


def chosen_language(flag: str | None) -> Language:
    if flag and not tag_for(flag):
        raise BadInput(f"There is no language {quoted(flag)}. Give --lang one of {', '.join(TAGS)}.")
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG")
    # As in gettext, LANGUAGE outranks the locale, unless that is C.
    preferred = None if locale in ("C", "POSIX") else tag_for(os.environ.get("LANGUAGE"))
    return language_for(flag or os.environ.get("BLACKJACK_LANG") or preferred or locale)


def with_language(command: Callable[..., None]) -> Callable[..., None]:
    """The command with a `--lang`, run in that language."""

    @functools.wraps(command)
    def run(lang: str | None = None, **options: object) -> None:
        with speaking(chosen_language(lang)):
            try:
                command(**options)
            except BlackjackError as error:
                sys.exit(error.message)

    signature = inspect.signature(command)
    lang = inspect.Parameter("lang", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_LangOption)
    run.__dict__["__signature__"] = signature.replace(parameters=[*signature.parameters.values(), lang])
    return run
