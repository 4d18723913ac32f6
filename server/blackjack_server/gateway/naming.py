"""Made-up table names. A client may find its table again by repeating `create`, so the recipe must never change."""

from base64 import b32encode
from hashlib import sha256

from blackjack_protocol import Refusal
from blackjack_protocol.errors import ignoring
from blackjack_protocol.rules import RULE_NAMES, make_rules
from blackjack_protocol.wire.requests import Create

_MOODS = "amber bold brisk calm cosy dandy eager fair golden jolly keen lucky merry neat plucky sunny".split()  # noqa: SIM905
_ANIMALS = "badger crane dingo finch fox gecko hare heron koala lemur lynx moose otter panda robin wren".split()  # noqa: SIM905


def name_table(request: Create, token: str) -> None:
    """First raise the `bad_request` that the decoder cannot see, since it comes before every other code."""
    if request.private and request.table:
        raise Refusal("bad_request", "A private table cannot choose its name. Leave the name out.")
    for name, value in (request.rules or {}).items():
        if name in RULE_NAMES:
            with ignoring("bad_rules"):
                make_rules(overrides={name: value})
    if not request.table:
        # It is the same for a repeated request. A private name ends in 70 bits that only the token's holder knows.
        digest = sha256(f"table\n{token}\n{request.id}".encode()).digest()
        tail = b32encode(digest[2:]).decode().lower()[: 14 if request.private else 5]
        request.table = f"{_MOODS[digest[0] % 16]}-{_ANIMALS[digest[1] % 16]}-{tail}"
