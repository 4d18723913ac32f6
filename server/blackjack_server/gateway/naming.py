"""Made-up table names. A client may find its table again by repeating `create`, so the recipe must never change."""

from base64 import b32encode
from hashlib import sha256

from blackjack_protocol import Refusal
from blackjack_protocol.errors import ignoring
from blackjack_protocol.rules import RULE_NAMES, make_rules
from blackjack_protocol.wire.names import ANIMALS, GONE, MOODS, looks_private
from blackjack_protocol.wire.requests import Create


def name_table(request: Create, token: str) -> None:
    """First raise the `bad_request` that the decoder cannot see, since it comes before every other code."""
    if request.private and request.table:
        raise Refusal("bad_request", "A private table cannot choose its name. Leave the name out.")
    for name, value in (request.rules or {}).items():
        if name in RULE_NAMES:
            with ignoring("bad_rules"):
                make_rules(overrides={name: value})
    request.table = request.table or _made_up(request, token)


def dead_link(request: Create, token: str) -> Refusal | None:
    """A public table under a private one's name would put that name in every lobby."""
    if looks_private(request.table or "") and request.table != _made_up(request, token):
        return Refusal("no_such_table", GONE)
    return None


def _made_up(request: Create, token: str) -> str:
    """It is the same for a repeated request. A private name ends in 70 bits that only the token's holder knows."""
    digest = sha256(f"table\n{token}\n{request.id}".encode()).digest()
    tail = b32encode(digest[2:]).decode().lower()[: 14 if request.private else 5]
    return f"{MOODS[digest[0] % 16]}-{ANIMALS[digest[1] % 16]}-{tail}"
