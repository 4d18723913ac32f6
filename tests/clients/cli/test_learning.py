"""`advise`, `chart`, `simulate` and `round`, as commands."""

import csv
import json

import pytest


async def test_advise_reads_cards_as_people_type_them(blackjack):
    output = await blackjack.run("advise", "10h,6♠", "--dealer", "k")
    assert output.splitlines()[:2] == [
        "10♥ 6♠ (16) against the dealer's K (classic rules, 309 cards unseen).",
        "The recommended strategy is to: Hit",
    ]


async def test_seen_cards_change_the_advice(blackjack):
    args = ("advise", "T", "6", "--dealer", "A", "--rules", "vegas", "--json")
    advice = json.loads(await blackjack.run(*args, "--seen", "5 " * 24, "--seen", "4," * 10))
    assert list(advice["ev"]) == ["stand", "hit", "double", "surrender"]
    assert advice["insurance"]["best"] == "insure"
    assert advice["insurance"]["ev"]["insure"] == pytest.approx((3 * 95 / 275 - 1) / 2)


async def test_a_bad_hand_gets_one_line(blackjack):
    output = await blackjack.run("advise", "K", "Q", "5", "--dealer", "9", status=1)
    assert output == "The hand K Q 5 is already bust, on 25. Give one of 21 or less.\n"


async def test_the_chart_follows_the_rules_as_csv(blackjack):
    output = await blackjack.run("chart", "--rules", "vegas", "--csv")
    rows = {row["hand"]: row for row in csv.DictReader(output.splitlines())}
    assert len(rows) == 34
    assert " ".join(rows["soft 18"].values()) == "soft 18 Ds Ds Ds Ds Ds S S H H H"
    assert [rows[hand]["A"] for hand in ("hard 11", "hard 16", "hard 17", "pair 8")] == ["D", "R", "Rs", "Rp"]


async def test_the_drawn_chart_offers_only_the_tables_moves(blackjack):
    output = await blackjack.run("chart", "--rules", "simple")
    assert "  11  H  H  H  H  H  H  H  H  H  H" in output
    assert "double, else" not in output
    assert "House edge with best play" in output


async def test_simulate_reports_the_same_edge_as_text_and_json(blackjack):
    args = ("simulate", "--rounds", 500, "--strategy", "dealer", "--seed", 4)
    text, result = await blackjack.run(*args), json.loads(await blackjack.run(*args, "--json"))
    assert f"House edge: {result['house_edge']:.3%} of the initial bet" in text
    assert "95% confidence interval: {:.3%} to {:.3%}.".format(*result["interval"]) in text


async def test_round_prints_its_rows_as_a_table(blackjack):
    output = await blackjack.run("round", "--players", 1, "--cards", "8S 6C QH 5H JC", input="H\r\n")
    assert output.splitlines()[-2:] == ["player    hand      score  result", "Player 1  8♠ Q♥ J♣  28     Player busts"]


async def test_round_says_when_the_input_ends_early(blackjack):
    assert "input ended" in await blackjack.run("round", "--cards", "5 5 5 6 6 6", status=1)
