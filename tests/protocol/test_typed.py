"""Rules, hands, moves and bets as people type them."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from blackjack_protocol import PRESETS, BadInput, Rules
from blackjack_protocol.typed.bets import parse_bet
from blackjack_protocol.typed.hands import Total, parse_hand
from blackjack_protocol.typed.rules import parse_rules
from blackjack_protocol.view.moves import second_thought, typed_move

CASINO = Rules(max_hands=4, split_by="value", insurance=True)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (" Vegas ", PRESETS["vegas"]),
        ("vegas decks=8", replace(PRESETS["vegas"], decks=8)),
        ("8D, vegas", replace(PRESETS["vegas"], decks=8)),
        ("peek=false double_on=9-11", PRESETS["european"]),
        ("Peek = No; double-on = 9–11", PRESETS["european"]),
        ("no peek, double_on=9,10,11", PRESETS["european"]),
        ("decks=4,seats=3/das=off", Rules(decks=4, seats=3, double_after_split=False)),
        ("blackjack_pays=6/5 penetration=50%", Rules(blackjack_pays="6:5", penetration=50)),
        ("blackjack_pays = 1.2\npenetration = 0.57", Rules(blackjack_pays="6:5", penetration=57)),
        ("blackjack_pays = 6 to 5\npenetration = 0,5", Rules(blackjack_pays="6:5", penetration=50)),
        ("blackjack_pays = 1.5\npenetration = 0.75\nsurrender = 'late'", Rules(surrender=True)),
        ("penetration = 1", Rules(penetration=1)),
        ("penetration=3/6", Rules(penetration=50)),
        ("min_bet=$5 max_bet=$1,000 starting_funds=$2k", Rules(min_bet=500, max_bet=100_000, starting_funds=200_000)),
        ("bet_choices=$5,$10 decks=4", Rules(bet_choices=(500, 1000), decks=4)),
        ("bet_choices=100,500", Rules(bet_choices=(100, 500))),
        ("bet_choices = [\n $5, # red\n '$10',\n]", Rules(bet_choices=(500, 1000))),
        ("preset = 'arcade'\nbet_choices = []", replace(PRESETS["arcade"], bet_choices=None)),
        ("# Ours\n[rules]\nMax Hands: 3\nsplit_by = value\ndouble = True", Rules(max_hands=3, split_by="value")),
        ('{"decks": 4, "peek": false}', Rules(decks=4, peek=False)),
        ("idle_seconds=777", Rules(idle_seconds=777)),
        ("6D S17 DAS", CASINO),
        ("6 D_S17:DAS", CASINO),
        ("6D S17 DAS LS", replace(CASINO, surrender=True)),
        (
            "8d/h17/ndas/ns/6:5",
            replace(CASINO, decks=8, dealer_hits_soft_17=True, double_after_split=False, blackjack_pays="6:5"),
        ),
        (
            "4D-D10-RSA-HSA-SP3",
            replace(CASINO, decks=4, double_on="10-11", resplit_aces=True, hit_split_aces=True, max_hands=3),
        ),
        ("ENHC; D9 | 80%", replace(CASINO, peek=False, double_on="9-11", penetration=80)),
        ("2D DOA insurance=false", replace(CASINO, decks=2, seats=5, insurance=False)),
        ("8 decks, dealer hits soft 17, blackjack pays 3 to 2.", replace(CASINO, decks=8, dealer_hits_soft_17=True)),
    ],
)
def test_rules_are_read(text, rules):
    assert parse_rules(text).rules == rules


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("charlie = 5", "does not have a Charlie"),
        ("6D 5-card Charlie", "does not have a Charlie"),
        ("surrender = 'early'", "does not have early surrender"),
        ("6D ES10", "does not have early surrender"),
        ("early surrender", "does not have early surrender"),
        ("[side_bets]\npairs = true", "does not have side bets"),
        ("vegas 21+3", "does not have side bets"),
        ("7:5", "does not have a payout of 7:5"),
        ("vgeas", "Did you mean 'vegas'"),
        ("deks=2", "Did you mean 'decks'"),
        ("S17 H17", "given twice"),
        ("vegas classic", "given twice"),
        ("ENHC LS", "cannot go with peek"),
        ("9D", "from 1 to 8"),
        ("D8", "one of any, 9-11, 10-11"),
        ("decks = 2.5", "decks must be a whole number from 1 to 8, not '2.5'"),
        ("decks = true", "decks must be a whole number"),
        ("double = 'maybe'", "double must be true or false, not 'maybe'"),
        ("decks = 2\n\nseats =\n", "Line 3: 'seats' has no value"),
        ("decks = 2\nour house", "Line 2: 'our' is no preset"),
        ("min_bet = 7.5", "cents or dollars"),
        ("min_bet=1,000", "cents or dollars"),
        ("vegas starting_funds=100", r"\$5 to .*smallest bet.*means \$1,"),
        ("6D " * 101, "far more rules"),
        ("# nothing", "no rules"),
        ("x" * 70_000, "too long"),
    ],
    ids=lambda text: text[:30],
)
def test_rules_that_cannot_be_had_are_refused_with_the_cause(text, says):
    with pytest.raises(BadInput, match=says):
        parse_rules(text)


def test_a_bare_amount_stays_cents_and_is_said_to():
    rules, [note] = parse_rules("starting_funds = 1000")
    assert rules.starting_funds == 1000
    assert note.startswith("starting_funds = 1000 means $10,")
    assert parse_rules('starting_funds = "$1,000"').notes == ()


WORDS = "decks min_bet bet_choices pen payout preset = = : [ ] { } ' , / 0 1 .5 inf nan 6D $ % vs soft A ♥ k"


@given(st.lists(st.sampled_from([*WORDS.split(), " ", "\n", "²", "٣", "9" * 5000]), max_size=7).map("".join))
def test_no_text_gets_anything_but_a_value_or_bad_input(text):
    for parse in (parse_rules, parse_hand, lambda text: parse_bet(text, Rules(), 10_000)):
        with contextlib.suppress(BadInput):
            assert parse(text) is not None


@pytest.mark.parametrize(
    ("texts", "hand"),
    [
        ("A7|A-7|ace 7|a,7|Ace and Seven|A+7|A/7|Ａ７", ("A", "7")),
        ("AsKd|A♠K♦|♠A ♦K|♠A♦K|A ♠ K ♦|ace of spades, king of diamonds", ("AS", "KD")),
        ("88|8-8|pair of 8s|eights|8 8", ("8", "8")),
        ("66|sixes|pair of sixes", ("6", "6")),
        ("106|T6|10-6|ten six", ("T", "6")),
        ("five seven", ("5", "7")),
        ("22", ("2", "2")),
        ("16|hard 16|H16", Total(16, soft=False)),
        ("11", Total(11, soft=False)),
        ("soft 18|Soft-18|s18|18 soft", Total(18, soft=True)),
    ],
)
def test_hands_are_read(texts, hand):
    for text in texts.split("|"):
        assert parse_hand(text) == (hand, None)
        for against in (" vs 11", "v A", " vs. ace", " against the dealer's ace", ", dealer 1", " against an ace"):
            assert parse_hand(text + against) == (hand, "A")


@pytest.mark.parametrize(
    ("text", "says"),
    [("soft 9", "No hand"), ("hard 25", "No hand"), ("A X", "'x' is no card"), ("16 vs 9 7", "one card")],
)
def test_a_hand_that_cannot_be_is_refused(text, says):
    with pytest.raises(BadInput, match=says):
        parse_hand(text)


def test_moves_are_read():
    typed = ("stay", "Stick.", "dd", "double-down", " hit  me! ", "stayed", "")
    assert [typed_move(text) for text in typed] == ["stand", "stand", "double", "double", "hit", None, None]


def test_only_a_card_on_hard_17_or_more_needs_a_second_thought():
    assert second_thought(["T", "7"], "hit") == "Hit on hard 17?"
    assert second_thought(["T", "K"], "double") == "Double on hard 20?"
    assert not any(second_thought(*case) for case in ((["T", "6"], "hit"), (["A", "9"], "hit"), (["T", "K"], "stand")))


@pytest.mark.parametrize(
    ("text", "preset", "funds", "dollars"),
    [
        ("all", "classic", 8750, 87),
        ("All in!", "classic", 25_000, 100),
        ("max", "vegas", 100_000, 500),
        ("bet half", "classic", 8750, 43),
        ("half", "arcade", 3000, 10),
        ("10%", "vegas", 123_400, 123),
        ("29 %", "classic", 10_000, 29),
        ("1k", "vegas", 100_000, 500),
        ("$0.25K", "vegas", 100_000, 250),
        ("min", "vegas", 100_000, 5),
        ("1000", "classic", 10_000, 1000),
    ],
)
def test_bets_are_read(text, preset, funds, dollars):
    assert parse_bet(text, PRESETS[preset], funds) == dollars * 100


@pytest.mark.parametrize(
    ("text", "says"), [("10%", r"comes to \$4. The smallest bet here is \$5"), ("lots", "no amount")]
)
def test_no_bet_is_made_up(text, says):
    with pytest.raises(BadInput, match=says):
        parse_bet(text, PRESETS["vegas"], 4000)
