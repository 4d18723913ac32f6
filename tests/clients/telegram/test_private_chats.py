import re

import pytest

from tests.support.telegram import ANN, BOB, Chat
from tests.support.waiting import until


@pytest.mark.parametrize("greeting", ["/start", "/play@Dealer_Bot"])
async def test_a_greeting_gives_a_private_table_and_one_press_deals(private, server, client_of, greeting):
    private.say(greeting)
    await private.shows("Round 1", "Ann · funds $100")
    assert await private.press("🎰 New Game") == "You bet $1."
    await private.shows("Dealer: ")

    invite = re.search(r"blackjack play (\S+)/t/(\S+)", await private.ask("/invite"))
    tom = await client_of(server, "Tom")
    state = (await tom.watch(invite[2])).state
    assert state.private
    assert (invite[1], state.round) == (server.url, 1)
    assert (state.rules.turn_seconds, state.rules.bet_seconds) == (60, 30)


async def test_a_first_greeting_is_one_message_however_slowly_the_seat_comes(bot, private):
    await bot.start(linger=0)
    private.say("/start")
    await private.shows("Ann")
    await private.settle()
    assert len(private.tables) == 1


async def test_a_round_is_one_message_and_the_next_round_another(private, stacked):
    await stacked(private, "T 9 2 8 3 5  9 T 8 T")
    await private.press("$10")
    first = await private.shows("Round 1", "Dealer: 9♠ ? (9)", "10♠ 2♠ (12) · bet $10", "Hit, stand or double?")
    assert list(first.buttons) == ["🃏 Hit", "✋ Stand", "💰 Double", "💡 Hint"]
    assert [data.split(":")[:2] for data in first.buttons.values()][:2] == [["hit", "1"], ["stand", "1"]]

    assert await private.press("Hit") == "You have 10♠ 2♠ 3♠ (15)."
    await private.shows("(15)", "Hit or stand?")
    private.say(" H ")
    await private.shows("(20)")
    private.say("stand")
    assert await private.shows("Player wins, +$10", "funds $110") is first

    await private.press("New Game")
    await private.shows("Round 2", "bet $10")
    await until(lambda: not first.buttons)
    assert len(private.messages) == 2 and "Player wins" in first.text


async def test_insurance_split_double_surrender_and_hint_are_offered_where_legal(private, stacked):
    await stacked(private, "8 A 8 6 3 T 9  T T 6 9", "vegas")
    await private.press("New Game")
    await private.shows("Insurance for $2.50?")
    await private.press("🛡 Insurance")
    await private.shows("insured for $2.50", "Hit, stand, double, split or surrender?")
    assert (await private.press("Hint")).startswith("Best: ")
    await private.press("Split")
    assert "🏳️ Surrender" not in (await private.shows("Hand 1: ")).buttons
    await private.press("Double")
    await private.shows("Hand 2: ")
    await private.press("Stand")
    await private.shows("result", "insurance -$2.50", "(20) · Player wins, +$10", "(18) · Player wins, +$5")
    await private.press("New Game")
    await private.shows("Round 2", "in play")
    await private.press("Surrender")
    await private.shows("(surrendered) · Surrendered, -$2.50")


async def test_a_broke_player_is_offered_a_rebuy_which_top_leaves_out(private, stacked):
    await stacked(private, "T T 6 9  A 9 K 9")
    private.say("/bet $100")
    await private.shows("bet $100")
    assert await private.ask("/funds") == "You have $0, and $100 at stake. Your profit here is $0."
    await private.press("Stand")
    await private.shows("Out of money: Ann")
    assert "Rebuy" in await private.press("New Game")
    assert await private.press("Rebuy") == "You have $100 again."
    await private.press("$10")
    await private.shows("(blackjack) · Player wins, +$15")
    assert "Your funds wait" in await private.ask("/leave")
    assert "1. Ann: -$85, funds $115, won 50% of 2 hands, has left." in await private.ask("/top")
    assert await private.ask("/funds") == "You have $115 waiting at this table."


async def test_what_cannot_be_done_is_explained(private, stacked):
    assert "No hand is being played" in await private.ask("hit")
    await stacked(private, "T 9 2 8", starting_funds=5000)
    for typed, told in {
        "/bet": "as in /bet 20",
        "/bet <b>": "'<b>' is no amount",
        "/bet 0": "takes bets of $1 to $100",
        "/bet 2.50": "whole dollars",
        "/reshuffle": "You have no seat",
        "/bet 60": "You have only $50",
        "/join nowhere": "no table 'nowhere'",
        "/join two words": "is no table name",
        "/join ws://127.0.0.1:1": "names no table",
        "/join": "This chat's own table is",
        "/top": "No hand has been played",
        "/rules": "Blackjack pays 3:2",
        "what?": "/bet",
    }.items():
        assert told in await private.ask(typed)
    await private.press("New Game")
    await private.shows("in play")
    assert "You cannot split now" in await private.ask("split")
    assert await private.ask("/bet 5") == "Finish this hand first."
    assert "after this round" in await private.ask("/reshuffle")
    assert set(private.api.commands) >= {"play", "bet", "join", "invite", "leave", "funds", "top", "rules", "help"}


async def test_invites_and_start_links_bind_the_chat_and_moving_on_frees_the_seat(bot, private, stacked):
    table = await stacked(private, "T 9 2 8")
    await private.press("New Game")
    await private.shows("in play")
    link = re.search(r"https://t.me/dealer_bot\?start=\S+", await private.ask("/invite"))[0]

    bob = Chat(bot.api, BOB["id"])
    for count, typed in enumerate([f"/start {table.name}", f"/join {link}", f"/join blackjack play {table.invite}"], 1):
        bob.say(typed, BOB)
        await until(lambda count=count: len(bob.tables) == count)
        assert list((await bob.shows("Ann to play")).buttons) == ["🎰 New Game · $1"]
    assert "another address" in await bob.ask(f"/join ws://127.0.0.1:1/t/{table.name}", BOB)

    old, hit = private.tables[-1], private.data("Hit")
    other = await stacked(private, "T 9 2 8")
    await until(lambda: not table.state.seats)
    await private.press("New Game")
    await private.shows("in play")
    assert "out of date" in await bot.api.press(old, ANN, hit).answer()
    assert len(other.state.seats[0].hands[0].cards) == 2


async def test_start_is_welcomed_and_a_wish_to_play_is_dealt(private):
    assert len(await private.ask("/start")) < 300
    private.say("Hey, let’s play Blackjack!")
    await private.shows("Round 1", "Dealer: ")


async def test_a_natural_gets_a_flourish_and_a_result_speaks_to_its_player(private, stacked):
    await stacked(private, "A 9 K 9  T 6 3 T 9")
    private.say("$20")
    await private.shows("🎉 Blackjack! 🎉", "You win $30")
    private.say("half")
    await private.shows("Round 2", "bet $65")
    assert (await private.ask("Hint?")).startswith("Best: ✋ Stand. ")
    assert len(await private.ask("nice one")) < 200
    private.say("stick")
    await private.shows("You win $65")
    assert await private.ask("/stats") == "Standings: place 1 of 1, +$95, funds $195, won 100% of 2 hands."


async def test_a_phone_alone_chooses_rules_and_starts_afresh(private):
    assert "Choose the rules" in await private.ask("/new")
    await private.choose("Vegas")
    await private.hears("Late surrender")
    await private.press("New Game")
    await private.shows("bet", "Dealer: ")
    assert "Charlie" in await private.ask("/new 5 card charlie")
    told = await private.ask("/new 2d h17 6:5")
    assert "2 decks" in told and "pays 6:5" in told and "60 s for a move" in told
    await private.shows("place your bets")
    back = re.search(r"/join (\S+)", told)
    private.say(back[0])
    await private.shows("Round 2")
    assert back[1] in await private.ask("/join")


async def test_a_phone_alone_lists_tables_and_adds_bots_that_outlast_a_restart(bot, private, server, client_of):
    assert "no public table" in await private.ask("/tables")
    tom = await client_of(server, "Tom")
    table = await tom.watch(await tom.create("friday", cards="T T T 9 T T T 9"))
    assert "friday · classic, $1 to $100 · 0 of 7 seats" in await private.ask("/tables")
    await private.choose("friday")
    assert "no number of bots" in await private.ask("/bots lots")
    assert await private.ask("/bots 2") == "2 bots will play beside you."
    await bot.stop()
    await until(lambda: len(table.state.seats) == 1)
    await bot.start()
    await until(lambda: len(table.state.seats) == 3)
    await private.press("New Game")
    await private.shows("Ann to play")
    await private.press("Stand")
    await private.shows("result", "Bolt (bot) · funds $101")
    assert await private.ask("/bots off") == "The bots have left."
    await until(lambda: [seat.name for seat in table.state.seats] == ["Ann"])
