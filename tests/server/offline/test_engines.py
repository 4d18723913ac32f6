"""The fast engine against the real game, on the same shoes."""

import itertools
import random

import numpy as np
import pytest

from blackjack_protocol import PRESETS, Rules
from blackjack_protocol.cards import DECK
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS
from blackjack_protocol.rules import make_rules
from blackjack_server.game import record
from blackjack_server.offline.simulation import running
from blackjack_server.offline.simulation.fast import shuffled
from blackjack_server.offline.simulation.fast.hands import code_of
from blackjack_server.offline.simulation.fast.rounds import Dealing
from blackjack_server.offline.simulation.fast.tables import make_tables
from blackjack_server.offline.simulation.plan import Plan

# Each rule that bears on play takes each of its values in some row.
TABLES = [
    *((preset, {}) for preset in PRESETS),
    ("vegas", {"resplit_aces": True, "blackjack_pays": "6:5", "decks": 8, "penetration": 85}),
    ("vegas", {"resplit_aces": True, "hit_split_aces": True, "max_hands": 3, "split_by": "rank", "decks": 2}),
    ("vegas", {"hit_split_aces": True, "double_after_split": False, "blackjack_pays": "1:1", "decks": 1}),
    ("vegas", {"peek": False, "surrender": False, "double_on": "10-11", "blackjack_always_wins": True}),
    ("european", {"dealer_always_plays": True, "blackjack_pays": "2:1", "decks": 1, "penetration": 85}),
]
NO_BEARING = {"seats", "advice", "starting_funds", "min_bet", "max_bet", "bet_choices"}


def test_the_tables_vary_every_rule_of_play():
    tables = [make_rules(*table) for table in TABLES]
    fixed = {name for name in Rules.__struct_fields__ if len({getattr(rules, name) for rules in tables}) == 1}
    assert {name for name in fixed if not name.endswith("_seconds")} <= NO_BEARING


def wild_plan(chance, system):
    """It makes every move somewhere, splits most pairs, and changes its mind near the counts that come up."""

    def cell(row):
        codes = [code for code in CODES if "split" not in CODES[code]] + ["P"] * 20 * (row.kind == "pair")
        return CODES[chance.choice(codes + ["Rp"] * (row.kind == "pair"))]

    near = 0 if not system or system.balanced else -4
    cells = {(row, up): cell(row) for row in ROWS for up in UP_CARDS}
    if system is None:
        return Plan(cells)
    changes = {key: [(near + chance.randint(-1, 1), cell(key[0]))] for key in cells}
    return Plan(cells, system, changes, insure_from=near)


def clumped(chance, decks):
    """A shoe with runs of one value, for the resplits and naturals that a fair one seldom deals."""
    cards = chance.sample(DECK * decks, 52 * decks)
    for start in range(0, len(cards), 26):
        if chance.random() < 0.4:
            ranks = chance.choice(["A", "A", "TJQK", "AK", "8", "3"])
            cards[start:] = sorted(cards[start:], key=lambda card: card[0] not in ranks or chance.random() < 0.7)
    return cards


@pytest.mark.parametrize(("number", "table"), list(enumerate(TABLES)), ids=str)
def test_both_engines_give_each_round_the_same_count_and_net(number, table, monkeypatch):
    rules, chance = make_rules(*table), random.Random(number)
    plan = wild_plan(chance, [None, None, *SYSTEMS.values()][number])
    dealt = max(rules.decks * 52 * rules.penetration // 100, 6)
    shoes = [clumped(chance, rules.decks) for _ in range(3000 // dealt)]
    cards = np.array([code_of(card) for card in itertools.chain(*shoes, DECK)], dtype=np.uint8)
    rounds = [
        (start, 0 if step.counts is None else step.counts[lane], step.nets[lane])
        for step in Dealing(make_tables(rules, plan), cards).play(np.arange(len(shoes)) * 52 * rules.decks)
        for lane, start in enumerate(step.shoes)
    ]
    fast = [(max(-99, min(count, 99)), net) for _, count, net in sorted(rounds, key=lambda played: played[0])]
    next_shoe = iter(shoes).__next__
    monkeypatch.setattr(record, "shuffled", lambda *_: next_shoe())
    assert list(itertools.islice(running.played(rules, plan, 1), len(fast))) == fast
    assert len(fast) > 250


@pytest.mark.parametrize("cut", [0, 20, 78])
def test_every_shoe_holds_the_whole_pack_and_any_card_may_come_first(cut):
    cards, shoes = shuffled(np.random.SFC64(1), 2, cut, 5200)
    dealt = cards[shoes[:, None] + np.arange(104)]
    pack = sorted(map(code_of, DECK * 2))
    assert (np.sort(dealt) == pack).all()
    expected = np.bincount(pack) * len(shoes) / 104
    # Chi-square with 13 degrees of freedom passes 35 once in a thousand times.
    assert ((np.bincount(dealt[:, 0]) - expected) ** 2 / expected).sum() < 35
