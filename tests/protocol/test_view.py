import random
from typing import get_args

import msgspec
import pytest

from blackjack_protocol import PRESETS, Refusal, State, fold
from blackjack_protocol.events import Move
from blackjack_protocol.game.people import Names
from blackjack_protocol.game.state import Person
from blackjack_protocol.view.boards import seated_board
from blackjack_protocol.view.moves import MOVES, keyed_label, typed_move
from blackjack_protocol.view.prompt import prompt_for, suggested_bets
from blackjack_protocol.view.scene import scene_of
from blackjack_protocol.view.steps import steps_of
from blackjack_protocol.view.table import view_of
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.scenes import View
from tests.support.hands import NAMES, Felt, player, random_step


@pytest.mark.parametrize("move", get_args(Move))
def test_every_move_has_a_request_a_label_and_a_key_of_its_own(move):
    words = MOVES[move]
    assert requests.MOVE_REQUESTS[move].move == move
    assert typed_move(words.key) == move
    assert typed_move(f" {words.label.upper()} ") == move


def test_a_label_can_show_its_key():
    assert [keyed_label(move) for move in ("hit", "split", "surrender")] == ["(H)it", "S(p)lit", "Su(r)render"]


@pytest.mark.parametrize(
    ("preset", "dollars"),
    [("classic", [1, 5, 10, 25, 50]), ("vegas", [5, 10, 25, 50, 100]), ("arcade", [1, 5, 10, 20])],
)
def test_suggested_bets_are_round_sums_that_the_table_takes(preset, dollars):
    assert suggested_bets(PRESETS[preset]) == [100 * amount for amount in dollars]


def test_a_scene_shows_a_split_and_insured_seat_from_its_bet_to_its_result():
    felt = Felt("8S AH 8D 9C 3C KD", preset="vegas")
    felt.bet()
    felt.moves("insure split")
    scene = scene_of(felt.state)
    assert str(scene.dealer) == "A♥ ? (soft 11)"
    assert [(str(hand), hand.to_play) for hand in scene.seats[0].hands] == [("8♠ 3♣ (11)", True), ("8♦ K♦ (18)", False)]
    assert scene.seats[0].stake == 2500
    felt.moves("stand stand")
    [seat] = scene_of(felt.state).seats
    assert (seat.stake, seat.note, seat.hands[1].result) == (0, "insurance -$5, in all -$25", "Dealer wins, -$10")


@pytest.mark.parametrize("preset", PRESETS)
def test_whatever_a_prompt_offers_the_game_takes(preset):
    felt, chance, taken = Felt(preset=preset, starting_funds=1000), random.Random(preset), set()
    for _ in range(1500):
        random_step(felt, chance)
        name = chance.choice(NAMES)
        prompt = prompt_for(felt.state, player(name).id)
        if prompt.kind == "bet":
            felt.bet(name, chance.choice(prompt.chips), round=prompt.number)
        elif prompt.kind == "move":
            felt.do(name, requests.MOVE_REQUESTS[chance.choice(prompt.choices).action], turn=prompt.number)
        elif prompt.kind == "rebuy":
            felt.do(name, requests.Rebuy)
        else:
            with pytest.raises(Refusal):
                felt.bet(name, felt.state.rules.smallest_bet)
        taken.add(prompt.kind)
    assert taken == {"bet", "move", "rebuy", "sit", "wait"}


def test_equal_profits_share_a_place():
    felt = Felt("K K 9 8 Q Q 7 K", seated=3)
    for name in NAMES[:3]:
        felt.bet(name)
    felt.moves("stand stand stand")
    places = [(place.place, place.name, place.net) for place in seated_board(felt.state).places]
    assert places == [(1, "Ann", 1000), (1, "Bob", 1000), (3, "Cy", -1000)]


def test_a_later_namesake_is_marked_however_the_name_is_disguised():
    names = Names()
    assert names.of("a" * 32, "Ann") == "Ann"
    assert names.of("b" * 32, "a\u200bnn ") == "ann (bbbbbb)"
    assert names.of("a" * 32, "Ann") == "Ann"
    assert Names([Person("a" * 32, "Ann"), Person("b" * 32, "Änn")]).of("a" * 32, "Ann") == "Ann (aaaaaa)"


def test_one_view_has_each_players_own_banner():
    felt = Felt("K 9 8 Q 7 K", seated=2)
    felt.bet("Ann")
    assert [view_of(felt.state).clock.seconds_left(felt.state.deadline - ms) for ms in (1001, 1000, -5000)] == [2, 1, 0]
    felt.bet("Bob")

    def banners():
        return [view_of(felt.state).banner_for(player(name).id).words for name in NAMES[:3]]

    assert banners() == ["Your turn", "Ann's turn", "Ann's turn"]
    felt.moves("stand stand")
    assert banners() == [
        "Round 1 · Dealer has 18 · You win $10",
        "Round 1 · Dealer wins · You lose $10",
        "Round 1: Dealer has 18",
    ]


def test_a_round_is_shown_a_card_at_a_time_and_every_step_can_be_sent():
    felt = Felt("K A Q 3 2 K 9")
    felt.bet()
    felt.moves("stand")
    state, views = State(), []
    for commit in felt.commits:
        views += [view_of(step.state) for step in steps_of(state, commit) if step.pause]
        state = fold(state, commit)
    assert [(len(view.scene.seats[0].hands[0].cards), view.dealer_caption) for view in views] == [
        (1, "shows ace"),
        (2, "shows ace"),
        (2, "soft 14"),
        (2, "soft 16"),
        (2, "16"),
        (2, "25 bust"),
        (2, "25 bust"),
    ]
    assert views[-1].shoe_used == pytest.approx(7 / (312 * state.rules.penetration / 100))
    assert msgspec.json.decode(msgspec.json.encode(views), type=list[View]) == views


def test_a_player_whose_time_ran_out_is_told_so_by_the_state_alone():
    felt, ann = Felt("6 T 9 5 T 9", seated=2), player("Ann").id
    felt.bet("Ann")
    felt.bet("Bob")
    felt.wait(30)
    assert prompt_for(felt.state, ann).words == "Time ran out, so you stood. Waiting for Bob."
    felt.moves("stand")
    view = view_of(felt.state)
    assert view.banner_for(ann).words == "Round 1 · Time ran out, so you stood · You lose $10"
    assert [seat.hands[0].badge for seat in view.scene.seats] == ["Lost $10", "Won $10"]


def test_a_player_who_comes_back_sees_no_old_result():
    for others, words in ((0, "Place your bets"), (1, "Round 1: Dealer has 19")):
        felt = Felt("T T T 9 9 9" if others else "T T 9 9", seated=1 + others)
        for seat in felt.state.seats:
            felt.bet(seat.name)
        felt.moves("stand " * (1 + others))
        felt.do("Ann", requests.Leave)
        felt.do("Ann", requests.Join)
        view = view_of(felt.state)
        assert (view.banner_for(player("Ann").id).words, bool(view.scene.dealer)) == (words, bool(others))


def test_funds_below_the_smallest_bet_are_not_called_nothing():
    felt = Felt("T T 7 9", min_bet=7500)
    felt.bet(amount=7500)
    felt.moves("stand")
    assert prompt_for(felt.state, player("Ann").id).words == "You have $25, and the smallest bet is $75."
