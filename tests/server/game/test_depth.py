"""How deep the shoe is dealt, and the round that runs out of cards."""

from collections import Counter
from pathlib import Path

import pytest

from blackjack_clients.replay import Mismatch, verify
from blackjack_protocol import State
from blackjack_protocol import events as e
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.game.shuffle import shoe_was_fair
from blackjack_protocol.view.narration import narrate
from tests.support.hands import Felt
from tests.support.logs import lines


def play_shoes(felt, shoes, spots=1, move="hit"):
    """Returns each retirement, with the state before it."""
    while felt.state.shoe.number <= shoes:
        for seat in felt.state.seats:
            felt.bet(seat.name, 500, spots=spots)
        while turn := felt.state.turn:
            felt.moves("decline" if "decline" in turn.moves else move)
    state, retired = State(), []
    for commit in felt.commits:
        for before, event, after in transitions(state, commit):
            state = after
            if isinstance(event, e.ShoeRetired):
                retired.append((before, event))
    return retired


@pytest.mark.parametrize("players", [1, 4, 5])
def test_a_shoe_is_dealt_to_the_cut_card_whoever_is_seated(players):
    for before, _ in play_shoes(Felt(preset="vegas", decks=2, seated=players), 5, move="stand"):
        assert before.shoe.start < 0.65 * 104 <= before.shoe.dealt


def test_a_round_that_runs_out_is_finished_without_the_cards_on_the_table():
    felt = Felt(preset="classic", decks=1, penetration=85, seated=5, starting_funds=10**6)
    ran_out = [(before, event) for before, event in play_shoes(felt, 8) if before.shoe.dealt > 52]
    assert ran_out
    for before, event in ran_out:
        assert set(Counter(before.shoe.seen[before.shoe.start :]).values()) == {1}
        assert before.cards_out == before.shoe.seen[before.shoe.start :]
        assert (before.phase, shoe_was_fair(before, event)) == ("betting", True)
    assert verify(lines(felt.commits)).unasked_shoes == 0
    state, told = State(), []
    for commit in felt.commits:
        told += narrate(state, commit)
        *_, (_, _, state) = transitions(state, commit)
    assert sum("has run out" in line for line in told) == len(ran_out)


def test_a_false_card_after_the_end_of_the_shoe_is_caught():
    felt = Felt(decks=1, penetration=85, seated=5, starting_funds=10**6)
    before = next(before for before, _ in play_shoes(felt, 8) if before.shoe.dealt > 52)
    last = before.shoe.seen[-1]
    other = last[0] + ("H" if last[1] != "H" else "S")
    forged = [
        line.replace(f'"{last}"'.encode(), f'"{other}"'.encode()) if commit.round == before.round else line
        for commit, line in zip(felt.commits, lines(felt.commits), strict=True)
    ]
    with pytest.raises(Mismatch, match="of shoe"):
        verify(forged)


def test_a_round_can_take_more_cards_than_the_shoe_has():
    felt = Felt(decks=1, spots=3, seated=5, starting_funds=10**6)
    assert max(before.shoe.dealt - before.shoe.start for before, _ in play_shoes(felt, 3, spots=3)) > 52
    assert verify(lines(felt.commits)).retired_shoes == 3


def test_a_stored_log_in_which_a_newcomer_waited_for_a_new_shoe_verifies():
    stored = (Path(__file__).parents[2] / "data/formats/saved-log-reserve-1.jsonl").read_bytes().splitlines()
    verified = verify(stored)
    assert (verified.retired_shoes, verified.unasked_shoes) == (1, 0)
