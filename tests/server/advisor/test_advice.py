"""Advice for a table's open turn, and the `advise` request."""

import random
import threading

import pytest

from blackjack_protocol import PRESETS, Refusal, Rules
from blackjack_server.advisor import advise, advise_turn, expected_values
from blackjack_server.advisor.position import typed_position
from tests.support.hands import Felt, random_step
from tests.support.waiting import until


def dealt(cards, moves="", bet=1000, **options):
    felt = Felt(cards, **options)
    felt.bet(amount=bet)
    felt.moves(moves)
    return felt


def test_advice_counts_earlier_rounds_and_knows_nothing_of_the_hole_card():
    one, other = (dealt(f"T T 9 9  T T 6 {hole}", "stand", decks=1, seats=1) for hole in "5K")
    for felt in (one, other):
        felt.bet()
    assert advise_turn(one.state) == advise_turn(other.state)
    unseen = [4, 4, 4, 4, 4, 3, 4, 4, 2, 12]
    assert advise_turn(one.state).ev == expected_values("T 6", "T", Rules(decks=1), unseen)


def test_after_a_split_the_other_hand_is_seen_and_the_funds_may_forbid_a_double():
    unseen = [24, 23, 23, 24, 24, 23, 24, 22, 24, 96]
    rich, poor = (advise_turn(dealt("8 6 8 T 3 2", "split", bet).state) for bet in (1000, 5000))
    assert (rich.best, rich.ev) == ("double", expected_values("8 3", "6", Rules(), unseen, hands=2))
    assert (poor.best, list(poor.ev)) == ("hit", ["stand", "hit"])


def test_insurance_is_advised_when_more_than_a_third_of_the_cards_are_tens():
    rules = {"insurance": True, "decks": 1}
    assert advise_turn(dealt("5 A 4 2", **rules).state).best == "decline"
    felt = Felt("2 3 A 4 5 6", seated=2, **rules)
    felt.bet("Ann")
    felt.bet("Bob")
    verdict = advise_turn(felt.state)
    assert (verdict.best, verdict.ev["insure"]) == ("insure", pytest.approx((3 * 16 / 47 - 1) / 2))
    assert verdict.reason.startswith("34.0% of the unseen cards are tens")


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("preset", PRESETS)
def test_every_turn_at_a_busy_table_gets_advice_on_exactly_its_moves(preset):
    felt, chance, turns = Felt(preset=preset, decks=2, seats=3, penetration=85), random.Random(1), set()
    while len(turns) < 80:
        random_step(felt, chance)
        if (turn := felt.state.turn) and turn.turn not in turns:
            turns.add(turn.turn)
            best, ev, _ = advise_turn(felt.state)
            assert set(ev) == set(turn.moves)
            assert ev[best] == pytest.approx(max(ev.values()))


@pytest.mark.parametrize(
    ("cards", "up", "best", "reason"),
    [
        ("T 6", "6", "stand", "Another card busts you 61% of the time; wait, and the dealer busts 42% of the time."),
        ("T 9", "7", "stand", "Standing wins 77% of the time, and another card busts you 84% of the time."),
        ("A 8", "7", "stand", "drawing would not improve on that"),
        ("T 6", "7", "hit", "Standing wins 26% of the time, so the 61% risk of busting is worth taking."),
        ("5 3", "7", "hit", "cannot bust you"),
        ("6 5", "6", "double", "wins outnumber losses by 34% of hands"),
        ("A A", "6", "split", "As two hands, you gain 68.2% of the bet. Playing on with soft 12, at best you gain"),
        ("T 6", "T", "surrender", "you lose 53.5% of the bet. Surrender loses exactly 50%"),
        ("A K", "6", "stand", "it pays 3:2"),
    ],
)
def test_the_reason_follows_from_the_figures(cards, up, best, reason):
    verdict = advise(typed_position(cards, up, Rules(surrender=True)))
    assert verdict.best == best
    assert reason in verdict.reason


def test_the_reason_names_the_rule_that_decides():
    european = advise(typed_position("6 5", "T", PRESETS["european"]))
    assert (european.best, european.reason) == (
        "hit",
        "The dealer has not peeked, and 8% of the time has a blackjack that would take a second bet too.",
    )
    aces = typed_position("A A", "6", Rules(max_hands=4, resplit_aces=True), hands=2)
    assert list(advise(aces).ev) == ["stand", "split"]
    assert "with soft 12, at best you lose" in advise(aces).reason


def test_the_risk_of_busting_allows_for_the_peek():
    # The hole card is the 2 or a 9, so of the next seven cards only 2/3 of a deuce is safe.
    verdict = advise(typed_position("T 9", "A", Rules(), [0, 1, 0, 0, 0, 0, 0, 0, 2, 5]))
    assert f"{1 - 2 / 3 / 7:.0%}" in verdict.reason


async def seated(client, name, **options):
    table = await client.join(await client.create(name, cards="T T 6 9", **options))
    await table.bet(1000)
    return table


async def test_the_request_answers_for_the_open_turn_unless_advice_is_off(server, client_of):
    client = await client_of(server)
    table = await seated(client, "on")
    advice = await table.advise()
    assert (advice.turn, advice.best, advice.ev) == (1, "hit", expected_values("T 6", "T", Rules()))
    assert advice.chart == "hit"
    with pytest.raises(Refusal) as refused:
        await (await seated(client, "off", rules={"advice": False})).advise()
    assert refused.value.code == "illegal_move"


async def test_other_tables_play_on_while_the_advisor_works(server, wire_to, client_of, monkeypatch):
    working, release = threading.Event(), threading.Event()

    def slowly(state):
        working.set()
        assert release.wait(60)
        return advise_turn(state)

    monkeypatch.setattr("blackjack_server.teaching.answers.advise_turn", slowly)
    wire = await wire_to(server)
    await wire.do("create", cards=["TS", "TH", "6S", "9S"])
    await wire.do("join")
    await wire.do("bet", amount=100)
    asked = await wire.send("advise", table="t")
    try:
        await until(working.is_set)
        other = await seated(await client_of(server, "Bob"), "other")
        await other.move("stand")
        assert other.state.settled
    finally:
        release.set()
    assert (await wire.reply_to(asked))["best"] == "hit"
