"""What the terminal remembers between sittings, in `player.json`. None of it is secret, and play needs none of it."""

import contextlib
from pathlib import Path

import msgspec
from msgspec import Struct

from .files import home, private_file
from .text import decode


class Remembered(Struct, frozen=True):
    name: str | None = None
    hints: str | None = None


def recalled() -> Remembered:
    try:
        return msgspec.convert(_stored(), Remembered)
    except msgspec.ValidationError:
        return Remembered()


def remember(**changes: str) -> None:
    """Fields that a later version added are kept."""
    stored = _stored()
    if stored | changes != stored:
        with contextlib.suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            with private_file(_path()) as file:
                file.write(msgspec.json.format(msgspec.json.encode(stored | changes)) + b"\n")


def _stored() -> dict[str, object]:
    try:
        return msgspec.json.decode(decode(_path().read_bytes()), type=dict[str, object])
    except (OSError, msgspec.DecodeError):
        return {}


def _path() -> Path:
    return home() / "player.json"
