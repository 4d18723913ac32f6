"""Spots, side bets, Charlie, early surrender and original bets only."""

from collections import Counter
from itertools import product

import pytest

from blackjack_protocol import BadInput, Refusal
from blackjack_protocol.cards import DECK
from blackjack_protocol.events import Side
from blackjack_protocol.game.side_bets import best_line
from blackjack_protocol.rules import PRESETS
from blackjack_protocol.typed.bets import parse_stake
from blackjack_protocol.typed.rules import parse_rules
from blackjack_protocol.wire.requests import Bet, Leave
from tests.support.hands import Felt, kinds, play


def nets(cards, moves="", *, bet=None, **rules):
    felt = Felt(cards, preset="casino", **rules)
    felt.bet(**bet or {})
    felt.moves(moves)
    settled = felt.state.settled
    assert felt.seat("Ann").funds == 100_000 + settled.seats[0].net
    return [hand.net for hand in settled.hands], settled.seats[0].net


def test_spots_are_dealt_and_played_as_neighbouring_seats_are():
    assert nets("A 8 T 7 K 8 6 T 3 T 9", "split double stand surrender", bet={"spots": 3}) == (
        [1500, 2000, 1000, -500],
        4000,
    )


def test_each_spot_has_its_own_splits():
    assert nets("8 9 7 8 9 T 8 T T T", "split !split stand stand split stand stand", bet={"spots": 2}, max_hands=2) == (
        [-1000, 1000, 1000, 1000],
        2000,
    )


def test_one_insurance_covers_every_spot():
    assert nets("9 9 A 9 9 K", "insure", bet={"spots": 2}) == ([-1000, -1000], 0)


def test_insurance_that_could_not_be_paid_is_not_offered_after_a_surrender():
    felt = Felt("T T A 6 6 7", preset="casino", starting_funds=2500)
    felt.bet(spots=2)
    felt.moves("surrender")
    assert (felt.state.turn.hand, "insure" in felt.state.turn.moves) == (1, False)


def test_side_bets_go_by_the_first_cards_whatever_becomes_of_them():
    side = {"perfect_pairs": 100, "21+3": 200, "lucky_lucky": 300}
    assert nets("7H 7S 7D T T T", "split stand stand", bet={"side": side}) == ([0, 0], 1200 + 6000 + 15_000)
    assert nets("2H KS 9D A", bet={"side": side}) == ([-1000], -1000 - 300 + 900)


@pytest.mark.parametrize(
    ("bet", "code"),
    [
        ({"spots": 0}, "bad_bet"),
        ({"spots": 4}, "bad_bet"),
        ({"side": {"21+3": 1100}}, "bad_bet"),
        ({"side": {"21+3": 150}}, "bad_bet"),
        ({"side": {"21+3": -100}}, "bad_bet"),
        ({"side": {"buster": 100}}, "bad_bet"),
        ({"spots": 2, "side": {"21+3": 100}}, "insufficient_funds"),
    ],
)
def test_a_bet_that_the_table_does_not_take_is_refused(bet, code):
    assert Felt(preset="casino", starting_funds=2000).refusal("Ann", Bet, amount=1000, **bet) == code


def test_leaving_before_the_deal_returns_every_stake():
    felt = Felt(preset="casino", seated=2)
    felt.bet(spots=3, side={"21+3": 500})
    assert (felt.seat("Ann").funds, felt.do("Ann", Leave)[0].funds) == (96_500, 100_000)


# Exact counts. The pay tables of Perfect Pairs and Lucky Lucky are Wizard of Odds'.
@pytest.mark.parametrize(
    ("name", "edges"),
    [("perfect_pairs", (6.1093, 4.0964)), ("21+3", (4.6210, 3.7039)), ("lucky_lucky", (2.6556, 2.6186))],
)
def test_the_pay_tables_give_the_known_edges(name, edges):
    won = Counter()
    for first, second, up in product(DECK[:13], DECK, DECK):
        won[first == second, (up == first) + (up == second)] += best_line(name, (first, second), up)[1]
    for decks, edge in zip((6, 8), edges, strict=True):
        total = sum(4 * decks * (decks - pair) * (decks - gone) * units for (pair, gone), units in won.items())
        assert -100 * total / (52 * decks * (52 * decks - 1) * (52 * decks - 2)) == pytest.approx(edge, abs=1e-4)


def test_a_charlie_has_no_more_turns_and_only_a_natural_beats_it():
    won = play("2 T 2 6 2 3 3", "hit hit hit", charlie=5)
    assert (won.hands[0].net, won.hands[0].outcome, len(won.dealer_cards)) == (1000, "player_wins", 2)
    assert play("2 T 2 A 2 3 3", "hit hit hit", charlie=5, peek=False).hands[0].net == -1000
    assert play("2 T 4 9 5 5 T", "hit hit hit", charlie=5).hands[0].net == -1000


@pytest.mark.parametrize(
    ("cards", "moves", "rules", "net"),
    [
        ("T T 6 A", "!hit surrender", {"early_surrender": "ten"}, -500),
        ("T T 6 A", "decline", {"early_surrender": "ten"}, -1000),
        ("T T 9 8", "decline !surrender stand", {"early_surrender": "ten"}, 1000),
        ("T T 6 8", "decline surrender", {"early_surrender": "ten", "surrender": True}, -500),
        ("T A 6 T", "", {"early_surrender": "ten"}, -1000),
        ("T A 6 8", "!surrender stand", {"early_surrender": "ten"}, -1000),
        ("T 9 6 T", "surrender", {"early_surrender": "ten"}, -500),
        ("T A 6 T", "!insure surrender", {"early_surrender": "any", "insurance": True}, -500),
        ("T A 6 T", "decline insure", {"early_surrender": "any", "insurance": True}, 0),
        ("T T 6 A", "!decline surrender", {"early_surrender": "ten", "peek": False}, -500),
        ("T A 6 T", "!surrender stand", {"early_surrender": "ten", "peek": False}, -1000),
        ("A T K 9", "", {"early_surrender": "any"}, 1500),
    ],
)
def test_early_surrender(cards, moves, rules, net):
    assert play(cards, moves, **rules).seats[0].net == net


def test_the_clock_declines_early_surrender():
    felt = Felt("T T T 6 6 7", seated=2, early_surrender="ten")
    felt.bet("Ann")
    felt.bet("Bob")
    assert kinds(felt.wait(30)) == "Declined TurnStarted"


def test_original_bets_only_gives_back_doubles_and_splits_bust_or_not():
    rules = {"peek": False, "surrender": False, "bet": {"spots": 2}}
    round_ = "8 6 T 8 5 A 3 T 9 T 2", "split double hit double"
    assert nets(*round_, **rules) == ([-2000, -1000, -2000], -5000)
    assert nets(*round_, **rules, original_bets_only=True) == ([-1000, 0, -1000], -2000)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("8D S17 DAS 5CC ES10", {"charlie": 5, "early_surrender": "ten", "decks": 8}),
        ("6D ENHC OBO ES", {"original_bets_only": True, "early_surrender": "any", "peek": False}),
        ("6D LL PP 21+3 spots=2", {"side_bets": ("perfect_pairs", "21+3", "lucky_lucky"), "spots": 2}),
        ("side_bets=21+3,perfect_pairs", {"side_bets": ("perfect_pairs", "21+3")}),
        ('preset = "casino"\nside_bets = []', {"side_bets": (), "spots": 3}),
        ("6D, no Charlie", {"charlie": None}),
    ],
)
def test_the_rules_can_be_typed(text, values):
    rules = parse_rules(text).rules
    assert {name: getattr(rules, name) for name in values} == values


@pytest.mark.parametrize(
    ("text", "stake"),
    [
        ("10", (1000, 1, None)),
        ("$10 x2", (1000, 2, None)),
        ("2 x $10", (1000, 2, None)),
        ("2x10", (1000, 2, None)),
        ("10 on 3 hands", (1000, 3, None)),
        ("max x2", (15_000, 2, None)),
        ("21 21+3 5", (2100, 1, Side(0, 500))),
        ("10x2, PP 1, lucky lucky $2", (1000, 2, Side(100, 0, 200))),
        ("all ll 5", (29_500, 1, Side(0, 0, 500))),
    ],
)
def test_a_whole_bet_can_be_typed(text, stake):
    assert parse_stake(text, PRESETS["casino"], 30_000) == stake


@pytest.mark.parametrize("text", ["10 x2", "10 pp 1", "pp 1"])
def test_a_typed_bet_names_only_what_the_table_has(text):
    with pytest.raises((Refusal, BadInput)):
        parse_stake(text, PRESETS["vegas"], 30_000)
