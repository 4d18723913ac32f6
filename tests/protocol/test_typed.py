"""Rules, hands, moves and bets as people type them."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from blackjack_protocol import PRESETS, BadInput, Rules
from blackjack_protocol.text import show_money, speaking
from blackjack_protocol.text.languages import language_for, tag_for
from blackjack_protocol.typed.bets import parse_bet, parse_money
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
        ("bet_choices=$1,$5", Rules(bet_choices=(100, 500))),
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
        ("6D lucky ladies", "has no side bets but"),
        ("6D CSM", "continuous shuffler"),
        ("1.5 decks cut", "number of decks"),
        ("6D charlie", "equals sign"),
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
        ("starting_funds=1000", r"'1000' could be cents or dollars. Write \$1,000 or \$10\."),
        ("vegas min_bet=5", r"as in \$5\."),
        ("min_bet=$0", r"^An amount must be whole dollars from \$1 to \$10,000,000, not \$0\.$"),
        ("6D " * 101, "far more rules"),
        ("# nothing", "no rules"),
        ("x" * 70_000, "too long"),
    ],
    ids=lambda text: text[:30],
)
def test_rules_that_cannot_be_had_are_refused_with_the_cause(text, says):
    with pytest.raises(BadInput, match=says):
        parse_rules(text)


def test_a_bare_amount_in_a_toml_file_stays_cents_and_is_said_to():
    with pytest.raises(BadInput, match="cents or dollars"):
        parse_rules("vegas starting_funds=1000", saved=True)
    rules, [note] = parse_rules("starting_funds = 1000", saved=True)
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
    assert second_thought((17, False), "hit") == "Hit on hard 17?"
    assert second_thought((20, False), "double") == "Double on hard 20?"
    for case in ((16, False), "hit"), ((20, True), "hit"), ((20, False), "stand"):
        assert not second_thought(*case)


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


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        ("Six decks, dealer stands on soft 17", "6D S17"),
        ("6D H17 DAS allowed", "6D H17 DAS"),
        ("8 decks, H17, DAS, no resplit", "8D H17 DAS SP2"),
        ("6D S17 DAS $10-$100", "6D S17 DAS min_bet=$10 max_bet=$100"),
        ("6D H17 DAS 4.5/6", "6D H17 DAS 75%"),
        ("2D H17 DAS 78/104", "2D H17 DAS 75%"),
        ("6D s17,ds,ls,rsa", "6D S17 DAS LS RSA"),
        ("6D S17 DAS, no Charlie", "6D S17 DAS"),
        ("DD, H17, DOA, DAS, RSP3", "2D H17 DOA DAS SP3"),
        ("Eight-deck shoe with H17, DAS and LS", "8D H17 DAS LS"),
        ("6 decks, S17, split up to 3 hands", "6D S17 SP3"),
        ("2 decks, H17, double on 10 or 11 only", "2D H17 D10"),
        ("6D S17, surrender not allowed", "6D S17 NS"),
        ("6D H17 DAS, aces may be resplit", "6D H17 DAS RSA"),
        ("Single deck, dealer hits soft 17, blackjack pays 6 to 5", "1D H17 6:5"),
        ("6 deck shoe; double after splitting allowed; late surrender", "6D DAS LS"),
        ("8D no double after split, no re-splitting aces", "8D NDAS"),
        ("DD H17 NDAS d9-11 nrs 2/3", "2D H17 NDAS D9 SP2 67%"),
        ("6D 3/2 5/6 pen", "6D 3:2 83%"),
        ("6D S17 1.5 decks cut off", "6D 75%"),
        ("4 decks, double on 9, 10 or 11, split 3 times", "4D D9 SP4"),
        ("6D, $25 min, $1,000 max", "6D min_bet=$25 max_bet=$1000"),
        ("6D DAS not allowed, no CSM, no side bets", "6D NDAS"),
        ("8D, five-card Charlie, early surrender vs 10", "8D 5CC ES10"),
        ("6D, no 5-card Charlie, RSA: yes, LS: no", "6D RSA"),
        ("Dealer must stand on all 17s, split aces get one card, 6 decks", "6D S17"),
        ("surrender = 'early'", "early_surrender=any"),
        ("6D without DAS, resplit to 4 hands", "6D NDAS SP4"),
    ],
)
def test_rules_are_read_as_surveys_and_forums_write_them(text, same_as):
    assert parse_rules(text).rules == parse_rules(same_as).rules


@pytest.mark.parametrize(
    ("tag", "texts"), [("de", "1.000|1.000,00 $|1,000|$1000.00"), ("ru", "1\u00a0000 $|1000,0"), ("ar", "١٠٠٠")]
)
def test_an_amount_is_read_as_the_readers_language_writes_it_and_in_english(tag, texts):
    with speaking(language_for(tag)):
        assert {parse_money(text) for text in (*texts.split("|"), show_money(100_000))} == {100_000}


@pytest.mark.parametrize(
    ("wanted", "tag"),
    [
        ("pt-BR", "pt"),
        ("de_DE.UTF-8", "de"),
        ("nl, en;q=0.5, ru;q=0.8", "ru"),
        ("fr:en", "fr"),
        ("es;q=0", None),
        ("C", None),
        ("arn", None),
    ],
)
def test_the_best_language_that_there_is_is_chosen(wanted, tag):
    assert tag_for(wanted) == tag
