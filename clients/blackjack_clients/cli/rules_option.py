"""Reading `--rules`: a preset, or a TOML file."""

import json
import tomllib
from pathlib import Path

from blackjack_protocol import PRESETS, BadInput, BlackjackError, Rules
from blackjack_protocol.money import parse_money
from blackjack_protocol.names import printable
from blackjack_protocol.rules import make_rules

_MOST_BYTES = 64 * 1024
_AMOUNTS = ("starting_funds", "min_bet", "max_bet")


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
        cause = f"{error}. Save it as TOML in UTF-8, with lines such as: decks = 2"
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
    written = tomllib.loads(data.decode(json.detect_encoding(data)))
    if isinstance(written.get("rules"), dict):
        written |= written.pop("rules")
    overrides = {key.strip().lower().replace("-", "_"): _value(value) for key, value in written.items()}
    for name in _AMOUNTS:
        if name in overrides:
            overrides[name] = _cents(overrides[name])
    if isinstance(choices := overrides.get("bet_choices"), list):
        # TOML has no null, so an empty list clears a preset's choices.
        overrides["bet_choices"] = [_cents(choice) for choice in choices] or None
    return make_rules(str(overrides.pop("preset", "classic")), overrides)


def _value(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _cents(amount: object) -> object:
    """A number is cents, as on the wire. Dollars must say so, or `"500"` could mean either."""
    return parse_money(amount) if isinstance(amount, str) and "$" in amount else amount
