import statistics

import pytest

from blackjack_protocol import Rules
from blackjack_server.offline import simulation
from blackjack_server.offline.simulation import BATCH, Strategy, Totals, simulate


def last(*args):
    *_, totals = simulate(*args)
    return totals


def test_a_seed_gives_the_same_totals_on_any_number_of_cores():
    one, two = (list(simulate(Rules(), BATCH + 50, Strategy.DEALER, 7, workers)) for workers in (1, 2))
    assert one == two
    assert [totals.rounds for totals in one] == [BATCH, BATCH + 50]


def test_each_seed_and_each_batch_has_its_own_cards(monkeypatch):
    monkeypatch.setattr(simulation, "BATCH", 300)
    first, both = simulate(Rules(), 600, Strategy.DEALER, 1, 1)
    assert (both.net, both.squares) != (2 * first.net, 2 * first.squares)
    assert last(Rules(), 300, Strategy.DEALER, 2, 1) != first


def test_funds_and_stakes_never_limit_play():
    poor = Rules(starting_funds=500, min_bet=500, bet_choices=(500,), advice=False)
    assert last(poor, 200, Strategy.EXACT, 1, 1) == last(Rules(), 200, Strategy.EXACT, 1, 1)


def test_basic_strategy_meets_the_known_edge_of_a_generous_table():
    # -6.34156% was computed with Eric Farmer's analyser (possibly-wrong/blackjack, a1f7dbb).
    totals = last(Rules(blackjack_pays="3:1"), 10_000, Strategy.BASIC, 1, 1)
    assert abs(totals.house_edge + 0.0634156) < totals.margin < 0.03


def test_the_edge_and_its_margin_are_per_initial_bet():
    nets = [100, -100, -200, 150, 0, -50]
    totals = Totals(len(nets), sum(nets), sum(net * net for net in nets))
    assert totals.house_edge == pytest.approx(1 / 6)
    assert totals.margin == pytest.approx(1.96 * statistics.stdev(nets) / 100 / 6**0.5)
    assert Totals(1, 100, 10_000).margin is None
