"""`advise`, `chart`, `simulate` and `round`, as commands."""

import csv
import json
import re
import tomllib

import pytest

from blackjack_clients.cli.commands import advise, rules
from blackjack_clients.cli.rules_file import chosen_rules
from blackjack_protocol import PRESETS, BadInput
from blackjack_protocol.game.strategy import ROWS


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


async def test_simulate_plays_a_saved_chart_with_a_ramp(blackjack, tmp_path):
    rows = [f"{row.name};" + ";".join("S" * 10) for row in ROWS]
    (tmp_path / "mine.csv").write_text("\r\n".join(["hand;2;3;4;5;6;7;8;9;10;A", *rows]), "utf-16")
    args = ("--chart", tmp_path / "mine.csv", "--ramp", "1:10, 2:$40", "--bankroll", "$5,000", "--rounds", 100_000)
    output = await blackjack.run("simulate", *args, "--seed", 1)
    # Never drawing loses about 16% of a bet.
    assert 14 < float(re.search(r"House edge: (.*?)%", output)[1]) < 18
    assert "Bets: $10 up to +1, $40 from +2." in output
    assert "Risk of ruin: 100%." in output
    assert re.search(r"^\+2 +6.\d% +\$40 +-1\d.\d\d%", output, re.MULTILINE)


async def test_simulate_plays_the_listed_indices_in_company_with_the_best_ramp(blackjack, tmp_path):
    (tmp_path / "all.csv").write_text(await blackjack.run("chart", "--indices", "--csv", "--rules", "casino"))
    args = ("simulate", "--rules", "casino", "--players", 3, "--spots", "2 from +2", "--side", "PP", "--ramp", "best")
    args += ("--rounds", 200_000, "--seed", 1, "--json", "--indices")
    listed, every = [json.loads(await blackjack.run(*args, indices)) for indices in (tmp_path / "all.csv", "all")]
    assert listed == every
    assert (every["players"], every["spots"][-1], len(every["indices"]) > 100) == (3, {"count": 2, "spots": 2}, True)
    # Four standard errors. The engines' test holds each round's side bets exactly.
    assert every["side_bets"]["perfect_pairs"]["house_edge"] == pytest.approx(0.0611, abs=0.035)


async def test_the_indices_as_csv(blackjack):
    output = await blackjack.run(
        "chart", "--indices", "--csv", "--system", "Hi Lo", "--rules", "max_hands=1 insurance=true"
    )
    assert output.splitlines()[:2] == ["hand,up,move,otherwise,index", "any,A,insure,decline,3.0"]
    assert "hard 15,10,stand,hit,4.0" in output.splitlines()


async def test_round_prints_its_rows_as_a_table(blackjack):
    output = await blackjack.run("round", "--players", 1, "--cards", "8S 6C QH 5H JC", input="H\r\n")
    assert output.splitlines()[-2:] == ["player    hand      score  result", "Player 1  8♠ Q♥ J♣  28     Player busts"]


async def test_round_says_when_the_input_ends_early(blackjack):
    assert "input ended" in await blackjack.run("round", "--cards", "5 5 5 6 6 6", status=1)


@pytest.mark.parametrize(
    ("hand", "dealer", "first", "move"),
    [
        ("A7 vs 9", None, "A 7 (soft 18) against the dealer's 9 (classic rules, 309 cards unseen).", "Hit"),
        ("88", "11", "8 8 (16) against the dealer's A (classic rules, 309 cards unseen).", "Split"),
        ("soft 18", "4", "Soft 18 against the dealer's 4 (classic rules, by the chart).", "Double"),
        ("16", "king", "Hard 16 against the dealer's K (classic rules, by the chart).", "Hit"),
        ("4 v 5", None, "Hard 4 against the dealer's 5 (classic rules, by the chart).", "Hit"),
        ("21", "5", "Hard 21 against the dealer's 5 (classic rules, by the chart).", "Stand"),
    ],
)
def test_advise_takes_a_hand_or_a_total_as_it_is_said(capsys, hand, dealer, first, move):
    advise.command(hand.split(), dealer)
    assert capsys.readouterr().out.splitlines()[:2] == [first, f"The recommended strategy is to: {move}"]


@pytest.mark.parametrize("choice", [*PRESETS, "1D H17 RSA HSA D10 6:5 SP3 50%"])
def test_rules_printed_as_a_file_read_back_the_same(capsys, tmp_path, choice):
    rules.command([choice], toml=True)
    (saved := tmp_path / "house rules").write_text(printed := capsys.readouterr().out, "utf-16")
    assert tomllib.loads(printed)["decks"] == chosen_rules(choice).decks
    assert (chosen_rules(str(saved)), capsys.readouterr().err) == (chosen_rules(choice), "")


def test_rules_are_told_in_words_with_their_edge(capsys):
    rules.command(["double_on=9-11", "starting_funds=$1000"])
    told = capsys.readouterr().out
    assert "Double on hard 9, 10 or 11 only" in told
    assert told.endswith("House edge with best play from a full shoe: 0.552%.\n")
    with pytest.raises(BadInput, match=r"cents or dollars.*single quotes"):
        rules.command(["starting_funds=1000"])
