"""The fast engine against the real game, on the same shoes."""

import itertools
import random

import numpy as np
import pytest

from blackjack_protocol import PRESETS, Rules
from blackjack_protocol.cards import DECK
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS
from blackjack_protocol.rules import SIDE_BETS, make_rules
from blackjack_server.game import record, shoe
from blackjack_server.offline.simulation import real_game
from blackjack_server.offline.simulation.fast.rounds import play_shoes
from blackjack_server.offline.simulation.fast.shoes import shuffled
from blackjack_server.offline.simulation.fast.tables import make_tables
from blackjack_server.offline.simulation.plan import Chart, Plan
from blackjack_server.offline.simulation.ramp import at_count

# Each rule that bears on play takes each of its values in some row.
TABLES = [
    *((preset, {}) for preset in PRESETS),
    ("vegas", {"resplit_aces": True, "blackjack_pays": "6:5", "decks": 8, "penetration": 85}),
    ("vegas", {"resplit_aces": True, "hit_split_aces": True, "max_hands": 3, "split_by": "rank", "decks": 2}),
    ("vegas", {"hit_split_aces": True, "double_after_split": False, "blackjack_pays": "1:1", "decks": 1}),
    ("vegas", {"peek": False, "surrender": False, "double_on": "10-11", "blackjack_always_wins": True}),
    ("european", {"dealer_always_plays": True, "blackjack_pays": "2:1", "decks": 1, "penetration": 85}),
    ("casino", {"charlie": 5, "early_surrender": "any", "decks": 2, "penetration": 85, "hit_split_aces": True}),
    ("vegas", {"charlie": 6, "early_surrender": "ten", "surrender": False}),
    ("vegas", {"peek": False, "surrender": False, "original_bets_only": True, "early_surrender": "ten", "charlie": 7}),
    ("european", {"early_surrender": "any", "original_bets_only": True, "insurance": True, "decks": 1}),
]
NO_BEARING = {"seats", "advice", "starting_funds", "min_bet", "max_bet", "bet_choices"}


def test_the_tables_vary_every_rule_of_play():
    tables = [make_rules(*table) for table in TABLES]
    fixed = {name for name in Rules.__struct_fields__ if len({getattr(rules, name) for rules in tables}) == 1}
    assert {name for name in fixed if not name.endswith("_seconds")} <= NO_BEARING


def wild_chart(chance, rules, system):
    """It makes every move somewhere, splits most pairs, and changes its mind near the counts that come up."""

    def cell(row):
        codes = [code for code in CODES if "split" not in CODES[code]] + ["P"] * 20 * (row.kind == "pair")
        return CODES[chance.choice(codes + ["Rp"] * (row.kind == "pair"))]

    cells = {(row, up): cell(row) for row in ROWS for up in UP_CARDS}
    hits_from = {key: chance.choice([None, 3, 4, 5]) for key in cells if rules.charlie}
    if system is None:
        return Chart(cells, hits_from)
    changes = {key: [(near(system) + chance.randint(-1, 1), cell(key[0]))] for key in cells if chance.random() < 0.7}
    return Chart(cells, hits_from, changes, insure_from=near(system))


def near(system):
    return 0 if not system or system.balanced else -4


def clumped(chance, decks):
    """A shoe with runs of one value, for the resplits and naturals that a fair one seldom deals."""
    cards = chance.sample(DECK * decks, 52 * decks)
    for start in range(0, len(cards), 26):
        if chance.random() < 0.4:
            ranks = chance.choice(["A", "A", "TJQK", "AK", "8", "3"])
            cards[start:] = sorted(cards[start:], key=lambda card: card[0] not in ranks or chance.random() < 0.7)
    return cards


@pytest.mark.parametrize("crowded", [False, True])
@pytest.mark.parametrize(("number", "table"), list(enumerate(TABLES)), ids=str)
def test_both_engines_give_each_round_the_same_count_and_nets(number, table, crowded, monkeypatch):
    rules, chance = make_rules(*table), random.Random(number)
    system, size = [None, *SYSTEMS.values()][(number + crowded) % 9], 52 * rules.decks
    plan = Plan(wild_chart(chance, rules, system), system)
    if crowded:
        spots = ((-9, 1), (near(system), 2), (near(system) + 2, 3))
        others = min(rules.seats - 1, 2 * rules.decks - 1, 1 + number % 6)
        plan = Plan(plan.chart, system, spots, SIDE_BETS[number % 3 :], others, wild_chart(chance, rules, None))
    shoes = [clumped(chance, rules.decks) for _ in range(2500 // max(size * rules.penetration // 100, 12))]
    tables = make_tables(rules, plan)
    cards = tables.pack[[[DECK.index(card) for card in row] for row in zip(*shoes, strict=True)]]
    # Both engines are made to take the discards last first.
    steps = play_shoes(tables, cards, lambda _: np.linspace(0.9, 0, size)[:, None])
    rounds = sorted((lane for step in steps for lane in zip(*step, strict=True)), key=lambda lane: lane[0] % len(shoes))
    fast = [(count, net, at_count(plan.spots, count), tables.side_nets[side]) for _, count, net, side in rounds]
    next_shoe, refills = iter(shoes).__next__, []
    monkeypatch.setattr(record, "shuffled", lambda *_: next_shoe())
    monkeypatch.setattr(
        shoe, "refilled", lambda order, _, __, start, ___: refills.append(1) or order + order[:start][::-1]
    )
    real = real_game.played(real_game.table_rules(rules, plan), plan, 1)
    assert list(itertools.islice(real, len(fast))) == fast
    assert len(fast) > 60
    assert refills or not (crowded and rules.decks < 3 and rules.penetration == 85)


def test_every_shoe_holds_the_whole_pack_and_any_two_cards_may_come_first():
    pack = np.arange(8, dtype=np.uint8)
    cards = shuffled(np.random.default_rng(1), pack, 8, 5600)
    assert (np.sort(cards.T) == pack).all()
    expected, found = cards.shape[1] / 56, np.unique(cards[0] * 8 + cards[1], return_counts=True)[1]
    # Chi-square with 55 degrees of freedom passes 94 once in a thousand times.
    assert len(found) == 56
    assert ((found - expected) ** 2 / expected).sum() < 94
