"""Made-up table names. A client may find its table again by repeating `create`, so the recipe must never change."""

from base64 import b32encode
from hashlib import sha256

_MOODS = "amber bold brisk calm cosy dandy eager fair golden jolly keen lucky merry neat plucky sunny".split()  # noqa: SIM905
_ANIMALS = "badger crane dingo finch fox gecko hare heron koala lemur lynx moose otter panda robin wren".split()  # noqa: SIM905


def made_up_name(token: str, request_id: str, *, private: bool) -> str:
    """The same for a repeated request. A private name ends in 70 bits that only the token's holder can work out."""
    digest = sha256(f"table\n{token}\n{request_id}".encode()).digest()
    tail = b32encode(digest[2:]).decode().lower()[: 14 if private else 5]
    return f"{_MOODS[digest[0] % 16]}-{_ANIMALS[digest[1] % 16]}-{tail}"
