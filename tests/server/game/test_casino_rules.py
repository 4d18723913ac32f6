"""`double_on`, `resplit_aces`, `hit_split_aces` and `peek`, where they meet the other rules."""

import pytest

from blackjack_protocol import Refusal
from blackjack_protocol.wire.requests import Leave
from tests.support.hands import Felt, kinds, play


def nets(settled):
    return [hand.net for hand in settled.hands]


def dealt(cards, moves="", **rules):
    felt = Felt(cards, **rules)
    felt.bet()
    felt.moves(moves)
    return felt


@pytest.mark.parametrize(
    ("hand", "allowed"),
    [
        ("5 3", "any"),
        ("5 4", "any 9-11"),
        ("5 5", "any 9-11 10-11"),
        ("9 2", "any 9-11 10-11"),
        ("T 2", "any"),
        ("A 8", "any"),
        ("A 9", "any"),
    ],
)
@pytest.mark.parametrize("double_on", ["any", "9-11", "10-11"])
def test_double_on_means_hard_totals_before_and_after_a_split(hand, allowed, double_on):
    first, second = hand.split()
    turns = [dealt(f"{first} 6 {second} T", double_on=double_on).state.turn]
    if first != "A":
        turns.append(dealt(f"{first} 6 {first} T {second} 2", "split", double_on=double_on).state.turn)
    assert {"double" in turn.moves for turn in turns} == {double_on in allowed.split()}


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ({"max_hands": 4}, None),
        ({"max_hands": 4, "resplit_aces": True}, "stand split"),
        ({"max_hands": 2, "resplit_aces": True}, None),
        ({"max_hands": 4, "resplit_aces": True, "starting_funds": 2900}, None),
        ({"max_hands": 4, "hit_split_aces": True}, "hit stand"),
        ({"max_hands": 4, "hit_split_aces": True, "resplit_aces": True}, "hit stand split"),
        ({"max_hands": 2, "hit_split_aces": True, "resplit_aces": True}, "hit stand"),
        ({"max_hands": 4, "hit_split_aces": True, "resplit_aces": True, "starting_funds": 2900}, "hit stand"),
    ],
)
def test_the_turn_of_a_split_ace_that_draws_an_ace(rules, moves):
    turn = dealt("A 6 A T A K", "split", **rules).state.turn
    assert (turn and " ".join(turn.moves)) == moves


@pytest.mark.parametrize("limit", [{"max_hands": 3}, {"max_hands": 4, "starting_funds": 3000}])
def test_a_waiting_pair_of_aces_loses_its_turn_with_the_last_hand_or_stake(limit):
    settled = play("A 9 A 9 A A 9 8", "split split", resplit_aces=True, **limit)
    assert [hand.total for hand in settled.hands] == [20, 19, 12]


def test_one_pair_of_aces_may_stand_and_the_next_split():
    settled = play("A 9 A 9 A A 9 K", "split stand split", resplit_aces=True, max_hands=3)
    assert nets(settled) == [-1000, 1000, 1000]


def test_a_split_ace_that_is_hit_can_bust_and_its_21_gets_no_turn():
    settled = play("A 9 A 9 5 K T T", "split hit hit", hit_split_aces=True)
    assert nets(settled) == [-1000, 1000]


def test_a_split_two_that_draws_an_ace_is_no_split_ace():
    assert dealt("2 6 2 T A A", "split").state.turn.moves == ("hit", "stand", "double")


def test_a_leavers_split_aces_stand():
    felt = dealt("A 9 A 9 A A", "split", resplit_aces=True, max_hands=4)
    assert kinds(felt.do("Ann", Leave)) == "Leaving Stood Stood DealerRevealed Settled Left ShoeRetired ShoeCommitted"


def test_with_no_peek_a_natural_takes_splits_and_their_doubles():
    assert nets(play("8 T 8 A 3 T T", "split double stand", peek=False)) == [-2000, -1000]


@pytest.mark.parametrize(
    ("cards", "moves", "net"),
    [("T A 9 K", "insure stand", 0), ("T A 6 K K", "insure hit", 0), ("6 A 5 K 9", "insure double", -1000)],
)
def test_with_no_peek_insurance_is_asked_first_and_paid_last(cards, moves, net):
    assert play(cards, moves, peek=False, insurance=True).seats[0].net == net


@pytest.mark.parametrize(("always_wins", "net"), [(False, 0), (True, 1500)])
def test_with_no_peek_a_natural_waits_for_the_others(always_wins, net):
    settled = play("A T T K 9 A", "stand", bets=(1000, 1000), peek=False, blackjack_always_wins=always_wins)
    assert nets(settled) == [net, -1000]


def test_no_peek_is_refused_with_surrender():
    with pytest.raises(Refusal, match="Set surrender = false") as refused:
        Felt(preset="vegas", peek=False)
    assert refused.value.code == "bad_rules"
