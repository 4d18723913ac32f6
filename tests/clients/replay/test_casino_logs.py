"""Every reader, on logs with spots, side bets, early surrender, plans and the table's bots."""

import json
import random
import re
from collections import Counter

import pytest

from blackjack_clients.replay.case import as_case, extract_round
from blackjack_clients.replay.read import excerpt
from blackjack_clients.replay.read.steps import of_round, steps
from blackjack_clients.replay.report.history import hand_history
from blackjack_clients.replay.report.results import results
from blackjack_clients.replay.report.summary import summary
from tests.clients.replay.test_one_round import near
from tests.support.cases import check_case
from tests.support.hands import Felt, random_step
from tests.support.logs import lines, saved


@pytest.mark.parametrize(
    "rules",
    [
        {
            "early_surrender": "any",
            "decks": 2,
            "max_hands": 2,
            "penetration": 80,
            "starting_funds": 6000,
            "max_bet": 2000,
        },
        {"early_surrender": "ten", "peek": False, "original_bets_only": True, "charlie": 5, "surrender": False},
    ],
)
async def test_each_round_reads_the_same_alone_and_passes_as_a_case(rules, monkeypatch):
    monkeypatch.setattr(excerpt, "LOOK_BACKS", (96,))
    felt, chance = Felt(preset="casino", seats=3, **rules), random.Random(1)
    for _ in range(900):
        random_step(felt, chance)
    log = list(steps(lines(felt.commits)))
    assert felt.state.round > 20
    for number in range(1, felt.state.round):
        whole = list(of_round(log, number))
        check_case(json.loads(as_case(extract_round(whole, number))))
        assert list(hand_history(await near(log, number) or whole)) == list(hand_history(whole))
    nets = Counter()
    for row in results(log):
        nets[row.player] += row.net
    assert nets == {row.player: row.net - row.insurance for row in summary(log)}
    own = "\n".join(hand_history(log, "Ann"))
    assert set(re.findall(r"  (\w+)(?: \(bot\))? has ", own)) == {"Ann"}


async def test_practice_places_the_spots_and_side_bets_again(blackjack, tmp_path):
    felt = Felt("9S TD TS 9H 6C 8D", preset="casino", early_surrender="ten")
    felt.bet("Ann", 1000, spots=2, side={"perfect_pairs": 100})
    felt.moves("decline surrender stand")
    file = saved(felt, tmp_path / "t.jsonl")
    output = await blackjack.run("replay", file, "--round", 1, "--practice", input="n\ny\ns\n")
    assert output.endswith("In all: +$1.\nIn the log: Ann +$1.\n"), output
