import pytest
from msgspec.structs import replace

from blackjack_protocol import State, fold
from blackjack_protocol import events as e
from blackjack_protocol.view.narration import narrate
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.scenes import replayed
from blackjack_protocol.view.table import view_of
from blackjack_protocol.wire import requests
from tests.support.hands import Felt
from tests.support.logs import TABLES, busy_table, scenes_of


def holds(commit, kind):
    return any(isinstance(event, kind) for event in commit.events)


@pytest.mark.parametrize("number", range(len(TABLES)))
def test_a_commits_scenes_end_on_its_state_and_tell_each_player_what_the_terminal_would(number):
    state = State()
    for commit in busy_table(number).commits:
        before, (scenes, state) = state, scenes_of(state, commit)
        assert state == fold(before, commit) and scenes[-1].view == view_of(state)
        assert all(scene.pause for scene in scenes[1:]) and not any(scene.prompts for scene in scenes[:-1])
        players = ["", *(seat.player for seat in state.seats)]
        assert scenes[-1].prompts == {player: prompt_for(state, player) for player in players}
        for player in {*players, *(seat.player for seat in before.seats)}:
            told = [line for scene in scenes for line in scene.own_lines.get(player, scene.lines)]
            assert "matched" not in " ".join(told), "the page gives the verdict on a shoe, and not the server"
            assert [line for line in told if "is retired" not in line] == [
                line for line in narrate(before, commit, player) if "is retired" not in line
            ]


def cards_and_money(scene):
    """What a replay must get right: the dealer, and all that belongs to those who were dealt in."""
    shown = scene.view.scene
    return shown.dealer, [(seat.player, seat.hands, seat.funds, seat.stake) for seat in shown.seats if seat.hands]


@pytest.mark.parametrize("number", range(len(TABLES)))
def test_a_round_rebuilt_from_its_own_commits_looks_as_it_did_live_finished_or_not(number):
    felt, state, commits, checked = busy_table(number), State(), [], 0
    for commit in felt.commits:
        if commits or holds(commit, e.Dealt):
            commits.append(commit)
        settled = next((place for place, event in enumerate(commit.events) if isinstance(event, e.Settled)), None)
        to_the_result = commit if settled is None else replace(commit, events=commit.events[: settled + 1])
        live, state = scenes_of(state, to_the_result)[0][-1], fold(state, commit)
        if commits:
            scenes = list(replayed(state if settled is None else felt.state, commits))
            assert cards_and_money(scenes[-1]) == cards_and_money(live)
            commits, checked = commits if settled is None else [], checked + 1
    assert checked > 50


def test_a_replay_tells_what_a_host_without_a_hand_did_in_the_round():
    felt = Felt("TS 9S 7D QH 9H TC", seated=3)
    felt.bet("Bob")
    felt.bet("Cy")
    felt.do("Ann", requests.Skip)
    dealt = len(felt.commits) - 1
    for request, fields in [
        (requests.Pause, {}),
        (requests.Resume, {}),
        (requests.Finish, {"rounds": 0}),
        (requests.Kick, {"player": "Cy"}),
        (requests.HandOver, {"player": "Bob"}),
    ]:
        felt.do("Ann", request, **fields)
    felt.do("Bob", requests.Skip)
    scenes = list(replayed(felt.state, felt.commits[dealt:]))
    told = [line for scene in scenes for line in scene.lines]
    assert "The host pauses the game: no clock runs." in told and "The host removes Cy from the table." in told
    assert scenes[-1].view.scene.stage == "settled"


def test_a_replay_shows_who_comes_and_goes_as_far_as_the_round_tells():
    felt = Felt("TS 9S 7D QH 9H TC", seated=3)
    felt.bet("Ann")
    felt.bet("Bob")
    felt.wait(20)
    dealt = len(felt.commits) - 1
    felt.do("Cy", requests.Leave)
    felt.do("Di", requests.Join)
    felt.do("Bob", requests.Leave)
    felt.moves("stand")
    scenes = list(replayed(felt.state, felt.commits[dealt:]))
    assert [[seat.name for seat in scene.view.scene.seats] for scene in (scenes[0], scenes[-1])] == [
        ["Ann", "Bob"],
        ["Ann", "Bob", "Di"],
    ]
    assert [hand.verdict for seat in scenes[-1].view.scene.seats for hand in seat.hands] == ["Win", "Win"]
    assert [scene.seq for scene in scenes] == [7, 7, 7, 9, 10, 11, 11, 11]
