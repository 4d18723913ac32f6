"""Writes docs/protocol.schema.json from the protocol's types: `scripts/uv run scripts/schema.py`."""

import json
from pathlib import Path
from typing import Any

import msgspec

from blackjack_protocol import Rules
from blackjack_protocol.wire.replies import ServerMessage
from blackjack_protocol.wire.requests import WireRequest


def schema() -> Any:
    (request, message), definitions = msgspec.json.schema_components([WireRequest, ServerMessage])
    for name, default in msgspec.structs.asdict(Rules()).items():
        definitions["Rules"]["properties"][name]["default"] = default
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Blackjack protocol, version 1",
        "anyOf": [{"$ref": "#/$defs/Request"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": {"Request": request, "ServerMessage": message, **definitions},
    }
    # A name that both a request and an event or a reply have is qualified, and the package's name adds nothing.
    return json.loads(msgspec.json.encode(document).replace(b"blackjack_protocol.", b"").replace(b"wire.", b""))


if __name__ == "__main__":
    path = Path(__file__).parents[1] / "docs" / "protocol.schema.json"
    path.write_text(json.dumps(schema(), indent=1) + "\n", encoding="utf-8")
