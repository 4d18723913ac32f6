"""Side bets, spots, Charlie, early surrender, original bets only, and a shoe that runs out.

In `new_rules.csv` the side bets' edges are exact counts, and the rules' gains are Wizard of Odds'.
"""

import csv
import random
from itertools import permutations
from pathlib import Path
from statistics import fmean

import pytest

from blackjack_protocol import Rules
from blackjack_protocol.cards import DECK
from blackjack_protocol.game.choices import stake_of
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.game.moves import EARLY_MOVES
from blackjack_protocol.game.side_bets import best_line
from blackjack_protocol.game.strategy import Row
from blackjack_protocol.rules import SIDE_BETS
from blackjack_protocol.typed.rules import parse_rules
from blackjack_server.advisor import advise_turn
from blackjack_server.advisor.advice import MAY_RUN_OUT
from blackjack_server.advisor.chart import chart_move, house_edge, printed_code
from blackjack_server.advisor.indices import index_move
from blackjack_server.advisor.rounds import _left_out
from blackjack_server.advisor.side_bets import side_values
from blackjack_server.advisor.worth import best_indices, taught_indices
from blackjack_server.teaching.lessons import lesson_of
from tests.support.hands import Felt, random_step

KNOWN = list(csv.DictReader((Path(__file__).parents[2] / "data" / "new_rules.csv").read_text().splitlines()))
HI_LO = SYSTEMS["hi-lo"]


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: f"{case['what']} {case['rules']}")
def test_known_edges_and_gains(case):
    kind, _, name = case["what"].split(" ", 2)
    rules = parse_rules(case["rules"]).rules
    if kind == "edge":
        found = -side_values(Rules(decks=rules.decks, side_bets=(name,)))[name]
    else:
        changed = parse_rules(f"{case['rules']} {name}").rules
        found = house_edge(rules) - house_edge(changed)
        assert abs(_left_out(changed)) < 0.0002, "the quick estimate of a round must know the rule too"
    assert 100 * found == pytest.approx(float(case["percent"]), abs=float(case["within"]))


def test_a_side_bet_is_worth_the_mean_of_every_deal_of_the_cards_left():
    left = ["7H", "7H", "7D", "7S", "6H", "8H", "AS", "KS", "QS", "2S", "2C", "3D"]
    seen = list(DECK * 2)
    for card in left:
        seen.remove(card)
    means = {bet: fmean(best_line(bet, two, up)[1] for *two, up in permutations(left, 3)) for bet in SIDE_BETS}
    assert side_values(Rules(decks=2, side_bets=SIDE_BETS), seen) == pytest.approx(means)


def test_insurance_covers_every_spot_that_is_left_and_counts_the_double_that_it_would_cost():
    def offered(funds):
        felt = Felt(
            "9 7 6 A 7 2 5 9", spots=3, insurance=True, early_surrender="any", starting_funds=funds, decks=1, seats=1
        )
        felt.bet(spots=3)
        felt.moves("surrender decline decline")
        return stake_of(felt.state), advise_turn(felt.state).ev["insure"]

    assert offered(10_000) == (2000, pytest.approx(1.5 * 16 / 45 - 0.5))
    assert offered(4000)[1] < offered(10_000)[1]


def test_the_chart_goes_by_the_number_of_cards_and_tells_early_surrender_from_late():
    charlie, both, plain = Rules(charlie=5), Rules(early_surrender="ten", surrender=True), ("hit", "stand")
    assert [printed_code(charlie, Row("hard", points), "6") for points in (12, 15, 20)] == ["S3", "S4", "S"]
    assert [chart_move(charlie, cards, "6", plain) for cards in ("T6", "T24", "9222")] == ["stand", "stand", "hit"]
    assert [index_move(charlie, HI_LO, cards, "T", plain, 3) for cards in ("T6", "T222")] == ["stand", "hit"]
    assert [chart_move(both, cards, "T", EARLY_MOVES) for cards in ("T4", "T3")] == ["surrender", "decline"]
    assert [chart_move(both, cards, "T", (*plain, "surrender")) for cards in ("T4", "T6")] == ["hit", "surrender"]


def test_the_best_indices_are_those_that_counters_learn_first():
    """Don Schlesinger's Illustrious 18 begin with these three."""
    rules = Rules(insurance=True)
    best = [(play.row and play.row.name, play.up) for play in best_indices(rules, HI_LO, 3)]
    assert best == [(None, "A"), ("hard 16", "T"), ("hard 15", "T")]
    assert taught_indices(rules, HI_LO)[:40] == best_indices(rules, HI_LO, 40)


@pytest.mark.parametrize("peek", [True, False])
def test_every_turn_of_a_shoe_that_keeps_running_out_is_advised_and_marked(peek):
    rules = {"charlie": 5, "early_surrender": "any", "peek": peek, "original_bets_only": not peek, "surrender": peek}
    felt, chance = Felt(preset="casino", decks=1, penetration=85, max_hands=2, seated=5, **rules), random.Random(1)
    reasons = {}
    while len(reasons) < 250:
        random_step(felt, chance)
        if (turn := felt.state.turn) and turn.turn not in reasons:
            verdict = advise_turn(felt.state)
            assert set(lesson_of(felt.state, verdict, "chart", HI_LO).marks) == set(turn.moves)
            assert all(-8 <= value <= 8 for value in verdict.ev.values())
            reasons[turn.turn] = verdict.reason
            assert felt.state.shoe.dealt < 52 or str(MAY_RUN_OUT) in verdict.reason
    assert {str(MAY_RUN_OUT) in reason for reason in reasons.values()} == {True, False}
