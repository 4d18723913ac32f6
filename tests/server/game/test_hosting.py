import pytest

from blackjack_protocol import Refusal
from blackjack_protocol.game.hosting import MOST_KICKED
from blackjack_protocol.game.state import Person
from blackjack_protocol.wire import requests as r
from blackjack_server.game import OPERATOR, decide
from tests.support.hands import Felt, kinds, player

ANN, BOB, CY = (player(name).id for name in ("Ann", "Bob", "Cy"))
ACTS = [
    (r.Pause, {}),
    (r.Skip, {}),
    (r.SetRules, {"rules": {"min_bet": 500}}),
    (r.Kick, {"player": CY}),
    (r.Pardon, {"player": CY}),
    (r.Lock, {}),
    (r.Unlock, {}),
    (r.HandOver, {"player": BOB}),
    (r.Finish, {"rounds": 3}),
]


def dealt(cards="5 6 9 3 5 8 T T"):
    """Ann, the host, is to move on 8, and Bob holds 11, against 17."""
    felt = Felt(cards, seated=2)
    felt.bet("Ann")
    felt.bet("Bob")
    return felt


def why(felt, name, kind, **fields):
    with pytest.raises(Refusal) as refused:
        felt.do(name, kind, **fields)
    return refused.value.message


def test_the_first_to_sit_is_the_host_and_stays_so_without_a_seat():
    felt = Felt(seated=0)
    assert felt.refusal("Ann", r.Pause) == "not_allowed"
    felt.do("Bob", r.Join)
    felt.do("Ann", r.Join)
    felt.do("Bob", r.Leave)
    assert (felt.state.host, kinds(felt.do("Bob", r.Lock))) == (BOB, "Locked")
    assert kinds(felt.do("Bob", r.Join)) == "Joined"


@pytest.mark.parametrize(("kind", "fields"), ACTS)
def test_nobody_else_has_the_hosts_powers(kind, fields):
    felt = Felt(seated=3)
    seq = felt.game.seq
    assert [felt.refusal(name, kind, **fields) for name in ("Bob", "Ivy")] == ["not_allowed"] * 2
    assert (why(felt, "Bob", kind, **fields), felt.game.seq) == ("Only the host, Ann, can do that.", seq)


def test_work_that_is_already_done_makes_no_commit():
    felt = Felt("A 9 K 8", seated=3)
    felt.bet("Cy")
    felt.wait(15)
    for kind, fields in [act for act in ACTS if act[0] not in (r.Skip, r.HandOver)] + [(r.Resume, {})]:
        assert felt.do("Ann", kind, **fields)
        assert not felt.do("Ann", kind, **fields)
    assert not felt.do("Ann", r.HandOver, player=ANN)


def test_no_clock_runs_in_a_pause_and_it_starts_afresh_after():
    felt = dealt()
    felt.wait(20)
    felt.do("Ann", r.Pause)
    assert not felt.wait(3600)
    assert felt.moves("stand")[-1].deadline is None
    assert kinds(felt.do("Cy", r.Join)) == "Joined"
    assert felt.refusal("Ivy", r.Resume) == "not_allowed"
    felt.do("Cy", r.Resume)
    assert not felt.wait(29)
    assert not felt.do("Cy", r.Resume)
    assert felt.wait(1)[0].timed_out


def test_bets_are_taken_in_a_pause_and_the_last_one_deals():
    felt = Felt("5 6 7 9 3 5 4 8", seated=3)
    felt.bet("Ann")
    felt.do("Ann", r.Pause)
    assert (kinds(felt.bet("Bob")), felt.state.deadline, felt.wait(99)) == ("BetPlaced", None, ())
    assert felt.do("Ann", r.Resume)[0].deadline == felt.now + 15_000
    felt.do("Ann", r.Pause)
    assert kinds(felt.do("Cy", r.Leave)) == "Left Shuffled Dealt TurnStarted"


def test_nobody_loses_a_seat_for_being_idle_in_a_pause():
    felt = Felt(seated=2, seats=2)
    felt.do("Ann", r.Pause)
    felt.wait(700)
    assert felt.refusal("Cy", r.Join) == "table_full"
    felt.do("Ann", r.Resume)
    assert felt.refusal("Cy", r.Join) == "table_full"
    felt.wait(600)
    assert kinds(felt.do("Cy", r.Join)) == "Left Joined"


@pytest.mark.parametrize("paused", [False, True])
def test_skip_runs_out_the_open_clock(paused):
    felt = Felt("5 6 9 3 5 8", seated=3)
    if paused:
        felt.do("Ann", r.Pause)
    assert felt.refusal("Ann", r.Skip) == "wrong_phase"
    felt.bet("Ann")
    felt.bet("Bob")
    assert kinds(felt.do("Ann", r.Skip, round=1)) == "Skipped SatOut Shuffled Dealt TurnStarted"
    felt.moves("stand")
    assert [felt.refusal("Ann", r.Skip, **seen) for seen in ({"turn": 1}, {"round": 1})] == ["stale_turn"] * 2
    assert kinds(felt.do("Ann", r.Skip, turn=2)) == "Skipped Stood DealerRevealed Settled"
    assert felt.state.paused == paused


def test_a_player_who_is_alone_cannot_be_skipped():
    felt = Felt("5 9 3 8")
    felt.bet()
    assert felt.refusal("Ann", r.Skip) == "wrong_phase"


def test_new_stakes_keep_the_funds_and_open_a_rebuy_to_whoever_cannot_meet_them():
    felt = Felt("T T 7 9")
    felt.bet(amount=7000)
    felt.moves("stand")
    felt.do("Ann", r.SetRules, rules={"min_bet": 5000, "turn_seconds": 60, "advice": False})
    assert (felt.seat("Ann").funds, felt.state.rules.turn_seconds) == (3000, 60)
    assert felt.refusal("Ann", r.Bet, amount=1000) == "bad_bet"
    assert felt.do("Ann", r.Rebuy)[0].amount == 7000


@pytest.mark.parametrize(
    ("rules", "code", "words"),
    [
        ({"decks": 6}, "bad_rules", "decks is fixed when a table opens"),
        ({"min_bet": 500, "starting_funds": 50_000}, "bad_rules", "starting_funds is fixed"),
        ({"minbet": 500}, "bad_rules", "Did you mean 'min_bet'?"),
        ({"min_bet": 20_000, "max_bet": 50_000, "bet_choices": None}, "bad_rules", "can be $100 at most"),
        ({"min_bet": 5000}, "bad_rules", "is above the largest"),
        ({"min_bet": 500}, "bad_rules", "chip must lie between"),
        ({"min_bet": 150}, "bad_rules", "whole dollars"),
        ({"turn_seconds": 0}, "bad_rules", "one second to a day"),
        ({"advice": "maybe"}, "bad_request", "true or false"),
    ],
)
def test_rules_that_a_host_cannot_have_are_refused(rules, code, words):
    felt = Felt(preset="arcade")
    assert felt.refusal("Ann", r.SetRules, rules=rules) == code
    assert words in why(felt, "Ann", r.SetRules, rules=rules)


def test_a_kick_in_mid_hand_stands_and_settles_it_and_a_pardon_finds_the_funds():
    felt = dealt()
    assert kinds(felt.do("Ann", r.Kick, player=BOB)) == "Kicked Leaving"
    felt.do("Ann", r.Pause)
    assert [felt.refusal("Bob", kind) for kind in (r.Join, r.Resume)] == ["not_allowed"] * 2
    assert kinds(felt.moves("stand")) == "Stood Stood DealerRevealed Settled Left"
    assert felt.refusal("Bob", r.Join) == "not_allowed"
    assert felt.refusal("Ann", r.HandOver, player=BOB) == "not_allowed"
    felt.do("Ann", r.Pardon, player="bob")
    assert felt.do("Bob", r.Join)[0].funds == 9000


def test_a_kick_returns_a_bet_and_deals_if_only_that_player_was_awaited():
    felt = Felt("5 9 3 8", seated=3)
    felt.bet("Ann")
    felt.bet("Bob")
    assert felt.do("Ann", r.Kick, player=BOB)[1].funds == 10_000
    assert kinds(felt.do("Ann", r.Kick, player=CY)) == "Kicked Left Shuffled Dealt TurnStarted"


@pytest.mark.parametrize("kind", [r.Kick, r.Pardon, r.HandOver])
@pytest.mark.parametrize("stranger", ["f" * 32, "Bo", "seat 5", " ", "()", BOB[:5]])
def test_a_stranger_cannot_be_named(kind, stranger):
    assert "Nobody at this table is" in why(Felt(seated=2), "Ann", kind, player=stranger)


@pytest.mark.parametrize("text", [BOB, BOB[:6], " BOB ", "@bob", "2", "Seat 2", "Bob (seat 2)", f"bob ({BOB[:6]})"])
def test_a_player_is_named_by_id_name_or_seat(text):
    assert Felt(seated=3).do("Ann", r.Kick, player=text)[0].player == BOB


def test_a_name_that_two_have_is_refused_unless_the_other_is_the_host():
    felt = Felt(seated=2)
    pests = [Person("a" * 32, "Bob"), Person("b" * 32, "ann")]

    def kick(text):
        return decide(felt.game, player("Ann"), r.Kick("1", "t", text), 0, None, pests)

    assert kick("Bob").refusal.message == "'Bob' could be Bob (seat 2), Bob (aaaaaa). Say which."
    for text, pest in (("Bob (aaaaaa)", 0), ("Bob (watching)", 0), ("Bob (watching, aaaaaa)", 0), ("Ann", 1)):
        assert kick(text).events[0].player == pests[pest].player
    assert "cannot kick yourself" in kick(ANN).refusal.message
    watcher = decide(felt.game, player("Ann"), r.HandOver("1", "t", "a" * 32), 0, None, pests)
    assert "only watching" in watcher.refusal.message


def test_the_list_of_the_kicked_is_bounded():
    felt = Felt()
    for number in range(MOST_KICKED + 1):
        felt.do(f"Pest{number}", r.Join)
        if number < MOST_KICKED:
            felt.do("Ann", r.Kick, player="seat 2")
    assert felt.refusal("Ann", r.Kick, player="seat 2") == "limit_reached"


def test_a_lock_keeps_out_all_but_the_seated_and_those_who_have_played():
    felt = dealt()
    felt.moves("stand stand")
    for name in ("Cy", "Di"):
        felt.do(name, r.Join)
    felt.bet("Di")
    for name in ("Bob", "Di"):
        felt.do(name, r.Leave)
    felt.do("Ann", r.Lock)
    assert [felt.refusal(name, r.Join) for name in ("Di", "Ivy")] == ["not_allowed"] * 2
    assert (kinds(felt.do("Bob", r.Join)), felt.do("Cy", r.Join)) == ("Joined", ())
    felt.do("Ann", r.Unlock)
    assert felt.do("Ivy", r.Join)


def test_handing_over_moves_the_powers():
    felt = Felt(seated=2)
    felt.do("Ann", r.HandOver, player=BOB)
    assert felt.refusal("Ann", r.Pause) == "not_allowed"
    assert felt.do("Bob", r.Kick, player=ANN)[0].by == BOB


def test_a_host_whom_the_operator_kicks_is_followed_by_a_seated_player_or_by_the_next_to_sit():
    felt = Felt(seated=2)
    assert kinds(felt.request(OPERATOR, r.Kick("1", "t", "Ann")).events) == "Kicked HandedOver Left"
    assert (felt.state.host, felt.commits[-1].events[0].by) == (BOB, None)
    felt.request(OPERATOR, r.Kick("2", "t", "Bob"))
    assert [felt.refusal(name, r.Pause) for name in ("Ann", "Bob")] == ["not_allowed"] * 2
    felt.do("Cy", r.Join)
    assert felt.state.host == CY
