"""`expected_values` against published figures, and against plain recursion over every hole card."""

import csv
import math
from functools import cache
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from blackjack_protocol import PRESETS, BadInput, Rules, total
from blackjack_protocol.cards import hand_value
from blackjack_server.advisor import expected_values

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

VALUES = "A23456789T"
CLASSIC, VEGAS = PRESETS["classic"], PRESETS["vegas"]
SAMPLE = list(csv.DictReader((Path(__file__).parents[2] / "data/expected_values.csv").read_text().splitlines()[1:]))


@pytest.mark.parametrize("row", SAMPLE, ids=lambda row: f"{row['player']} v {row['dealer_up']}")
def test_values_agree_with_farmers_analyser(row):
    flags = {name: row[name] == "true" for name in ("dealer_hits_soft_17", "double_after_split", "surrender")}
    rules = Rules(decks=int(row["decks"]), max_hands=int(row["max_hands"]), seats=1, **flags)
    unseen = [int(copies) for copies in row["unseen"].split()] or None
    ev = expected_values(row["player"].split(), row["dealer_up"], rules, unseen=unseen)
    known = {move: float(row[move]) for move in ("stand", "hit", "double", "split") if row[move]}
    assert ev == pytest.approx(known, abs=2e-6)
    assert max(ev, key=ev.get) == row["best"]


def draws(shoe):
    """Each next card of a shoe written as a string, with its chance and the shoe that it leaves."""
    return [(card, shoe.count(card) / len(shoe), shoe.replace(card, "", 1)) for card in set(shoe)]


def counts(shoe):
    return [shoe.count(value) for value in VALUES]


@cache
def standing(points, dealer, shoe, hits_soft_17=False):
    theirs, soft = hand_value(dealer)
    if points > 21:
        return -1
    if theirs < 17 or (theirs == 17 and soft and hits_soft_17):
        return sum(p * standing(points, dealer + card, rest, hits_soft_17) for card, p, rest in draws(shoe))
    return 1 if theirs > 21 else (points > theirs) - (points < theirs)


@cache
def by_recursion(hand, up, shoe, hits_soft_17):
    holes = [(card, p, rest) for card, p, rest in draws(shoe) if total(up + card) != 21]
    peeked = sum(p for _, p, _ in holes)
    ev = {"stand": sum(p / peeked * standing(total(hand), up + c, rest, hits_soft_17) for c, p, rest in holes)}
    if total(hand) < 21:
        ev["hit"] = ev["double"] = 0
        for _, p, rest in holes:
            for card, q, _ in draws(rest):
                after = by_recursion("".join(sorted(hand + card)), up, shoe.replace(card, "", 1), hits_soft_17)
                ev["hit"] += p / peeked * q * max(after["stand"], after.get("hit", -1))
                ev["double"] += p / peeked * q * 2 * after["stand"]
    return ev


@settings(max_examples=40)
@given(
    hand=st.text(VALUES, min_size=2, max_size=2),
    up=st.sampled_from("AATT2679"),
    shoe=st.text("A2569T", min_size=6, max_size=9),
    hits_soft_17=st.booleans(),
)
def test_a_nearly_empty_shoe_agrees_with_plain_recursion(hand, up, shoe, hits_soft_17):
    shoe = "".join(sorted(shoe + "T9"))
    assume(total(hand) < 21 and sum(VALUES.index(card) + 1 for card in shoe) >= 45)
    rules = Rules(max_hands=1, dealer_hits_soft_17=hits_soft_17)
    ev = expected_values(list(hand), up, rules, counts(shoe))
    assert ev == pytest.approx(by_recursion(hand, up, shoe, hits_soft_17), abs=1e-12)


@settings(max_examples=150)
@given(
    pair=st.sampled_from(VALUES),
    up=st.sampled_from(VALUES),
    unseen=st.lists(st.sampled_from([0, 0, 0, 1, 2, 24]), min_size=10, max_size=10),
    spare=st.integers(0, 5),
)
def test_any_shoe_gives_values_within_the_stakes_or_a_clear_refusal(pair, up, unseen, spare):
    try:
        ev = expected_values([pair, pair], up, VEGAS, unseen, spare=spare)
    except BadInput as error:
        assert "run dry" in str(error) or "gives the dealer a blackjack" in str(error)
        return
    stakes = {"stand": 1, "hit": 1, "surrender": 1, "double": 2, "split": spare + 1}
    assert all(math.isfinite(value) and abs(value) <= stakes[move] + 1e-9 for move, value in ev.items())


def test_a_shoe_of_tens_makes_every_result_certain():
    ev = expected_values(["9", "9"], "6", CLASSIC, counts("T" * 12))
    assert ev == pytest.approx({"stand": 1, "hit": -1, "double": -2, "split": 2})


@pytest.mark.parametrize(("split_by", "twins"), [("rank", "Q"), ("value", "QT")])
def test_resplit_tens_agree_with_dealing_out_every_hand(split_by, twins):
    """Every hand here stands, so only the second cards and the dealer's are left to chance."""

    def split(done, waiting, shoe):
        if not waiting:
            return sum(standing(total(hand), "6", shoe) for hand in done)
        return sum(
            p * split(done, waiting + 1, rest)
            if card in twins and len(done) + waiting < 4
            else p * split((*done, "Q" + card), waiting - 1, rest)
            for card, p, rest in draws(shoe)
        )

    shoe = "Q" * 4 + "T" * 12 + "999" + "88"
    ev = expected_values(["Q", "Q"], "6", Rules(max_hands=4, split_by=split_by), counts(shoe.replace("Q", "T")))
    assert ev["split"] == pytest.approx(split((), 2, shoe), abs=1e-12)


@pytest.mark.parametrize(
    ("cards", "rules", "options", "moves"),
    [
        ("8 8", VEGAS, {}, "stand hit double split surrender"),
        ("8 8", PRESETS["simple"], {}, "stand hit"),
        ("K Q", CLASSIC, {}, "stand hit double"),
        ("K Q", VEGAS, {}, "stand hit double split surrender"),
        ("8 8", VEGAS, {"spare": 0.9}, "stand hit surrender"),
        ("8 8", VEGAS, {"hands": 3}, "stand hit double split"),
        ("8 8", VEGAS, {"hands": 4}, "stand hit double"),
        ("8 3", Rules(double_after_split=False), {"hands": 2}, "stand hit"),
        ("A 5", CLASSIC, {"hands": 2}, "stand"),
        ("4 4 3", VEGAS, {}, "stand hit"),
        ("7 7 7", VEGAS, {}, "stand"),
    ],
)
def test_only_legal_moves_are_valued(cards, rules, options, moves):
    assert list(expected_values(cards, "6", rules, **options)) == moves.split()


def test_a_natural_is_worth_its_payout_and_a_split_21_is_not_one():
    assert expected_values(["A", "K"], "T", CLASSIC) == {"stand": 1.5}
    assert expected_values(["A", "K"], "A", PRESETS["arcade"]) == {"stand": 3}
    assert expected_values(["A", "K"], "T", Rules(peek=False)) == {"stand": pytest.approx(1.5 * (1 - 23 / 309))}
    assert 0.9 < expected_values(["K", "A"], "T", CLASSIC, hands=2)["stand"] < 1


def test_a_split_is_worth_only_what_the_funds_can_pay_for():
    def split(rules, **options):
        return expected_values(["8", "8"], "6", rules, **options)["split"]

    assert split(VEGAS, spare=1) == pytest.approx(split(Rules(dealer_hits_soft_17=True, double_after_split=False)))
    assert split(CLASSIC, spare=1) < split(CLASSIC, spare=2) < split(CLASSIC, spare=3) == split(CLASSIC)
    assert split(Rules(max_hands=4), hands=3) == pytest.approx(split(CLASSIC))


def test_a_dealer_who_always_plays_changes_no_value():
    assert expected_values("T 6", "T", Rules(dealer_always_plays=True)) == expected_values("T 6", "T", CLASSIC)


def test_insurance_is_judged_before_the_peek():
    def insure(shoe, cards="9 7", **options):
        return expected_values(cards, "A", VEGAS, shoe and counts(shoe), insurance=True, **options)

    assert insure(None) == pytest.approx({"decline": 0, "insure": (3 * 96 / 309 - 1) / 2})
    assert insure("TTTT") == {"decline": 0, "insure": 1}
    assert insure(None, spare=0.4) == {"decline": 0}
    rich = "T" * 14 + "6" * 13 + "5" * 13
    assert insure(rich, "6 5", spare=1)["insure"] < 0 < insure(rich, "6 5", spare=1.5)["insure"]


@pytest.mark.parametrize(
    ("cards", "options", "cause"),
    [
        ("A X", {}, "'X' is no card"),
        ("A", {}, "at least two cards"),
        ("K Q 5", {}, "already bust, on 25"),
        ("A A A A A", {}, "5 copies of A. The shoe holds only 4"),
        ("KS K♠", {}, "2 copies of K♠"),
        ("A 7", {"unseen": [4] * 9}, "ten whole numbers"),
        ("A 7", {"unseen": [1.5] * 10}, "ten whole numbers"),
        ("A 7", {"unseen": [-1] + [3] * 9}, "none below 0"),
        ("A 7", {"unseen": [5] + [3] * 9}, "5 copies of A"),
        ("A 7", {"unseen": [0] * 10}, "run dry"),
        ("A 7", {"unseen": [0] * 9 + [16]}, "gives the dealer a blackjack"),
        ("A 7", {"hands": 3}, "hands must be from 1 to 2"),
        ("A 7", {"spare": -1}, "cannot be -1"),
        ("A 7", {"insurance": True}, "only where the rules have it"),
    ],
)
def test_an_impossible_question_names_its_cause(cards, options, cause):
    up = "A" if "blackjack" in cause else "9"
    with pytest.raises(BadInput, match=cause):
        expected_values(cards, up, Rules(decks=1, seats=1), **options)
