import pytest
from msgspec.structs import replace

from blackjack_protocol import PRESETS, Rules
from blackjack_server.advisor.chart import chart_move, house_edge

OPENING = ("hit", "stand", "double", "split")


# The percentages were computed with Eric Farmer's analyser (possibly-wrong/blackjack, a1f7dbb).
@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        (Rules(), 0.45688),
        (PRESETS["vegas"], 0.52719),
        (replace(PRESETS["arcade"], blackjack_always_wins=False), -7.12793),
    ],
)
def test_the_house_edge_agrees_with_farmers_analyser(rules, percent):
    assert house_edge(rules) * 100 == pytest.approx(percent, abs=1e-5)


# From Farmer's analyser for the first, and hhoppe/blackjack (2108a04) for the rest.
@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        (Rules(max_hands=4, split_by="value", resplit_aces=True), 0.334),
        (PRESETS["european"], 0.6611),
        (Rules(hit_split_aces=True), 0.2763),
    ],
)
def test_the_house_edge_of_a_casinos_own_rules(rules, percent):
    assert house_edge(rules) * 100 == pytest.approx(percent, abs=5e-4)


def test_a_natural_that_always_wins_adds_its_payout_for_each_tie():
    arcade = PRESETS["arcade"]
    both_naturals = (2 * 4 * 16 / 52 / 51) * (2 * 3 * 15 / 50 / 49)
    without = house_edge(replace(arcade, blackjack_always_wins=False))
    assert without - house_edge(arcade) == pytest.approx(3 * both_naturals)


def test_split_aces_that_may_not_hit_split_again_where_the_chart_would_hit():
    european = PRESETS["european"]
    assert chart_move(european, "AA", "A", OPENING) == "hit"
    assert chart_move(european, "AA", "A", ("stand", "split")) == "split"


@pytest.mark.parametrize(
    ("cards", "up", "legal", "move"),
    [
        ("A7", "4", OPENING, "double"),
        ("A34", "4", ("hit", "stand"), "stand"),
        ("A24", "4", ("hit", "stand"), "hit"),
        ("88", "T", OPENING, "split"),
        ("88", "6", ("hit", "stand"), "stand"),
        ("AA", "6", ("hit", "stand"), "hit"),
        ("AA", "6", ("stand", "split"), "split"),
        ("22", "6", ("hit", "stand", "double"), "hit"),
        ("K55", "A", ("hit", "stand"), "stand"),
        ("K9", "A", ("insure", "decline"), "decline"),
    ],
)
def test_the_chart_gives_the_best_move_that_is_open(cards, up, legal, move):
    assert chart_move(Rules(), cards, up, legal) == move
