import json
from pathlib import Path
from typing import get_args

import pytest

from blackjack_clients.replay import Mismatch, verify
from blackjack_clients.replay.read.steps import steps
from blackjack_clients.replay.report.history import hand_history
from blackjack_protocol.events import HostEvent
from tests.support.hands import player
from tests.support.logs import casino_night, editable, game_night, hosted_table, leaves, lines

STORED = Path(__file__).parents[2] / "data/formats/redis-stream-game-night.jsonl"
LATER = {"RulesQueued", "FinishCancelled", "HostRemoved", "ShoeCalled"}
NEW = {kind.__name__ for kind in get_args(HostEvent)} - LATER | {"NightEnded"}
ANN, BOB, CY, IVY = (player(name).id for name in ("Ann", "Bob", "Cy", "Ivy"))


def failure(log):
    with pytest.raises(Mismatch) as caught:
        verify(lines(log))
    return caught.value


def first(log, kind):
    return next((commit, event) for commit in log for event in commit["events"] if event["type"] == kind)


def renumbered(log):
    return [commit | {"seq": seq} for seq, commit in enumerate(log, 1)]


def test_whatever_hosts_do_the_log_is_sound_and_can_be_told():
    seen = set()
    for number in range(10):
        log = lines(hosted_table(number).commits)
        assert verify(log).commits == len(log)
        assert sum(1 for _ in hand_history(steps(log))) > len(log)
        seen |= {type(event).__name__ for commit in hosted_table(number).commits for event in commit.events}
    assert seen > NEW | LATER - {"HostRemoved"}


def test_the_stored_game_night_verifies():
    log = [json.loads(line)["commit"].encode() for line in STORED.read_text().splitlines()]
    assert {event["type"] for line in log for event in json.loads(line)["events"]} > NEW
    assert "11 in all, 1 of them by the store's operator" in str(verify(log))


@pytest.mark.parametrize("kind", sorted(NEW - {"NightEnded"}))
def test_an_act_by_someone_else_is_caught(kind):
    log = editable(game_night())
    commit, event = first(log, kind)
    event["by"] = IVY if kind == "Resumed" else BOB
    assert (failure(log).seq, failure(log).what) == (commit["seq"], f"{kind}.by")


@pytest.mark.parametrize(
    ("kind", "change", "expected"),
    [
        ("Resumed", {"deadline": 90_000}, "30000"),
        ("Resumed", {"deadline": None}, "30000"),
        ("RulesChanged", {"min_bet": 150}, "whole dollars"),
        ("RulesChanged", {"min_bet": 1000}, "$10 to $100"),
        ("RulesChanged", {"turn_seconds": 10}, "10000"),
        ("Kicked", {"player": ANN}, "someone else"),
        ("Kicked", {"player": CY, "name": "Cy"}, "Left or Leaving for seat 3"),
        ("Kicked", {"name": "Rob"}, '"Bob"'),
        ("Pardoned", {"player": CY}, "who is kicked"),
        ("HandedOver", {"player": IVY}, "has played here"),
        ("FinishCalled", {"rounds": 101}, "0 to 100"),
        ("FinishCalled", {"rounds": 1}, "NightEnded"),
        ("FinishCalled", {"rounds": 3}, "only after the last round"),
        ("Locked", {"type": "Unlocked"}, "a lock first"),
        ("Locked", {"type": "Skipped"}, "no clock is open"),
        ("Paused", {"type": "Skipped"}, "a time-out, after Skipped"),
        ("Paused", {"type": "Resumed", "deadline": None}, "a pause first"),
    ],
)
def test_an_altered_act_is_caught(kind, change, expected):
    log = editable(game_night())
    first(log, kind)[1].update(change)
    assert expected in failure(log).expected


@pytest.mark.parametrize("kind", sorted(NEW - {"Kicked", "Pardoned", "Unlocked"}))
def test_a_missing_act_is_caught(kind):
    log = editable(game_night())
    commit, event = first(log, kind)
    commit["events"].remove(event)
    assert failure(renumbered(one for one in log if one["events"])).seq >= commit["seq"]


def test_every_value_of_a_nights_end_is_checked():
    log = editable(game_night())
    commit, ended = first(log, "NightEnded")
    for holder, key in leaves(ended):
        if key != "type":
            true = holder[key]
            holder[key] = not true if isinstance(true, bool) else "2C" if isinstance(true, str) else true + 100
            assert failure(log).seq == commit["seq"], key
            holder[key] = true


@pytest.mark.parametrize(
    ("after", "event", "expected"),
    [
        ("Locked", {"type": "Joined", "seat": 2, "player": BOB, "name": "Bob", "funds": 7000}, "who is kicked"),
        ("Locked", {"type": "Joined", "seat": 2, "player": IVY, "name": "Ivy", "funds": 10_000}, "a locked table"),
        ("Paused", {"type": "Stood", "seat": 1, "hand": 0, "timed_out": True}, "no clock was running"),
    ],
)
def test_what_an_act_forbids_is_caught(after, event, expected):
    log = editable(game_night())
    commit, _ = first(log, after)
    log[commit["seq"] :] = [commit | {"seq": commit["seq"] + 1, "at": 10**6, "events": [event]}]
    assert expected in failure(log).expected


def test_new_rules_with_a_bet_down_are_caught():
    log = editable(game_night())
    first(log, "BetPlaced")[0]["events"].append(first(log, "RulesChanged")[1])
    assert "with a bet down" in failure(log).expected


@pytest.mark.parametrize(
    ("kind", "change", "what"),
    [
        *((kind, {"by": IVY}, f"{kind}.by") for kind in sorted(LATER)),
        ("RulesChanged", {"min_bet": 2000}, "RulesChanged.by"),
        ("Planned", {"move": "hit"}, "Stood"),
        ("Planned", {"seat": 1}, "Planned"),
        ("Declined", {"type": "Insured", "amount": 0}, "Insured"),
        ("BetPlaced", {"spots": 4}, "BetPlaced"),
        ("BetPlaced", {"side": {"21+3": 200}}, "Dealt.hands[0].side.three_cards"),
        ("SeatPromised", {"seat": 1}, "SeatPromised"),
        ("Locked", {"type": "Unlocked", "lapsed": True}, "Unlocked.by"),
    ],
)
def test_a_false_event_of_the_casino_game_is_caught(kind, change, what):
    log = editable(casino_night())
    assert verify(lines(log)).rounds == 1
    first(log, kind)[1].update(change)
    assert failure(log).what == what
