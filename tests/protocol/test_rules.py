import pickle
import sys
import types
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from blackjack_protocol import PRESETS, Refusal, Rules, rules
from blackjack_protocol.rules import make_rules


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_passes_its_own_checks(preset):
    assert make_rules(preset) == PRESETS[preset]


def test_an_override_changes_one_rule():
    assert make_rules(None, {"bet_choices": [500, 200]}) == Rules(bet_choices=(500, 200))
    assert make_rules(None, {"bet_choices": [500, 200]}).smallest_bet == 200


def test_a_presets_seats_are_lowered_to_fit_the_shoe():
    assert make_rules("classic", {"decks": 1}).seats == 5
    assert make_rules("vegas", {"decks": 1}).seats == 2


@pytest.mark.parametrize(
    ("preset", "overrides", "says"),
    [
        ("vgeas", {}, "Did you mean 'vegas'"),
        ("", {}, "no preset"),
        (None, {"deks": 2}, "Did you mean 'decks'"),
        (None, {"decks": 9}, "from 1 to 8"),
        (None, {"penetration": 86}, "from 0 to 85"),
        (None, {"turn_seconds": 0}, "one second to a day"),
        (None, {"blackjack_pays": "7:5"}, "one of 1:1, 6:5"),
        (None, {"min_bet": 150}, "whole dollars"),
        (None, {"max_bet": 10**9 + 100}, "whole dollars"),
        (None, {"min_bet": 20_000}, "is above the largest"),
        (None, {"bet_choices": []}, "1 to 12"),
        (None, {"bet_choices": list(range(100, 1400, 100))}, "1 to 12"),
        ("arcade", {"max_bet": 1000}, "must lie between"),
        ("vegas", {"starting_funds": 400}, r"\$5 to .*smallest bet"),
        (None, {"decks": 1, "seats": 6}, "At most 5 would fit"),
    ],
)
def test_impossible_rules_are_refused_with_the_cause(preset, overrides, says):
    with pytest.raises(Refusal, match=says) as refused:
        make_rules(preset, overrides)
    assert refused.value.code == "bad_rules"


@pytest.mark.parametrize("overrides", [{"decks": "6"}, {"decks": True}, {"double": 1}, {"seats": None}])
def test_a_wrong_json_type_is_a_bad_request(overrides):
    with pytest.raises(Refusal, match=next(iter(overrides))) as refused:
        make_rules(None, overrides)
    assert refused.value.code == "bad_request"


@pytest.fixture
def later(monkeypatch):
    """The rules' module with three more rules."""
    source = Path(rules.__file__).read_text("utf-8")
    fields = ("sealed: bool = True", 'tips: Literal["no tips", "any"] = "no tips"', "top_tip: int = 5000")
    module = types.ModuleType("blackjack_protocol.later_rules")
    module.__package__ = "blackjack_protocol"
    monkeypatch.setitem(sys.modules, module.__name__, module)
    added = "".join(f"    {field}\n" for field in fields)
    exec(source.replace("    # A later rule goes here", added + "    #"), vars(module))
    return module


@pytest.mark.parametrize(
    ("preset", "overrides", "digest"),
    [
        (None, {"decks": 2}, "95e74a"),
        (None, {"decks": 1}, "34c38f"),
        ("vegas", {"decks": 2}, "c7e57a"),
        ("arcade", {"bet_choices": [100, 500]}, "6f227d"),
        ("simple", {"advice": False}, "0aad1a"),
    ],
)
def test_rules_are_encoded_as_the_first_release_did_for_its_custom_tables_names(later, preset, overrides, digest):
    for module in (rules, later):
        assert sha256(msgspec.json.encode(module.make_rules(preset, overrides))).hexdigest()[:6] == digest


def test_a_later_rule_at_its_default_is_off_the_wire_however_it_was_made(later):
    released = msgspec.json.encode(Rules())
    spelt_out = b'{"sealed": true, "tips": "no tips", "top_tip": 5000}'
    for made in (
        later.Rules(**msgspec.json.decode(spelt_out)),
        later.make_rules(None, msgspec.json.decode(spelt_out)),
        msgspec.json.decode(spelt_out, type=later.Rules),
        msgspec.json.decode(released, type=later.Rules),
        msgspec.structs.replace(later.Rules(top_tip=1), top_tip=int("5000")),
        pickle.loads(pickle.dumps(later.Rules())),
    ):
        assert (made.sealed, made.tips, made.top_tip) == (True, "no tips", 5000)
        assert msgspec.json.encode(made) == released


def test_a_later_rule_in_use_is_sent(later):
    in_use = later.make_rules(None, {"sealed": False})
    assert msgspec.to_builtins(in_use) == msgspec.to_builtins(Rules()) | {"sealed": False}
    assert msgspec.json.decode(msgspec.json.encode(in_use), type=later.Rules) == in_use


def test_a_preset_keeps_its_name_under_other_clocks_and_stakes():
    slower = make_rules("vegas", {"turn_seconds": 60, "min_bet": 1000})
    assert (rules.preset_name(slower), rules.exact_preset(slower)) == ("vegas", "custom")
    assert rules.preset_name(make_rules("vegas", {"decks": 2})) == "custom"
