import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_clients.replay import Damage, Mismatch, verify
from blackjack_protocol.cards import DECK
from blackjack_protocol.wire import requests
from blackjack_server.game import Draft, replace_shoe
from tests.support.hands import Felt
from tests.support.logs import busy_table, editable, leaves, lines, two_rounds

AMOUNTS = ("amount", "bet", "funds", "net", "profit", "total", "dealer_total")
MOVES = ("Hit", "Stood", "Doubled", "Split", "Surrendered")
tables = st.integers(0, 5).map(lambda number: busy_table(number, 150))


def failure(log):
    with pytest.raises(Mismatch) as caught:
        verify(lines(log))
    return caught.value


def events(log, *kinds):
    return [(commit, event) for commit in log for event in commit["events"] if event["type"] in kinds]


def places(log, wanted):
    return [
        (commit["seq"], holder, key)
        for commit in log
        for event in commit["events"]
        if event["type"] != "ShoeRetired"
        for holder, key in leaves(event)
        if wanted(key, holder[key])
    ]


@pytest.mark.parametrize("number", range(15))
def test_whatever_the_server_writes_is_sound(number):
    felt = busy_table(number)
    verified = verify(lines(felt.commits))
    assert (verified.commits, verified.rounds) == (len(felt.commits), felt.state.round)
    assert (verified.unchecked_rounds, verified.unasked_shoes) == (0, 0)
    assert verified.retired_shoes == felt.state.shoe.number - 1


def test_a_log_may_end_anywhere():
    log = lines(busy_table(0).commits)
    assert [verify(log[:end]).commits for end in range(1, 60)] == list(range(1, 60))


@settings(max_examples=80)
@given(tables, st.randoms(use_true_random=True), st.sampled_from((-1000, -100, -1, 1, 50, 100, 500)))
def test_an_altered_amount_is_caught(felt, chance, change):
    log = editable(felt)
    seq, holder, key = chance.choice(places(log, lambda key, _: key in AMOUNTS))
    holder[key] += change
    # A legal bet is contradicted only by the deal or the refund.
    assert failure(log).seq >= seq if holder.get("type") == "BetPlaced" else failure(log).seq == seq


@settings(max_examples=80)
@given(tables, st.randoms(use_true_random=True))
def test_an_altered_card_is_caught_in_the_commit_that_shows_it(felt, chance):
    log = editable(felt)
    seq, holder, key = chance.choice(places(log, lambda _, value: value in DECK))
    holder[key] = chance.choice([card for card in DECK if card != holder[key]])
    assert failure(log).seq == seq


@settings(max_examples=80)
@given(tables, st.randoms(use_true_random=True))
def test_an_altered_move_is_caught(felt, chance):
    log = editable(felt)
    commit, event = chance.choice(events(log, *MOVES))
    card = event.get("card", chance.choice(DECK))
    event |= {"card": card, "cards": [card, card], "timed_out": False}
    event["type"] = chance.choice([kind for kind in MOVES if kind != event["type"]])
    assert failure(log).seq >= commit["seq"]


@given(tables, st.randoms(use_true_random=True))
def test_a_dropped_commit_is_caught(felt, chance):
    log = lines(felt.commits)
    gone = chance.randrange(1, len(log) - 1)
    with pytest.raises(Damage, match=f"expected seq {gone + 1}, found seq {gone + 2}"):
        verify(log[:gone] + log[gone + 1 :])


@given(tables, st.randoms(use_true_random=True))
def test_a_dropped_move_is_caught_even_if_the_rest_is_renumbered(felt, chance):
    log = editable(felt)
    log.remove(chance.choice(events(log[:-1], *MOVES))[0])
    assert failure([commit | {"seq": seq} for seq, commit in enumerate(log, 1)])


@pytest.mark.parametrize("number", range(2))
def test_every_commit_that_is_cut_short_is_caught(number):
    log = editable(busy_table(number, 60))
    for index, commit in enumerate(log):
        for kept in range(index == 0, len(commit["events"])):
            assert failure([*log[:index], commit | {"events": commit["events"][:kept]}]).seq == index + 1


def test_any_nonsense_in_any_field_gives_a_verdict_and_no_other_exception():
    chance, caught = random.Random(1), 0
    for _ in range(300):
        log = editable(busy_table(chance.randrange(5), 40))
        holder, key = chance.choice(list(leaves(log)))
        holder[key] = chance.choice((-1, 0, 9, 10**30, "", "ZZ", "\x1b[2J", None, True, "Opened", "Settled"))
        try:
            verify(lines(log))
        except (Mismatch, Damage) as error:
            caught += 1
            assert "\x1b" not in str(error)
    assert caught > 200


def one_round():
    """Ann has 19 against 17 and stands in commit 4. She leaves in commit 5 and is back in 6."""
    felt = Felt("T T 9 7")
    felt.wait(1)
    felt.bet(entropy="ab")
    felt.moves("stand")
    felt.do("Ann", requests.Leave)
    felt.do("Ann", requests.Join)
    felt.do("Ann", requests.Reshuffle)
    return felt


@pytest.mark.parametrize(
    ("kind", "change", "seq", "what"),
    [
        ("TurnStarted", {"moves": ["hit", "stand"]}, 3, "TurnStarted.moves"),
        ("TurnStarted", {"turn": 2}, 3, "TurnStarted.turn"),
        ("TurnStarted", {"deadline": 5}, 3, "TurnStarted.deadline"),
        ("Stood", {"timed_out": True}, 4, "Stood.timed_out"),
        ("Stood", {"seat": 2}, 4, "Stood"),
        ("Shuffled", {"entropy": ["cd"]}, 3, "Shuffled.entropy[0]"),
        ("Left", {"reason": "idle"}, 5, "Left"),
        ("Joined", {"funds": 10_000}, 6, "Joined.funds"),
        ("ShoeRetired", {"secret": "00" * 32}, 5, "the commitment of shoe 1's secret"),
        ("Opened", {"practice": False}, 5, "ShoeRetired"),
    ],
)
def test_a_wrong_field_is_named(kind, change, seq, what):
    log = editable(one_round())
    events(log, kind)[-1][1].update(change)
    assert (failure(log).seq, failure(log).what) == (seq, what)


@pytest.mark.parametrize(("change", "what"), [({"round": 2}, "round"), ({"at": 999}, "'at'")])
def test_a_wrong_round_or_time_is_caught(change, what):
    log = editable(one_round())
    log[3] |= change
    assert failure(log).seq == 4
    assert what in failure(log).what


def test_a_wrong_payout_says_what_was_expected_and_found():
    log = editable(one_round())
    events(log, "Settled")[0][1]["hands"][0]["net"] = -1000
    assert str(failure(log)).splitlines() == [
        "FAILED at seq 4: Settled.hands[0].net",
        "  expected: 1000 ($10)",
        "  found:    -1000 (-$10)",
        "  in:       round 1, Ann (seat 1)",
    ]


@pytest.mark.parametrize(
    ("kind", "number", "change", "where"),
    [
        ("Settled", 0, lambda event: event["seats"][1].update(funds=1), "round 1, Bob (seat 2)"),
        ("BetPlaced", 2, lambda event: event.update(amount=550), "round 2, Ann (seat 1)"),
        ("Dealt", 0, lambda event: event["hands"][1].update(cards=["TC", "TH"]), "round 1, Bob (seat 2)"),
    ],
)
def test_a_failure_names_the_round_and_the_player(kind, number, change, where):
    felt = two_rounds()
    felt.do("Ann", requests.Reshuffle)
    log = editable(felt)
    change(events(log, kind)[number][1])
    assert str(failure(log).where) == where


def test_a_dealer_who_draws_on_17_or_skips_the_peek_is_caught():
    log = editable(one_round())[:4]
    log[3]["events"].insert(2, {"type": "DealerDrew", "card": "4S"})
    assert "the dealer stops" in failure(log).expected
    log[3]["events"][1]["card"] = "AS"
    assert failure(log).what == "the peek"


def test_a_card_too_many_shows_even_in_the_open_shoe():
    felt = Felt("TS 9S 9H 8S", decks=1)
    felt.bet()
    log = editable(felt)
    events(log, "Dealt")[0][1]["dealer_up"] = "9H"
    assert failure(log).expected == "9H at most 1 time"


def test_only_a_practice_table_may_leave_the_entropy_out():
    felt = Felt()
    felt.bet(entropy="ab")
    log = editable(felt)
    events(log, "Shuffled")[0][1]["entropy"] = []
    assert failure(log).what == "Shuffled.entropy"
    log[0]["events"][0]["practice"] = True
    assert verify(lines(log)).practice


def test_only_the_first_shoe_may_be_stacked():
    log = editable(busy_table(4))
    commit, retired = events(log, "ShoeRetired")[1]
    retired["stacked"] = [next(event for later, event in events(log, "Dealt") if later["seq"] > 9)["dealer_up"]]
    assert (failure(log).seq, failure(log).what) == (commit["seq"], "ShoeRetired")


@pytest.mark.parametrize("number", range(10))
def test_what_the_protocol_leaves_open_is_accepted(number):
    log = editable(busy_table(number))
    for commit in log:
        kinds = [event["type"] for event in commit["events"]]
        if "Settled" in kinds:
            after = kinds.index("Settled") + 1
            commit["events"][after:] = sorted(commit["events"][after:], key=lambda event: event["type"] == "Left")
        if "SatOut" in kinds:
            commit["events"].sort(key=lambda event: event["type"] == "SatOut")
        for event in commit["events"]:
            event.pop("timed_out" if event["type"] == "Insured" else "profit", None)
            event.get("moves", []).reverse()
            event["colour"] = commit["colour"] = "green"
    assert verify(lines(log)).commits == len(log)


def test_a_shoe_retired_unasked_is_accepted_and_reported():
    felt = Felt(seated=2)
    felt.bet()
    replace_shoe(draft := Draft(felt.game, felt.now, lambda: bytes(32)), felt.game.shoe.secret)
    felt._store(draft)
    felt.bet("Bob")
    verified = verify(lines(felt.commits))
    assert (verified.unasked_shoes, verified.unchecked_rounds) == (1, 1)
    assert "1 shoe early and unasked" in str(verified)
    assert "1 round in the open shoe cannot be checked yet" in str(verified)


def test_an_unknown_rule_is_not_judged():
    log = editable(one_round())
    log[0]["events"][0]["rules"]["jokers"] = 5
    with pytest.raises(Damage, match=r"Line 1: .*'jokers'.*Upgrade"):
        verify(lines(log))
