import json
import runpy
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator, ValidationError

ROOT = Path(__file__).parents[2]
PUBLISHED = json.loads((ROOT / "docs" / "protocol.schema.json").read_bytes())


def test_the_published_schema_is_current():
    assert runpy.run_path(str(ROOT / "scripts" / "schema.py"))["schema"]() == PUBLISHED, "run scripts/schema.py"


async def test_real_traffic_fits_the_schema(server, wire_to):
    ann = await wire_to(server)
    await ann.do("create", preset="vegas", cards=["8S", "AS", "8H", "6S"])
    await ann.do("join")
    await ann.do("bet", amount=1000, entropy="ab")
    for request in ("insure", "advise", "split", "watch", "leave", "history"):
        await ann.do(request)
    await ann.do("say", text="hello")
    await ann.refusal("hit")
    await ann.ask("tables")
    validator = Draft202012Validator({"$ref": "#/$defs/ServerMessage", "$defs": PUBLISHED["$defs"]})
    for message in ann.received:
        validator.validate(message)
    assert len({message["type"] for message in ann.received}) == 9
    with pytest.raises(ValidationError):
        validator.validate({"type": "ok"})


def test_the_schema_holds_a_requests_limits():
    validator = Draft202012Validator({"$ref": "#/$defs/Request", "$defs": PUBLISHED["$defs"]})
    assert validator.is_valid({"type": "hit", "id": "1", "table": "main", "turn": 3})
    assert not validator.is_valid({"type": "hit", "id": "1", "table": "no spaces"})
