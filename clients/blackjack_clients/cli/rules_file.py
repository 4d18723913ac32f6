"""Reading `--rules`: a preset, or a TOML file."""

import re
import tomllib
import unicodedata
from pathlib import Path

from blackjack_protocol import PRESETS, BadInput, BlackjackError, Rules
from blackjack_protocol.errors import quoted
from blackjack_protocol.money import parse_money
from blackjack_protocol.names import printable
from blackjack_protocol.rules import make_rules

from ..text import decode

_MOST_BYTES = 64 * 1024
_AMOUNTS = ("starting_funds", "min_bet", "max_bet")
_CURLY_QUOTES = str.maketrans("“”‘’", "\"\"''")


def chosen_rules(choice: str | None) -> Rules:
    """The rules that `--rules` names; `classic` if it was not given."""
    if choice is None:
        return Rules()
    word = choice.strip().lower()
    if word in PRESETS or not (word.endswith(".toml") or "/" in word or _is_file(choice)):
        return make_rules(word)
    try:
        return _read(Path(choice).expanduser())
    except OSError as error:
        cause = f"{error.strerror}. Check the path."
    except (UnicodeDecodeError, tomllib.TOMLDecodeError, RecursionError) as error:
        cause = f'{error}. Save it as TOML in UTF-8, with lines such as decks = 2, double = false, split_by = "value"'
    except BlackjackError as error:
        cause = str(error)
    raise BadInput(printable(f"Cannot use the rules in {choice}: {cause}"))


def _is_file(path: str) -> bool:
    try:
        return Path(path).is_file()
    except OSError:
        return False


def _read(path: Path) -> Rules:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise BadInput(f"It is over {_MOST_BYTES // 1024} KiB, which is too long for a rules file.")
    written = tomllib.loads(_as_typed(decode(data, "strict")))
    if not written:
        raise BadInput("It holds no rules. Write one on each line, such as: decks = 2")
    if isinstance(written.get("rules"), dict):
        written |= written.pop("rules")
    overrides = {key.strip().lower().replace("-", "_"): _value(value) for key, value in written.items()}
    for name, value in overrides.items():
        overrides[name] = _cents(name, value) if name in _AMOUNTS else _unquoted(value)
    if isinstance(choices := overrides.get("bet_choices"), list):
        # TOML has no null, so an empty list clears a preset's choices.
        overrides["bet_choices"] = [_cents("bet_choices", choice) for choice in choices] or None
    return make_rules(str(overrides.pop("preset", "classic")), overrides)


def _as_typed(text: str) -> str:
    """Undo what a web page or a word processor does to pasted text, and keep the line numbers."""
    lines = unicodedata.normalize("NFKC", text).translate(_CURLY_QUOTES).splitlines()
    return "\n".join("" if line.startswith("```") else line for line in lines)


def _unquoted(value: object) -> object:
    if not isinstance(value, str):
        return value
    number = re.fullmatch("([0-9]{1,9}) ?%?", value)
    return int(number[1]) if number else {"true": True, "false": False}.get(value, value)


def _value(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _cents(name: str, amount: object) -> object:
    """A number is cents, as on the wire. Dollars must say so, or `"500"` could mean either."""
    if isinstance(amount, str) and "$" not in amount:
        raise BadInput(f'{name} has {quoted(amount)}, which could be cents or dollars. For $5, write 500 or "$5".')
    return parse_money(amount) if isinstance(amount, str) else amount
