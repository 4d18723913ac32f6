"""The review. Its known answers were checked with Eric Farmer's analyser (possibly-wrong/blackjack, a1f7dbb)."""

import json
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from blackjack_clients.cli.study import chosen_study
from blackjack_clients.coach.coach import Coach, Hints
from blackjack_clients.coach.progress_file import ProgressFile
from blackjack_clients.terminal.train.review import plot_rows
from blackjack_protocol import State, fold
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.game.moves import chosen_move
from blackjack_protocol.game.round import rounds_of
from blackjack_protocol.text import show_money
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.lessons import Point
from blackjack_server.advisor.chart import house_edge
from blackjack_server.advisor.position import position_of
from blackjack_server.live import reviews as learning
from blackjack_server.teaching.review import Reviewer, players_of
from tests.support.hands import Felt, player
from tests.support.learners import chart_player, dealer_copier, played
from tests.support.logs import TABLES, busy_table, entries, put, saved, two_rounds
from tests.support.waiting import until

CASES = json.loads((Path(__file__).parents[1] / "data" / "reviews.json").read_text())


def reviewed(felt, name="Ann", standard="chart"):
    rounds = list(rounds_of(felt.commits))
    who = next(one for one in players_of(rounds) if one.name == name)
    reviewer = Reviewer(felt.state.rules, who, standard, SYSTEMS["hi-lo"])
    reviewer.add(rounds)
    return reviewer.report()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
async def test_known_reviews(case, run, tmp_path):
    felt = Felt(case["cards"], preset=case["preset"])
    for moves in case["moves"]:
        felt.bet()
        felt.moves(moves)
    report = json.loads(await run("review", saved(felt, tmp_path / "log"), "--json"))
    assert (report["rounds"], report["mistakes"]) == (len(case["moves"]), int(case["avoidable"] > 0))
    for name in ("expected", "cost", "avoidable", "luck", "net"):
        estimated = name in ("expected", "luck") and len(case["moves"]) - 1
        assert report[name] == pytest.approx(case[name], abs=0.01 + 3 * estimated), name


def test_a_chart_player_scores_100_and_a_copier_of_the_dealer_does_not():
    felt = played(chart_player, 80)
    by_chart, by_exact = reviewed(felt), reviewed(felt, standard="exact")
    assert (by_chart.accuracy, by_chart.mistakes, by_chart.avoidable, by_chart.habits) == (100, 0, 0, ())
    assert by_chart.hidden == by_chart.cost == by_exact.avoidable > 0
    assert 90 < by_exact.accuracy < 100
    copied = reviewed(played(dealer_copier, 80))
    assert 40 < copied.accuracy < 80
    assert sum(habit.times for habit in copied.habits) == copied.mistakes
    assert [habit.avoidable for habit in copied.habits] == sorted(
        (one.avoidable for one in copied.habits), reverse=True
    )
    assert -copied.parts[1].cents == sum(habit.cents for habit in copied.habits)
    assert all(habit.cents == sum(round(one.avoidable) for one in habit.instances) for habit in copied.habits)
    assert sum(part.cents for part in copied.parts) == copied.net == copied.plot[-1].net


def test_moves_by_the_clock_or_by_leaving_have_their_own_line():
    felt = Felt("5 5 6 6 6 T 9", seated=2)
    felt.bet("Ann")
    felt.bet("Bob")
    felt.do("Bob", requests.Leave)
    felt.wait(31)
    for report in (reviewed(felt, "Ann"), reviewed(felt, "Bob")):
        assert (report.decisions, report.mistakes, report.accuracy) == (0, 0, 100)
        assert report.clock == report.cost > 700
        assert [part.label for part in report.parts] == ["The house edge", "Mistakes", "The clock", "Luck"]


@pytest.mark.parametrize("number", range(len(TABLES)))
def test_a_round_played_again_alone_meets_the_decisions_that_the_table_did(number):
    felt, state, real = busy_table(number), State(), []
    for commit in felt.commits:
        if move := chosen_move(commit):
            real.append((state.round, state.turn.seat, position_of(state), state.turn.moves, move))
        state = fold(state, commit)
    again = [
        (one.dealt.round, hand.seat, position_of(decision.state), decision.state.turn.moves, decision.move)
        for one in rounds_of(felt.commits)
        for hand in one.dealt.hands
        for decision in one.decisions(state.rules, hand.seat)
        if decision.chosen
    ]
    assert again == sorted(real, key=lambda decision: decision[:2]) != []


def test_the_plot_draws_both_lines_and_marks_the_mistakes():
    rows = plot_rows([Point(7, 1100, 0, False), Point(8, 0, -1100, True)], 40, unicode=False)
    assert [rows[0], rows[6], *rows[11:14]] == [
        "+$11 |+---+",
        "  $0 |+...+---",
        "-$11 |    ....",
        "     +----x---",
        "      round 7 8",
    ]


async def test_the_command_tells_the_story_and_feeds_the_drills(run, tmp_path):
    felt = Felt("T 6 4 T 7 9 9 6 5 T T")
    for _ in range(2):
        felt.bet()
        felt.moves("hit")
    told = await run("review", saved(felt, tmp_path / "log"), "--player", " ANN", "--drill")
    assert "2 rounds and 2 decisions, with 2 mistakes against the chart." in told
    assert "Hard 14 against 6. Stand was better than Hit: twice, for $2.9" in told
    assert "Rounds 1, 2." in told
    assert list(ProgressFile().read().topics["strategy"].facts) == ["hard 14 v 6: stand"]


async def test_drilling_a_review_again_adds_only_the_mistakes_that_are_new(run, tmp_path):
    felt, levels = Felt("T 6 4 T 7 9 9 6 5 T T", preset="vegas"), []
    for plays in (True, False, True):
        if plays:
            felt.bet()
            felt.moves("hit")
        await run("review", saved(felt, tmp_path / "log"), "--player", "Ann", "--drill")
        with ProgressFile().changing() as progress:
            levels.append(progress.topic("strategy").facts["hard 14 v 6: stand"].level)
            progress.topic("strategy").put("hard 14 v 6: stand", 3, 9, 0)
    assert levels == [0, 3, 0]
    assert ProgressFile().rules() == felt.state.rules
    assert "You have no rounds here yet." in await run("review", tmp_path / "log", "--drill", status=1)


def test_spots_and_side_bets_each_have_their_edge_and_a_mistake_its_place():
    felt = Felt("8S TH 6C 8D 4H TC 7S 2D", preset="casino")
    felt.bet(spots=2, side={"perfect_pairs": 500})
    felt.moves("stand hit")
    report, edge = reviewed(felt), house_edge(felt.state.rules)
    parts = {part.label: part.cents for part in report.parts}
    assert players_of(rounds_of(felt.commits))[0].rounds == report.rounds == 1
    assert (parts["The house edge"], parts["Side bets: the edge"]) == (round(-2000 * edge), -31)
    assert parts["Side bets: luck"] == 3000 + 31
    assert sum(parts.values()) == report.net == round(report.expected - report.cost + report.luck)
    assert [(one.move, one.better) for habit in report.habits for one in habit.instances] == [
        (0, "split"),
        (1, "stand"),
    ]


async def test_a_planned_move_is_the_players_own_in_every_report(run, tmp_path):
    felt = Felt("T T 6 T 4 T 9 9", seated=2)
    felt.bet("Ann")
    felt.bet("Bob")
    felt.do("Bob", requests.Plan, round=1, move="hit")
    before, coach = felt.state, Coach(player("Bob").id, Hints.AFTER, chosen_study("chart", None, ask=False))
    felt.moves("stand")
    report = reviewed(felt, "Bob")
    cost = show_money(report.habits[0].cents)
    assert cost in coach.follow(SimpleNamespace(before=before, commit=felt.commits[-1]))
    assert (coach.tally.decisions, coach.tally.mistakes) == (report.decisions, report.mistakes) == (1, 1)
    told = await run("results", saved(felt, tmp_path / "log"), "--review")
    assert f"Mistakes: 1 of 2 decisions, with an expected cost of {cost} in all." in told


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ((), "Say whose game to review, with --player NAME. These have played here: Ann, Bob."),
        (("--player", "Anne"), "Nobody called 'Anne' finished a round here. Did you mean 'ann'?"),
        (("--player", "Ann", "--system", "hilow2"), "There is no counting system 'hilow2'."),
    ],
)
async def test_the_command_names_what_is_wrong(run, tmp_path, options, words):
    assert words in await run("review", saved(two_rounds(), tmp_path / "log"), *options, status=1)


async def test_a_log_that_is_cut_off_is_reviewed_up_to_there(run, tmp_path):
    log = saved(two_rounds(), tmp_path / "log")
    log.write_bytes(log.read_bytes()[:-50])
    told = await run("review", log, "--player", "Ann", status=1)
    assert "1 round and" in told
    assert f"{log}, line " in told
    assert "nothing to review" in await run("review", saved(Felt(), log), status=1)


async def test_a_server_gives_the_same_review_of_anyone(home, start_server, wire_to):
    await put(home, entries(felt := two_rounds()))
    wire = await wire_to(await start_server(), "Watcher")
    assert "report" not in await wire.do("review"), "a watcher has no rounds of their own"
    reply = await wire.do("review", player=player("Ann").id)
    assert [(one["name"], one["rounds"]) for one in reply["players"]] == [("Ann", 2), ("Bob", 1)]
    assert (reply["report"]["luck"], reply.get("partial")) == (reviewed(felt).luck, None)
    assert (await wire.do("review", player=player("Bob").id, standard="exact"))["report"]["name"] == "Bob"
    assert "report" not in await wire.do("review", player="nobody")
    assert await wire.refusal("review", system="tarot") == await wire.refusal("review", standard="x") == "bad_request"
    assert await wire.refusal("review", table="none") == "no_such_table"


async def test_a_servers_review_is_bounded_and_counts_only_shoes_that_it_saw_whole(
    home, start_server, wire_to, monkeypatch
):
    await put(home, entries(felt := played(chart_player, 60, penetration=20)))
    wire = await wire_to(await start_server())
    monkeypatch.setattr(learning, "MOST_COMMITS", 80)
    reply = await wire.do("review", player=player("Ann").id)
    first = reply["report"]["plot"][0]["round"]
    assert (reply["partial"], reply["report"]["plot"][-1]["round"]) == (True, 60)
    assert first > 20
    assert next(one.seen for one in rounds_of(felt.commits) if one.dealt.round == first) == ()
    monkeypatch.setattr(learning, "MOST_ROUNDS", 5)
    assert (await wire.do("review", player=player("Ann").id))["report"]["rounds"] == 5


async def test_play_goes_on_while_a_review_is_under_way(server, wire_to, monkeypatch):
    ann, bob, begun, release = await wire_to(server), await wire_to(server, "Bob"), threading.Event(), threading.Event()
    await ann.do("create", cards=["TS", "6S", "4S", "TH"])
    await ann.do("join")
    monkeypatch.setattr(
        "blackjack_server.teaching.review.players_of", lambda _: begun.set() or (release.wait(30) and [])
    )
    asked = await bob.send("review", table="t")
    await until(begun.is_set)
    await ann.do("bet", amount=1000)
    assert (await ann.do("advise", standard="chart"))["lesson"]["move"] == "stand"
    await ann.do("stand")
    release.set()
    assert (await bob.reply_to(asked))["players"] == []
