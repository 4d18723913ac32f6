"""Whatever is pressed twice, late or again, one decision draws one card."""

import asyncio
import itertools
import time

import pytest

from tests.support.bot_api import ApiError
from tests.support.telegram import ANN, BOB
from tests.support.waiting import until


@pytest.fixture
async def table(private, stacked):
    table = await stacked(private, "2 T 2 T 2 2 2 2 2")
    await private.press("New Game")
    await private.shows("(4)")
    await private.settle()
    return table


async def cards(table):
    await table.unwatch()
    return len((await table.client.watch(table.name)).state.seats[0].hands[0].cards)


@pytest.mark.parametrize("bare", [False, True])
async def test_a_double_tap_draws_one_card(api, private, table, bare):
    taps = [api.press(private.tables[-1], ANN, "hit" if bare else private.data("Hit")) for _ in range(2)]
    first, second = await asyncio.gather(*(tap.answer() for tap in taps))
    assert first.endswith("(6).") and second.startswith("That turn is over")
    assert await cards(table) == 3


@pytest.mark.parametrize(
    ("cards", "taps", "hands"),
    [
        ("T 9 2 8 8 T", ["Hit", "Hit"], [3]),
        ("8 9 8 8 T 3", ["Split", "Stand"], [2, 2]),
        ("T 9 9 8", ["Stand", "$25"], [2]),
    ],
)
async def test_a_second_tap_does_not_press_the_button_that_took_the_place(bot, private, stacked, cards, taps, hands):
    table = await stacked(private, cards)
    await private.press("New Game")
    message = await private.shows("in play")
    await private.settle()
    await bot.start(double_tap=600)
    edits = message.edits
    await private.press(taps[0])
    await until(lambda: message.edits > edits)
    turn = (await table.client.watch(table.name)).state.last_turn
    assert await private.press(taps[1]) == "That was a double tap, so it counted once."
    await private.settle()
    assert [len(hand.cards) for hand in table.state.seats[0].hands] == hands
    assert (table.state.round, table.state.last_turn) == (1, turn)


async def test_new_game_shows_what_it_stakes_after_a_rebuy_too(private, stacked):
    await stacked(private, "T T 6 9  T T 6 9", starting_funds=7000)
    private.say("70")
    await private.shows("bet $70")
    private.say("stay")
    await private.shows("You lose $70")
    await private.press("Rebuy")
    assert "🎰 New Game · $70" in (await private.shows("funds $70")).buttons
    assert await private.press("New Game") == "You bet $70."


async def test_a_bet_that_was_typed_while_the_bridge_was_away_is_not_staked(private, stacked):
    table = await stacked(private, "T 9 2 8")
    assert "waited too long" in await private.ask("/bet 50", date=int(time.time()) - 20 * 3600)
    assert "Blackjack" in await private.ask("/help", date=int(time.time()) - 20 * 3600)
    assert table.state.seats == ()


async def test_a_bare_word_means_the_turn_that_its_message_last_showed(bot, api, private, table):
    message, api.hung[ANN["id"]] = private.tables[-1], asyncio.Event()
    assert (await api.press(message, ANN, "hit").answer()).endswith("(6).")
    await bot.start()
    assert "That turn is over" in await api.press(message, ANN, "hit").answer()
    api.hung.pop(ANN["id"]).set()
    await private.shows("(6)")
    await private.settle()
    assert (await api.press(message, ANN, "hit").answer()).endswith("(8).")

    private.say("/play")
    await until(lambda: not message.buttons)
    assert "out of date" in await api.press(message, ANN, "hit").answer()
    assert await cards(table) == 4


async def test_redelivered_updates_are_not_played_again_even_after_a_restart(bot, api, private, table):
    pressed = api.press(private.tables[-1], ANN, "hit")
    await private.shows("(6)")
    await private.settle()
    typed = private.say("hit")
    await private.shows("(8)")
    await private.settle()
    await bot.stop()
    api.deliver(**pressed.update)
    api.deliver(**typed)
    await bot.start()
    await private.settle()
    assert await cards(table) == 4


async def test_new_game_tapped_twice_deals_one_round_even_if_that_is_over_at_once(api, private, stacked):
    table = await stacked(private, "A 9 K 9")
    message, data = private.tables[-1], private.data("New Game")
    answers = await asyncio.gather(*(api.press(message, ANN, word).answer() for word in (data, data, "newgame")))
    assert answers == ["You bet $1.", *["Round 1 has already been dealt."] * 2]
    await private.shows("blackjack")
    assert table.state.round == 1


async def test_data_that_no_button_has_is_answered_and_does_nothing(api, private, table):
    tag = private.data("Hit").rpartition(":")[2]
    for data in ("", "hit:x", "hit:1:00000000", f"hit:99:{tag}", f"dance:1:{tag}", f"bet:2:{tag}:0", "newgame"):
        assert await api.press(private.tables[-1], ANN, data).answer()
    assert "out of date" in await api.press(None, BOB, "hit").answer()
    assert await cards(table) == 2


async def test_a_press_that_names_no_chat_is_played_where_its_user_sits(api, group, stacked):
    await stacked(group, "2 T 2 7 2")
    await group.press("New Game")
    await group.shows("Ann to play")
    assert "out of date" in await api.press(None, BOB, group.data("Hit")).answer()
    assert (await api.press(None, ANN, group.data("Hit")).answer()).endswith("(6).")


async def test_a_burst_is_answered_first_and_then_played_once(bot, api, private, table):
    await bot.start(burst=1)
    await private.settle()
    message, hit = private.tables[-1], private.data("Hit")
    presses = [api.press(message, ANN, data) for data in (hit, hit, hit.replace(":1:", ":9:"))]
    assert [(await press.answer())[:17] for press in presses] == ["", "", "That turn is over"]
    await private.hears("That turn is over")
    assert await cards(table) == 3


async def test_an_answer_is_sent_again_only_after_a_429(api, private, table):
    api.failures["answerCallbackQuery"].append(ApiError(429, "Too Many Requests", retry_after=0.05))
    assert (await private.press("Hit")).endswith("(6).")
    await private.shows("(6)")
    api.failures["answerCallbackQuery"].append(ApiError(400, "Bad Request: query is too old"))
    late = api.press(private.tables[-1], ANN, private.data("Hit"))
    await private.shows("(8)")
    await private.settle()
    assert api.presses.pop(late.update["callback_query"]["id"]).answers == []


async def test_polling_gets_past_a_bad_update_and_ids_that_start_again(bot, api, private):
    await bot.start(poll=0)
    api.deliver(message={"chat": "?"})
    api.deliver(something_new={})
    assert "Blackjack" in await private.ask("/help")
    polls = len(api.calls)
    await until(lambda: len(api.calls) > polls + 2)
    api.update_ids = itertools.count(7)
    assert "Blackjack" in await private.ask("/help")
