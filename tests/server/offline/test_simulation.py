import math
import multiprocessing
import statistics
from collections import Counter

import numpy as np
import pytest

from blackjack_protocol import PRESETS, BlackjackError, Rules
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.game.strategy import ROWS, UP_CARDS
from blackjack_server.advisor.chart import chart_move, house_edge
from blackjack_server.advisor.indices import all_indices, index_move
from blackjack_server.offline.simulation import running
from blackjack_server.offline.simulation.plan import Engine, Plan, Strategy, make_chart
from blackjack_server.offline.simulation.ramp import Ramp
from blackjack_server.offline.simulation.results import Outcome, Totals, by_count, side_totals
from blackjack_server.offline.simulation.running import simulate

HI_LO = SYSTEMS["hi-lo"]


def tallies(rules, strategy, rounds, *, seed=1, engine=Engine.FAST, workers=1):
    return simulate(rules, Plan(make_chart(rules, Strategy(strategy))), rounds, seed, engine, workers)


def tally(*args, **options):
    return list(tallies(*args, **options))[-1]


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(running, "_GAME_BATCH", 100)
    monkeypatch.setattr(running, "_FAST_BATCH", 100)


def test_a_seed_gives_the_same_tallies_on_any_number_of_cores(small_batches):
    one, two = (list(tallies(Rules(), "dealer", 250, workers=workers)) for workers in (1, 2))
    assert one == two
    assert [part.total() for part in one] == [100, 200, 250]
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_ends_the_run_with_a_message(small_batches):
    run = tallies(Rules(), "dealer", 10**9, engine=Engine.GAME, workers=2)
    next(run)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(BlackjackError, match="A worker died"):
        list(run)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("engine", Engine)
def test_each_seed_and_each_batch_has_its_own_cards(engine, small_batches):
    first, both = tallies(Rules(), "dealer", 200, engine=engine)
    assert both != first + first
    assert tally(Rules(), "dealer", 100, seed=2, engine=engine) != first


def test_the_real_game_keeps_the_first_releases_result_for_a_seed():
    totals = Totals.of(tally(PRESETS["arcade"], "basic", 1000, seed=3, engine=Engine.GAME))
    assert totals.house_edge == 0.068


def test_funds_and_stakes_never_limit_play():
    poor = Rules(starting_funds=500, min_bet=500, bet_choices=(500,), advice=False)
    assert tally(poor, "exact", 100, engine=Engine.GAME) == tally(Rules(), "exact", 100, engine=Engine.GAME)


def test_the_chart_meets_its_computed_edge():
    rules = Rules(double_on="9-11", peek=False, penetration=0)
    totals = Totals.of(tally(rules, "basic", 2_000_000))
    assert abs(totals.house_edge - house_edge(rules)) < totals.margin < 0.002


def test_a_counter_meets_the_known_figures():
    rules = Rules(insurance=True)
    chart = make_chart(rules, Strategy.COUNT, all_indices(rules, HI_LO))
    for up in UP_CARDS:
        for cards in ("T6", "T2", "54", "A8", "TT", "66"):
            asked = [(cards, up, ("hit", "stand", "double", "split"), count) for count in range(-11, 12)]
            assert [chart.move(*spot) for spot in asked] == [index_move(rules, HI_LO, *spot) for spot in asked]
    assert (len(chart.cells), chart.insure_from) == (10 * len(ROWS), 3)
    *_, counted = simulate(rules, Plan(chart, HI_LO), 1_000_000, 1, Engine.FAST)
    behind, ahead = map(Totals.of, by_count(counted, 0, 1).values())
    assert ahead.rounds / counted.total() == pytest.approx(0.266, abs=0.005)
    assert ahead.house_edge + ahead.margin < 0 < behind.house_edge - behind.margin
    assert math.sqrt(Totals.of(counted).variance) == pytest.approx(115, abs=1)


def test_the_edge_and_its_margin_are_per_initial_bet():
    nets = [100, -100, -200, 150, 0, -50]
    totals = Totals.of(Counter(Outcome(0, net) for net in nets))
    assert totals.house_edge == pytest.approx(1 / 6)
    assert totals.margin == pytest.approx(1.96 * statistics.stdev(nets) / 100 / 6**0.5)
    assert Totals.of(Counter([Outcome(0, 100)])).margin is None


def test_a_ramp_scales_each_round_by_its_count():
    totals = Totals.of(
        Counter(map(Outcome, (-3, 1, 2, 9), (-100, -100, 150, -50))), Ramp(((0, 0), (1, 1000), (2, 4000)))
    )
    nets = [0, -1000, 6000, -2000]
    assert (totals.win, totals.house_edge) == (750, pytest.approx(-3000 / 9000))
    assert totals.risk_of_ruin(20_000) == pytest.approx(math.exp(-2 * 750 * 20_000 / statistics.variance(nets)))
    assert totals.risk_of_ruin(20_000, -750) == 1


def test_the_edge_is_per_spot_and_side_bets_go_only_with_a_bet():
    tally = Counter([Outcome(0, 100, 1, (600,)), Outcome(1, -100, 1, (-100,)), Outcome(2, 200, 2, (1200,))])
    ramp = Ramp(((0, 0), (1, 1000)), side={"perfect_pairs": 200})
    assert Totals.of(tally, ramp)[:3] == (3, 3000, -1000 - 200 + 2000 + 2400)
    assert side_totals(tally, 0, ramp).house_edge == -5.5


def test_the_simulated_player_reads_a_charlie_and_early_surrender_as_the_advisor_does():
    rules = Rules(charlie=5, early_surrender="any", surrender=True)
    chart, late = make_chart(rules, Strategy.BASIC), ("hit", "stand", "double", "surrender")
    asked = [(cards, up, ("hit", "stand")) for cards in ("2345", "A223", "346", "2249") for up in "26TA"]
    asked += [(cards, up, ("surrender", "decline")) for cards in ("T4", "88", "52", "T8") for up in "TA"]
    asked += [(cards, up, late) for cards, up in (("T6", "9"), ("T4", "T"), ("52", "A"))]
    assert [chart.move(*spot, 0) for spot in asked] == [chart_move(rules, *spot) for spot in asked]


@pytest.mark.parametrize(("wins", "bankroll"), [(51, 2000), (50, 3000), (47, 6000)])
def test_the_risks_of_ruin_meet_a_direct_simulation(wins, bankroll):
    totals = Totals.of(Counter({Outcome(0, 100): wins * 1000, Outcome(0, -100): (100 - wins) * 1000}))
    walks = np.where(np.random.default_rng(1).random((4000, 1000)) < wins / 100, 100, -100).cumsum(axis=1)
    assert totals.trip_risk(bankroll, 1000) == pytest.approx((walks.min(axis=1) <= -bankroll).mean(), abs=0.025)
    ever = min(((100 - wins) / wins) ** (bankroll // 100), 1)
    assert totals.trip_risk(bankroll, 10**9) == pytest.approx(ever, abs=0.001)
    assert totals.risk_of_ruin(bankroll) == pytest.approx(ever, abs=0.001)
    assert totals.trip_risk(10**9, 1000) == 0
