import json

from hypothesis import example, given, settings
from hypothesis import strategies as st

from blackjack_protocol import Refusal
from blackjack_protocol.rules import RULE_NAMES, make_rules
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.requests import Hello, WireRequest, decode_request, request_id

FIELDS = sorted({field for kind in WireRequest.__args__ for field in kind.__struct_fields__})
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(RULE_NAMES), inner, max_size=3),
    max_leaves=5,
)
NEARLY_REQUESTS = st.builds(
    lambda kind, fields: json.dumps({"type": kind.__name__.lower(), "id": "1", "table": "t"} | fields).encode(),
    st.sampled_from(WireRequest.__args__),
    st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=3),
)


@settings(max_examples=600)
@given(st.binary() | NEARLY_REQUESTS)
@example(b'{"type":"create","id":"1","rules":{"a":' + b"[" * 4000 + b"]" * 4000 + b"}}")
@example(b'{"type":"bet","id":"1","table":"t","amount":' + b"9" * 5000 + b"}")
@example(b'{"type":"say","id":"\xff","table":"t","text":"\\ud800"}')
def test_any_frame_is_a_request_or_a_refusal_with_a_short_clean_message(frame):
    try:
        assert isinstance(decode_request(frame), WireRequest)
    except Refusal as refusal:
        assert refusal.code == "bad_request"
        assert printable(refusal.message) == refusal.message
        assert len(refusal.message) < 400
        assert request_id(frame) is None or 1 <= len(request_id(frame)) <= 64


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(RULE_NAMES), VALUES, max_size=3))
def test_any_overrides_give_rules_that_a_shoe_can_cover_or_a_refusal(overrides):
    try:
        rules = make_rules("vegas", overrides)
    except Refusal as refusal:
        assert refusal.code in ("bad_rules", "bad_request")
    else:
        assert 30 * rules.seats * rules.max_hands + 26 <= rules.decks * 340


def test_unknown_fields_are_ignored_and_upper_case_is_folded():
    assert decode_request(b'{"type":"watch","id":"1","table":"MAIN","new":[1]}').table == "main"


def test_a_hello_never_shows_its_secrets():
    assert "sesame" not in repr(Hello("1", 1, "Ann", "sesame" * 6, "sesame"))
