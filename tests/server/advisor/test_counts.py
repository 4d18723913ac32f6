"""Index plays, and the value of a round from a used shoe."""

import pytest

from blackjack_protocol import PRESETS, Rules
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.game.strategy import ROWS
from blackjack_server.advisor.chart import house_edge
from blackjack_server.advisor.indices import index_move, indices_of, insurance_index
from blackjack_server.advisor.mean_shoe import mean_shoe
from blackjack_server.advisor.rounds import round_value

S17 = Rules(surrender=True, insurance=True)
HI_LO = SYSTEMS["hi-lo"]
ROW = {row.name: row for row in ROWS}

# Don Schlesinger's Illustrious 18 (with insurance, below) and Fab 4, as in mhluska/blackjack-simulator.
PUBLISHED = """hard 16 T stand 0, hard 15 T stand 4, pair 10 5 split 5, pair 10 6 split 4, hard 10 T double 4,
hard 12 3 stand 2, hard 12 2 stand 3, hard 11 A double 1, hard 9 2 double 1, hard 10 A double 4, hard 9 7 double 3,
hard 16 9 stand 5, hard 13 2 stand -1, hard 12 4 stand 0, hard 12 5 stand -2, hard 12 6 stand -1, hard 13 3 stand -2,
hard 14 T surrender 3, hard 15 T surrender 0, hard 15 9 surrender 2, hard 15 A surrender 1"""


@pytest.mark.parametrize("play", " ".join(PUBLISHED.split()).split(", "))
def test_derived_indices_are_near_the_published_ones(play):
    kind, number, up, move, index = play.split()
    ties = {found.move: found.tie for found in indices_of(S17, HI_LO, ROW[f"{kind} {number}"], up)}
    assert ties[move] == pytest.approx(int(index), abs=0.75)


def test_insurance_has_an_index_where_it_is_offered():
    assert insurance_index(S17, HI_LO).tie == pytest.approx(3, abs=0.1)
    assert insurance_index(Rules(), HI_LO) is None


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_mean_shoe_has_the_count_that_was_asked_for(system):
    shoe = mean_shoe(S17, system)
    unseen = shoe.unseen(["T", "6", "7"], 2)
    to_come = sum(copies * tag for copies, tag in zip(unseen, shoe.tags, strict=True))
    running = shoe.end - to_come
    assert sum(unseen) == pytest.approx(309 / 2)
    # Red 7's count also tells which sevens are left, and a shoe by value does not.
    assert running * (52 / sum(unseen) if system.balanced else 1) == pytest.approx(
        2, abs=0.4 if system.red_seven else 1e-9
    )


def test_an_unbalanced_systems_index_is_a_running_count():
    # With three decks left, KO reads about 4 + 3 × (Hi-Lo's true count - 4).
    (stand,) = indices_of(Rules(), SYSTEMS["ko"], ROW["hard 12"], "4")
    assert stand.tie == pytest.approx(-8, abs=1.5)


@pytest.mark.parametrize(
    ("cards", "up", "legal", "below", "index", "move"),
    [
        ("K5", "Q", "hit stand double surrender", "hit", 0, "surrender"),
        ("K23", "Q", "hit stand", "hit", 4, "stand"),
        ("KK", "6", "hit stand double split", "stand", 4, "split"),
        ("KQ", "6", "hit stand double", "stand", 4, "stand"),
        ("A8", "6", "hit stand double", "stand", 1, "double"),
        ("66", "3", "hit stand double", "hit", 2, "stand"),
        ("88", "T", "hit stand split surrender", "split", 2, "surrender"),
        ("97", "A", "insure decline", "decline", 3, "insure"),
    ],
)
def test_a_play_is_made_at_or_above_its_index_if_it_is_open(cards, up, legal, below, index, move):
    assert [index_move(S17, HI_LO, cards, up, legal.split(), count) for count in (index - 1, index)] == [below, move]


def test_a_round_from_a_fresh_shoe_is_worth_the_house_edge():
    assert round_value(Rules()) == pytest.approx(-house_edge(Rules()), abs=1e-12)


# Each exact value is the mean of `expected_values` over all 550 deals from that shoe.
@pytest.mark.parametrize(
    ("rules", "unseen", "exact"),
    [
        (PRESETS["vegas"], (3, 9, 10, 7, 9, 10, 6, 9, 10, 39), -0.002338),
        (PRESETS["european"], (7, 6, 8, 8, 8, 3, 6, 5, 3, 28), -0.002028),
        (Rules(), (3, 5, 9, 8, 6, 6, 9, 10, 7, 19), -0.035004),
        (Rules(decks=1), (3, 2, 1, 0, 2, 3, 3, 1, 1, 10), 0.057952),
    ],
)
def test_a_round_from_a_used_shoe_is_near_its_exact_value(rules, unseen, exact):
    full = [4 * rules.decks] * 9 + [16 * rules.decks]
    seen = "".join(rank * (all_of - left) for rank, all_of, left in zip("A23456789T", full, unseen, strict=True))
    assert round_value(rules, seen) == pytest.approx(exact, abs=0.001)
