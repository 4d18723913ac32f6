import csv
import json

import pytest

from blackjack_clients.coach.coach import Tally
from blackjack_clients.replay.read.steps import steps
from blackjack_clients.replay.report.formats import as_csv
from blackjack_clients.replay.report.results import Result, results
from blackjack_clients.replay.report.summary import summary
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.replies import Advice
from blackjack_server.advisor import advise_turn
from blackjack_server.teaching.lessons import lesson_of
from tests.support.hands import Felt, player
from tests.support.logs import busy_table, lines, saved, two_rounds


@pytest.fixture
def file(tmp_path):
    return saved(two_rounds(), tmp_path / "t.jsonl")


async def test_each_hand_is_a_row_in_every_form(run, file):
    rows = (await run("results", file, "--csv")).splitlines()
    assert rows == [
        "round,player,hand,score,result,bet,net",
        "1,Ann,8S TD,18,dealer_wins,1000,-1000",
        "1,Ann,8H 3S 9S,20,dealer_wins,2000,-2000",
        "1,Bob,TS 7S,17,dealer_wins,500,-500",
        "2,Ann,AS KS,21,player_wins,500,750",
    ]
    as_json = json.loads(await run("results", file, "--json"))
    assert [{key: str(value) for key, value in row.items()} for row in as_json] == list(csv.DictReader(rows))
    assert (await run("results", file, "--player", "bob")).splitlines() == [
        "round  player  hand    score  result       bet  net",
        "    1  Bob     10♠ 7♠     17  Dealer wins   $5  -$5",
    ]


async def test_a_table_with_no_hands_has_no_rows(run, tmp_path):
    file = saved(Felt(), tmp_path / "t.jsonl")
    assert await run("results", file, "--json") == await run("results", file, "--summary", "--json") == "[]\n"
    assert await run("results", file, "--review") == "Mistakes: 0 of 0 decisions.\n"


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "a;=1", '"=1', "＝1"])
def test_a_name_cannot_act_as_a_formula(name):
    _, line = as_csv(Result, [Result(1, name, "TS 7S", 17, "push", 500, -500)])
    [row] = csv.reader([line])
    assert row[1].replace("'", "") == name
    assert row[1].split(";")[-1].startswith("'")
    assert row[-1] == "-500"


def test_two_players_with_one_name_are_told_apart():
    log = [line.replace(b"Bob", b"ann") for line in lines(two_rounds().commits)]
    assert {row.player for row in results(steps(log))} == {"Ann", f"ann ({player('Bob').id[:6]})"}


async def test_the_summary_has_totals_and_a_sparkline(run, file):
    assert (await run("results", file, "--summary")).splitlines() == [
        "player  hands  won  lost  pushed  bet  insurance      net  rebought   funds  trend",
        "Bob         1    0     1       0   $5         $0      -$5        $0     $95  █▁",
        "Ann         3    1     2       0  $35         $0  -$22.50        $0  $77.50  █▁▂",
    ]


def test_totals_add_up_to_the_funds_with_insurance_and_rebuys():
    felt = busy_table(0)
    totals = list(summary(steps(lines(felt.commits))))
    assert any(row.insurance for row in totals)
    assert any(row.rebought for row in totals)
    for row in totals:
        assert row.funds == felt.state.rules.starting_funds + row.net + row.rebought
        assert row.net - row.insurance == sum(hand.net for hand in results(steps(lines(felt.commits)), row.player))


def test_a_long_sparkline_keeps_its_width_and_its_ends():
    felt = Felt(starting_funds=10**6)
    while felt.state.round < 300:
        felt.moves("hit") if felt.state.turn else felt.bet()
    [row] = summary(steps(lines(felt.commits)))
    assert (len(row.trend), row.trend[0], row.trend[-1]) == (20, "█", "▁")


async def test_review_prices_mistakes_as_hints_do(run, tmp_path):
    felt = Felt("T 6 T T 5  5 6 6 T 9  T 6 9 T 5", seated=2)
    felt.do("Bob", requests.Leave)
    tally, costs = Tally(player("Ann").id), []
    for move in ("hit", "stand", "stand"):
        felt.bet()
        before, counted = felt.state, tally.avoidable
        verdict = advise_turn(before)
        lesson = lesson_of(before, verdict, "exact", SYSTEMS["hi-lo"])
        tally.advice = Advice("", "t", before.turn.turn, *verdict, lesson=lesson)
        felt.moves(move)
        tally.follow(before, felt.commits[-1])
        costs.append(round(tally.avoidable - counted))
    file = saved(felt, tmp_path / "t.jsonl")
    found = json.loads(await run("results", file, "--review", "--json"))
    assert [(row["round"], row["played"], row["best"], row["cost"]) for row in found] == [
        (1, "hit", "stand", costs[0]),
        (2, "stand", "double", costs[1]),
    ]
    table = await run("results", file, "--review", "--top", 1)
    assert " Hit " in table
    assert "Double" not in table
    assert "Mistakes: 2 of 3 decisions" in table
