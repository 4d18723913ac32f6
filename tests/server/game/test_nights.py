import random

import msgspec

from blackjack_clients.replay.read.steps import steps
from blackjack_clients.replay.report.summary import summary
from blackjack_protocol.game.ledger import MOST_PLACES, MOST_POINTS
from blackjack_protocol.wire import requests as r
from blackjack_server.game import Game, standings
from blackjack_server.game.standings import MOST_ROWS
from blackjack_server.live import snapshots
from tests.support.hands import Felt, kinds, player, random_step
from tests.support.logs import hosted_table


def play_round(felt, **bets):
    """Everyone stands. Returns the last commit's events."""
    for name, dollars in bets.items():
        felt.bet(name, dollars * 100)
    while felt.state.turn:
        felt.moves("stand")
    return felt.commits[-1].events


def table_of(felt, asker="Ann"):
    return standings(felt.game, r.Standings("1", "t"), player(asker).id)


def rows_of(felt):
    return [
        (row.name, row.funds, row.profit, row.tonight, row.hands, row.won, row.seated) for row in table_of(felt).rows
    ]


def test_a_night_ends_after_its_last_rounds_with_its_leavers_and_the_next_deal_starts_another():
    felt = Felt("T T T T 7 9  A T K 9  T 9 T 9 8 9  T T 8 9", seated=2)
    play_round(felt, Ann=10, Bob=30)
    felt.do("Bob", r.Leave)
    felt.do("Ann", r.Finish, rounds=2)
    assert "NightEnded" not in kinds(play_round(felt, Ann=20))
    felt.do("Cy", r.Join)
    ended = play_round(felt, Ann=5, Cy=5)[-1]
    assert (ended.night, ended.rounds, ended.players) == (1, (0, 1, 2, 3), 3)
    assert [(row.name, row.tonight, row.hands, row.won, row.trend) for row in ended.standings] == [
        ("Ann", 4000, 3, 2, (10_000, 11_000, 14_000, 14_000)),
        ("Cy", -500, 1, 0, (None, None, 10_000, 9500)),
        ("Bob", -3000, 1, 0, (10_000, 7000, 7000, 7000)),
    ]
    assert [(hand.name, hand.round, hand.net) for hand in (ended.best, ended.worst)] == [
        ("Ann", 2, 3000),
        ("Bob", 1, -3000),
    ]
    assert not felt.do("Ann", r.Finish, rounds=0)
    assert rows_of(felt)[0] == ("Ann", 14_000, 4000, 4000, 3, 2, True)
    felt.do("Cy", r.Leave)
    play_round(felt, Ann=10)
    assert rows_of(felt) == [
        ("Ann", 13_000, 3000, -1000, 4, 2, True),
        ("Cy", 9500, -500, 0, 1, 0, False),
        ("Bob", 7000, -3000, 0, 1, 0, False),
    ]
    second = felt.do("Ann", r.Finish, rounds=0)[-1]
    assert (second.night, second.rounds, second.best) == (2, (3, 4), None)
    assert [row.trend for row in second.standings] == [(14_000, 13_000)]


def test_finish_0_lets_the_round_in_play_be_settled_even_by_the_clock():
    felt = Felt("5 6 9 3 5 8", seated=2)
    felt.bet("Ann")
    felt.bet("Bob")
    assert kinds(felt.do("Ann", r.Finish, rounds=0)) == "FinishCalled"
    felt.moves("stand")
    assert kinds(felt.wait(30)) == "Stood DealerRevealed Settled NightEnded"
    assert (felt.state.last_round, felt.state.ended.players) == (None, 2)


def test_a_later_call_replaces_the_countdown_and_a_bet_that_is_down_waits_for_the_next_night():
    felt = Felt(seated=2)
    felt.do("Ann", r.Finish, rounds=1)
    felt.do("Ann", r.Finish, rounds=5)
    assert "NightEnded" not in kinds(play_round(felt, Ann=1, Bob=1))
    felt.bet("Bob")
    assert kinds(felt.do("Ann", r.Finish, rounds=0)) == "FinishCalled NightEnded"
    assert felt.seat("Bob").bet == 1000


def test_a_long_nights_chart_is_bounded_and_each_point_is_the_funds_after_its_round():
    felt, after = Felt(seed=1), {0: 10_000}
    for number in range(1, 202):
        play_round(felt, Ann=1)
        after[number] = felt.seat("Ann").funds
    ended = felt.do("Ann", r.Finish, rounds=0)[-1]
    assert MOST_POINTS / 2 < len(ended.rounds) <= MOST_POINTS + 1
    assert (ended.rounds[-1], ended.standings[0].trend) == (201, tuple(after[number] for number in ended.rounds))


def test_standings_agree_with_a_count_of_the_whole_log():
    felt, chance = Felt(preset="vegas"), random.Random(3)
    for _ in range(1500):
        random_step(felt, chance)
    rows, counted = table_of(felt).rows, list(summary(steps(map(msgspec.json.encode, felt.commits))))
    assert {row.seated for row in rows} == {True, False}
    assert {row.name: (row.profit, row.hands, row.won) for row in rows} == {
        one.player: (one.net, one.hands, one.won) for one in counted
    }
    assert all(one.funds == 100_000 + one.net + one.rebought for one in counted)
    assert [row.profit for row in rows] == sorted((row.profit for row in rows), reverse=True)


def test_a_crowd_gives_bounded_standings_that_still_have_the_asker_and_the_winner():
    felt = Felt(seed=2)
    felt.do("Ann", r.Leave)
    for number in range(MOST_ROWS + 20):
        felt.do(f"P{number}", r.Join)
        play_round(felt, **{f"P{number}": 1 + number % 100})
        felt.do(f"P{number}", r.Leave)
    records = sorted(felt.game.ledger.records.values(), key=lambda record: record.profit)
    answer = table_of(felt, records[0].name)
    assert (len(answer.rows), answer.players) == (MOST_ROWS, MOST_ROWS + 20)
    assert (answer.rows[0].profit, answer.rows[-1].name) == (records[-1].profit, records[0].name)
    ended = felt.do("Ann", r.Finish, rounds=0)[-1]
    assert (len(ended.standings), ended.standings[0].tonight) == (MOST_PLACES, records[-1].profit)


def test_nothing_is_kept_for_a_visitor_who_is_never_dealt_in():
    felt = Felt()
    before = msgspec.json.encode((felt.state, felt.game.ledger))
    felt.do("Bob", r.Join)
    felt.bet("Bob")
    felt.do("Bob", r.Leave)
    assert msgspec.json.encode((felt.state, felt.game.ledger)) == before


def test_a_snapshot_from_any_commit_leads_to_the_same_ledger_and_state():
    felt = hosted_table(0)
    for cut in range(0, len(felt.commits), 40):
        game = Game()
        for seq, (commit, private) in enumerate(zip(felt.commits, felt.privates, strict=True)):
            game = snapshots.load("t", snapshots.dump("t", game)) if seq == cut else game
            game.record(commit, private)
        assert msgspec.json.encode((game.ledger, game.state)) == msgspec.json.encode((felt.game.ledger, felt.state))
    assert felt.game.ledger.night.number > 1
