import json

import pytest
from msgspec import to_builtins

from blackjack_clients.replay.case import as_case, extract_round
from blackjack_clients.replay.read.seekable import SeekableLog
from blackjack_clients.replay.read.steps import steps
from blackjack_clients.replay.screen import ReplayApp
from blackjack_protocol import BadInput
from blackjack_protocol.events import Settled
from blackjack_protocol.text import speaking
from tests.support.cases import check_case
from tests.support.hands import Felt
from tests.support.logs import busy_table, lines, saved, two_rounds
from tests.support.pseudo import english_in, pseudo_language


async def test_the_state_at_a_commit_is_the_servers_snapshot(run, tmp_path):
    felt = two_rounds()
    file = saved(felt, tmp_path / "t.jsonl")
    assert json.loads(await run("replay", file, "--at", 11, "--json")) == json.loads(
        json.dumps(to_builtins(felt.state))
    )
    assert json.loads(await run("replay", file, "--at", 5, "--json"))["dealer"] == ["6S"]
    assert "Seat 2: Bob, $95, bet $5, 10♠ 7♠ (17)." in await run("replay", file, "--at", 5, "--plain")


async def test_a_round_is_printed_as_a_case(run, tmp_path):
    case = json.loads(await run("replay", saved(two_rounds(), tmp_path / "t.jsonl"), "--round", 1, "--case"))
    assert case == {
        "name": "table t, round 1",
        "dealer_total": 21,
        "bets": [1000, 500],
        "cards": "8S TS 6S 8H 7S TH TD 3S 9S 5S",
        "moves": "split stand double stand",
        "outcomes": ["dealer_wins"] * 3,
        "net": [-3000, -500],
    }


@pytest.mark.parametrize("number", range(7))
def test_every_round_of_a_busy_table_passes_as_a_case(number):
    log = list(steps(lines(busy_table(number).commits)))
    settled = [event.round for step in log for event in step.commit.events if isinstance(event, Settled)]
    assert len(settled) > 10
    for played in settled:
        check_case(json.loads(as_case(extract_round(log, played))))


def test_a_seat_that_could_not_insure_declines_in_a_case_that_gives_it_more_funds():
    felt = Felt("T A T 6 K 9  T T A 9 9 7", seated=2, insurance=True, starting_funds=1000)
    for bets, moves in (((500, 1000), "stand"), ((500, 1000), "insure stand stand")):
        felt.bet("Ann", bets[0])
        felt.bet("Bob", bets[1])
        felt.moves(moves)
    case = json.loads(as_case(extract_round(steps(lines(felt.commits)), 2)))
    assert (case["moves"], case["rules"]["starting_funds"]) == ("decline insure stand stand", 2500)
    check_case(case)


def test_an_unfinished_round_can_be_practised_but_is_no_case():
    played = extract_round(steps(lines(two_rounds().commits[:6])), 1)
    assert (played.cards[:5], played.cards[6:]) == (("8S", "TS", "6S", "8H", "7S"), ("TD", "3S"))
    with pytest.raises(BadInput, match="not over"):
        as_case(played)


async def test_practice_deals_the_round_again_and_asks_for_every_seat(blackjack, run, tmp_path):
    file = saved(two_rounds(), tmp_path / "t.jsonl")
    output = await blackjack.run("replay", file, "--round", 1, "--practice", input="n\nfold\ns\nH\r\n")
    for part in ("Practice table", "Bob bets $5", "As Ann.", "'fold' is no move", "Bob hits: 10♠ 7♠ 10♦ (27, bust)"):
        assert part in output
    assert output.endswith("Round 1, Bob: Player busts (27), -$5.\nIn the log: Ann -$30, Bob -$5.\n")
    table = output.split("Table ")[1].split(",")[0]
    assert "This is a practice table" in await run("verify", table)


def test_a_seekable_log_reaches_any_commit_in_any_order():
    log = list(steps(lines(busy_table(2, 1000).commits)))
    seekable = SeekableLog(log)
    assert seekable.last == len(log) > 251
    for seq in (seekable.last, 1, 251, 250, 2, 251):
        assert seekable[seq] == log[seq - 1]


def shown(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def test_the_screen_steps_by_commit_and_round_up_to_the_damage():
    log = [line.replace(b"Bob", b"[b]Bob") for line in lines(two_rounds().commits)]
    app = ReplayApp(SeekableLog(steps([*log, b'{"type": "com'])))
    async with app.run_test(size=(100, 30)) as pilot:
        for keys, seq, text in (
            (["left", "down"], 5, "[b]Bob bets $5"),
            (["right"], 6, '"type": "Split"'),
            (["up"], 5, "Ann's turn"),
            (["2", "enter"], 11, "Round 2/2  seq 11/11"),
            (["right", "left"], 10, '"type": "Left"'),
            (["g", "9", "enter"], 10, "There is no round 9"),
            (["home"], 1, "Line 12: The commit at seq 12 is cut off"),
        ):
            await pilot.press(*keys)
            assert app.seq == seq
            assert text in shown(app)


async def test_the_screens_bars_come_from_the_catalogue():
    with speaking(pseudo_language()):
        app = ReplayApp(SeekableLog(steps(lines(two_rounds().commits))), 5)
        async with app.run_test(size=(100, 30)) as pilot:
            for key in ("right", "9", "enter"):
                await pilot.press(key)
                title, *_, keys = shown(app).splitlines()
                assert title.strip() and keys.strip() and not english_in(title + keys)
