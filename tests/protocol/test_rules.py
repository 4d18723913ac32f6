import pytest

from blackjack_protocol import PRESETS, Refusal, Rules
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
        (None, {"turn_seconds": 0}, "from 1 to 86400"),
        (None, {"blackjack_pays": "7:5"}, "one of 1:1, 6:5"),
        (None, {"min_bet": 150}, "whole dollars"),
        (None, {"max_bet": 10**9 + 100}, "whole dollars"),
        (None, {"min_bet": 20_000}, "wrong way round"),
        (None, {"bet_choices": []}, "1 to 12"),
        (None, {"bet_choices": list(range(100, 1400, 100))}, "1 to 12"),
        ("arcade", {"max_bet": 1000}, "must lie between"),
        ("vegas", {"starting_funds": 400}, r"smallest bet, \$5"),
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
