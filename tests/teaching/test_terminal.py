"""Drills, and the count at a table, as a learner meets them in a terminal."""

import contextlib

import pytest

from blackjack_clients.cli.study import chosen_study
from blackjack_clients.coach.coach import Hints
from blackjack_clients.coach.progress_file import ProgressFile
from blackjack_clients.terminal.train.screen import DrillApp
from blackjack_clients.terminal.train.sitting import Sitting
from blackjack_protocol import Rules
from blackjack_protocol.game.counting import SYSTEMS, tag
from blackjack_protocol.wire.lessons import Slip
from blackjack_server.teaching.drills.course import Course
from tests.support.hands import Felt
from tests.support.screens import Seen, screen_of

HI_LO = SYSTEMS["hi-lo"]


@contextlib.asynccontextmanager
async def drilling(kind, skill=None, size=(80, 24)):
    sitting = Sitting(Course(kind, Rules(), HI_LO, skill), seed=1, speed=1000)
    app = DrillApp(sitting, first := sitting.ask())
    async with app.run_test(size=size) as pilot:
        yield Seen(app, pilot), first


async def test_a_mistake_at_a_table_is_the_first_question_of_the_next_drill(blackjack):
    cards = "T 4 2 T 9 T 6 4 T 9"
    played = await blackjack.run(
        "play", "--cards", cards, "--hints", "after", "--count", "HiLo", input="10\ns\n10\nh\n"
    )
    for words in (
        "Running count 0, true count 0, 6.0 decks left. Edge next round: -0.5%.\nYour wager",
        "Running count +1, true count 0, 5.9 decks left.\nYour hand: ",
        "The chart says Stand. So that was right. This shoe favours Hit, by $0.01.",
        "made the best move in 1 of 2 decisions (50%).\nThat is by the chart. In 1 decision the shoe favoured another",
    ):
        assert words in played
    drilled = await blackjack.run("train", input="\ufeffwhat\r\n\r\n Hit \r\n")
    assert "[From your play]" in drilled
    assert "'what' is no move." in drilled
    assert "Wrong: the answer is Stand, not Hit.\n  Hard 14: Stand against 2 to 6; otherwise Hit." in drilled
    assert "You got 0 of 1 right (0%)." in drilled


async def test_bare_train_and_review_go_on_from_the_last_table(blackjack):
    await blackjack.run("play", "--rules", "6d h17 das ls", "--cards", "T T 6 9", input="10\ns\n")
    drilled = await blackjack.run("train", input="к\nq\n")
    assert "[From your play]" in drilled
    assert "Right: Surrender." in drilled
    assert "Surrender was better than Stand: once" in await blackjack.run("review")


def test_a_shuffle_is_announced_while_the_old_cards_lie_there():
    felt = Felt("T T 6 9", penetration=0)
    shown, hidden = (chosen_study("chart", "hi-lo", ask=ask).counting for ask in (False, True))
    assert hidden.lines(felt.state) == []
    felt.bet()
    felt.moves("stand")
    assert hidden.lines(felt.state) == shown.lines(felt.state)[:1] == ["New shoe: the count starts again."]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("train", "count", "--system", "hi-lo-2"), "There is no counting system 'hi-lo-2'. Did you mean 'hi-lo'?"),
        (("play", "--count", "tarot"), "The systems are hi-lo, ko, "),
        (("train", "count", "--speed", "nan"), "--speed is cards a second, from 0.25 to 10."),
        (("train", "--skill", "true"), "blackjack train count --skill true"),
    ],
)
async def test_bad_options_are_named(run, args, words):
    assert words in await run(*args, status=1)


async def test_the_full_screen_explains_a_miss_and_no_second_press_answers_what_follows():
    with ProgressFile().changing() as progress:
        progress.add([Slip("strategy", "pair 8 v 6: split", 40)])
    async with drilling("strategy") as (seen, _):
        await seen.expect("From your play", "(16) against the dealer's 6", "Split")
        seen.type("rss")
        await seen.expect("Wrong: the answer is Split, not Stand.", "Pair of 8s: always Split.", "0 of 1 right")
        seen.type("\n")
        await seen.expect("New", "0 of 1 right", without=["Wrong"])
        await seen.pilot.press("tab")
        await seen.expect("you know 0 of 340", "missed 1")


async def test_the_running_count_is_asked_once_the_cards_are_gone(monkeypatch):
    monkeypatch.setattr("blackjack_clients.terminal.train.screen._READY_SECONDS", 0.01)
    async with drilling("count", "running", size=(40, 14)) as (seen, question):
        await seen.expect("What is the running count?")
        seen.type(f"{sum(tag(HI_LO, card) for card in question.flash)}\n")
        await seen.expect("Count 8 cards.", "1 of 1 right")


async def test_a_learner_who_keeps_the_count_is_asked_for_it_before_every_third_bet(server, client_of):
    client = await client_of(server)
    await client.create("t", cards="A 9 K 9 " * 3)
    table = await client.join("t")
    async with screen_of(client, table, hints=Hints.OFF, study=chosen_study("chart", None, ask=True)) as seen:
        await seen.expect("Your bet", without=["unning count"])
        for _ in range(3):
            await table.bet(100)
        await seen.expect("What is the running count?", without=["Your bet"])
        seen.type("-5\n")
        await seen.expect("Wrong: it is -6, not -5.", "true count -2", "Edge next round: -1.", "Your bet")
    assert not table.seat.bet


async def test_the_count_of_a_page_is_the_same_and_is_kept_back_where_advice_is_off(server, wire_to):
    ann = await wire_to(server)
    await ann.do("create", cards=["7H", "7S", "2S", "3S"])
    await ann.do("join")
    await ann.do("bet", amount=100)
    reply = await ann.do("count", system="Red 7", guess="−10")
    assert (reply["words"], reply["feedback"]["right"]) == ("Running count -10, 5.9 decks left.", True)
    assert await ann.refusal("count", guess="many") == await ann.refusal("advise", standard="index", system="?")
    await ann.do("create", table="blind", rules={"advice": False})
    assert await ann.refusal("count", table="blind") == "illegal_move"


async def test_one_address_may_ask_for_only_so_many_reviews(start_server, wire_to):
    server = await start_server(rate_limit=1000)
    wires = [await wire_to(server), await wire_to(server, "Bob")]
    codes = [await wires[number % 2].refusal("review") for number in range(30)]
    assert (codes[0], codes[-1]) == ("no_such_table", "rate_limited")
