"""How deep the shoe is dealt, and what happens when someone arrives late in it."""

import random

import pytest
from blackjack_protocol.game.depth import players_covered, reserves_every_seat

from blackjack_clients.replay import verify
from blackjack_protocol import PRESETS
from blackjack_protocol.events import Dealt
from blackjack_protocol.game import moves, refusals
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.game.state import State
from blackjack_protocol.rules import make_rules
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.wire.requests import Bet, Join, Leave
from blackjack_server.game import Draft, replace_shoe
from tests.support.hands import Felt, kinds, player, random_step
from tests.support.logs import lines


def play_round(felt):
    for seat in felt.state.seats:
        felt.bet(seat.name, 500)
    while turn := felt.state.turn:
        felt.moves("decline" if "decline" in turn.moves else "stand")


def covering_only(players):
    """A two-deck table at which so many have played until the shoe would cover no more than them."""
    felt = Felt(preset="vegas", decks=2, seated=players)
    while players_covered(felt.state) > players:
        play_round(felt)
    return felt


def test_a_lone_player_at_two_decks_is_dealt_to_the_penetration():
    felt = Felt(preset="vegas", decks=2)
    while felt.state.shoe.number == 1:
        before = felt.state.shoe.dealt
        play_round(felt)
    assert 60 <= before < 0.65 * 104


def test_the_presets_reserve_as_the_first_release_did():
    assert all(map(reserves_every_seat, PRESETS.values()))


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({}, "6 decks, shuffled after 65% is dealt. 5 seats."),
        ({"decks": 2}, "after 65% is dealt. With more players: 61% with 2, 44% with 3, 26% with 4, each round with 5"),
        ({"decks": 1}, "after about 58% is dealt, since at 65% it could run dry. With more players: 22% with 2"),
    ],
)
def test_the_true_depth_is_told(rules, words):
    assert words in describe_rules(make_rules("vegas", rules)).shoe


def test_a_newcomer_gets_a_new_shoe_before_anyone_bets():
    felt = covering_only(1)
    assert kinds(felt.do("Bob", Join)) == "Joined ShoeRetired ShoeCommitted"
    assert verify(lines(felt.commits)).unasked_shoes == 0


def test_with_a_bet_down_the_shoe_stays_and_the_newcomer_waits_a_round():
    felt = covering_only(2)
    felt.bet("Ann")
    assert kinds(felt.do("Cy", Join)) == "Joined"
    assert prompt_for(felt.state, player("Cy").id).words == str(refusals.SHOE_TOO_LOW)
    assert felt.refusal("Cy", Bet, amount=500) == "wrong_phase"
    assert "Dealt" in kinds(felt.bet("Bob"))
    while felt.state.turn:
        felt.wait(30)
    assert (felt.state.shoe.dealt, len(moves.awaited(felt.state))) == (0, 3)
    assert verify(lines(felt.commits)).unasked_shoes == 0


def test_the_shoe_is_changed_when_the_bet_that_kept_it_is_taken_back():
    felt = covering_only(2)
    felt.bet("Ann")
    felt.do("Cy", Join)
    felt.do("Di", Join)
    assert kinds(felt.do("Ann", Leave)) == "Left ShoeRetired ShoeCommitted"


@pytest.mark.parametrize("seed", range(4))
def test_through_comings_and_goings_every_deal_is_covered_and_no_shoe_changes_under_a_bet(seed):
    felt, chance = (
        Felt(decks=1 + seed % 2, max_hands=2 + seed % 2, penetration=85, secrets_from=seed),
        random.Random(seed),
    )
    for step in range(900):
        random_step(felt, chance)
        if step % 9 == 0 and len(felt.state.seats) > 2:
            felt.do(chance.choice(felt.state.seats).name, Leave)
    state, deep = State(), 0
    for commit in felt.commits:
        for before, event, state in transitions(state, commit):  # noqa: B020
            if isinstance(event, Dealt):
                assert players_covered(before) >= len(event.hands)
                deep += players_covered(before) < state.rules.seats
            assert kinds([event]) != "ShoeRetired" or not any(seat.bet for seat in state.seats)
    assert deep > 10
    assert verify(lines(felt.commits)).unasked_shoes == 0


def test_verify_notes_a_shoe_that_is_changed_early_at_a_table_that_deals_deep():
    felt = covering_only(1)
    replace_shoe(draft := Draft(felt.game, felt.now, lambda: bytes(32)), felt.game.shoe.secret)
    felt._store(draft)
    assert verify(lines(felt.commits)).unasked_shoes == 1
