"""Reading `--rules`: the rules themselves, or the name of a file that holds them."""

import os
import re
import sys
from pathlib import Path

from blackjack_protocol import PRESETS, BadInput, Rules
from blackjack_protocol.text import Lazy, Words, lazy_tr, sentences
from blackjack_protocol.text.names import printable
from blackjack_protocol.typed.rules import MOST_CHARACTERS, TypedRules, parse_rules

from ..machine.text import as_text

_LIKE_A_PATH = re.compile(r"^[.~/]|\\|\.[a-z]{2,4}$", re.IGNORECASE)


def chosen_rules(choice: str | None) -> Rules:
    """The rules that `--rules` gives; `classic` if it was not given. What may surprise is said on standard error."""
    return Rules() if choice is None else rules_and_notes(choice).rules


def rules_and_notes(choice: str) -> TypedRules:
    """For a full screen, which covers standard error and has to show the notes again."""
    typed = _from_file(choice) if _names_a_file(choice) else _typed(choice)
    for note in typed.notes:
        print(note, file=sys.stderr)
    return typed


def _typed(text: str) -> TypedRules:
    try:
        return parse_rules(text)
    except BadInput as error:
        if "$" in text or "$" not in str(error):
            raise
        raise BadInput(*error.words, lazy_tr("In a shell, put rules that have a $ in single quotes.")) from None


def _names_a_file(choice: str) -> bool:
    if choice.strip().lower() in PRESETS:
        return False
    # Unlike Path's, these take a name that is too long or holds a null.
    exists = os.path.exists(choice) and not os.path.isdir(choice)  # noqa: PTH110, PTH112
    return exists or bool(_LIKE_A_PATH.search(choice) and "=" not in choice)


def _from_file(path: str) -> TypedRules:
    try:
        with Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111
            return parse_rules(as_text(file).read(MOST_CHARACTERS + 1), saved=True)
    except OSError as error:
        causes: tuple[Words | None, ...] = (lazy_tr("{cause}. Check the path.", cause=error.strerror),)
    except BadInput as error:
        causes = error.words
    cause = Lazy(lambda: printable(sentences(*causes)))
    raise BadInput(lazy_tr("Cannot use the rules in {path}: {cause}", path=printable(path), cause=cause))
