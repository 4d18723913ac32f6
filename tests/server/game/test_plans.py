"""Deciding ahead."""

from blackjack_protocol.game.round import rounds_of
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.wire.requests import Leave, Plan
from tests.support.hands import Felt, kinds, player


def dealt(cards="T 6 7 9 5 T 2", **rules):
    felt = Felt(cards, seated=2, **rules)
    felt.bet("Ann")
    felt.bet("Bob")
    return felt


def plan(felt, move, name="Bob"):
    return kinds(felt.do(name, Plan, round=1, move=move))


def test_the_latest_plan_is_played_in_the_commit_that_brings_its_turn_and_only_once():
    felt = dealt()
    assert [choice.action for choice in prompt_for(felt.state, player("Bob").id).plans] == ["hit", "stand", "double"]
    assert [plan(felt, move) for move in ("stand", "hit", "hit")] == ["Planned", "Planned", ""]
    assert kinds(felt.moves("stand")) == "Stood Hit TurnStarted"
    felt.moves("stand")
    played = next(rounds_of(felt.commits))
    assert [(one.move, one.by) for one in played.decisions(felt.state.rules, 2)] == [
        ("hit", "player"),
        ("stand", "player"),
    ]
    assert felt.seat("Bob").planned is None


def test_a_plan_that_is_withdrawn_or_illegal_leaves_the_turn_to_open():
    for last in (None, "split"):
        felt = dealt()
        plan(felt, "hit")
        plan(felt, last)
        assert kinds(felt.moves("stand")) == "Stood TurnStarted"


def test_a_late_plan_is_stale():
    felt = dealt()
    assert felt.refusal("Bob", Plan, round=2, move="hit") == "stale_turn"
    assert felt.refusal("Ann", Plan, round=1, move="hit") == "stale_turn"
    felt.moves("stand")
    assert [felt.refusal(name, Plan, round=1, move="hit") for name in ("Ann", "Bob")] == ["stale_turn"] * 2


def test_insurance_is_always_asked():
    felt = dealt("T 6 A 9 5 7 2", insurance=True)
    assert felt.refusal("Bob", Plan, round=1, move="decline") == "illegal_move"
    plan(felt, "stand", "Ann")
    plan(felt, "double")
    assert kinds(felt.moves("decline")) == "Insured TurnStarted"
    assert kinds(felt.moves("decline")) == "Insured Stood Doubled DealerRevealed Settled"


def test_a_leaver_is_stood_whatever_they_planned():
    felt = dealt()
    plan(felt, "double")
    felt.do("Bob", Leave)
    assert kinds(felt.moves("stand")).startswith("Stood Stood DealerRevealed")
