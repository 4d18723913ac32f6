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
    await private.shows("Too little to bet: Ann")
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
    told = await private.ask("/new 2d h17 6:5 5cc")
    assert "5 cards without a bust win" in told
    assert "2 decks" in told and "pays 6:5" in told and "60 s for a move" in told
    await private.shows("place your bets")
    back = re.search(r"/join (\S+)", told)
    private.say(back[0])
    await private.shows("Round 2")
    assert back[1] in await private.ask("/join")


async def test_a_phone_alone_lists_tables_and_adds_bots_that_outlast_a_restart(
    bot, private, server, client_of, monkeypatch
):
    monkeypatch.setattr("blackjack_server.live.bots.PACE_SECONDS", 0)
    assert "no public table" in await private.ask("/tables")
    tom = await client_of(server, "Tom")
    table = await tom.watch(await tom.create("friday", cards="T T T 9 T T T 9"))
    assert "friday · classic, $1 to $100 · 0 of 7 seats" in await private.ask("/tables")
    await private.choose("friday")
    assert "no number of bots" in await private.ask("/bots lots")
    assert await private.ask("/bots 2") == "2 bots will play beside you."
    await bot.start()
    await until(lambda: len(table.state.seats) == 3)
    await private.press("New Game")
    await private.shows("Ann to play")
    await private.press("Stand")
    await private.shows("result", "Bolt (bot) · funds $101")
    assert await private.ask("/bots off") == "The bots have left."
    await until(lambda: [seat.name for seat in table.state.seats] == ["Ann"])


async def test_a_newcomer_has_each_move_explained_in_the_round_that_first_offers_it(private, stacked):
    await stacked(private, "T 9 9 8  8 9 8 8")
    await private.press("New Game")
    await private.shows("Get closer to 21", "Hit takes another card", "Double doubles")
    await private.press("Stand")
    await private.shows("result")
    await private.press("New Game")
    assert "Hit takes" not in (await private.shows("Round 2", "Split plays your pair")).text


async def test_a_new_name_a_second_username_a_rounds_link_and_stop(api, private, stacked):
    table, anna = await stacked(private, "T 9 9 8  T 9 9 8"), ANN | {"first_name": "Anna"}
    assert await private.ask("/fair@croupier_bot") == "No round has been played here yet."
    await private.press("New Game")
    await private.shows("in play")
    await private.press("Stand", anna)
    await private.shows("result", "Anna · funds $101")
    assert f"/t/{table.name}/r/1\nA shoe can be checked only" in await private.ask("is this rigged?")
    await private.choose("Ask for a fresh shoe")
    await private.hears("The shoe is fresh.")
    assert "out of use" not in await private.ask("/share 1")

    assert "I will send nothing more" in await private.ask("/stop")
    await until(lambda: not any(message.buttons for message in private.tables))
    calls = len(api.calls_to(private.id))
    await table.join()
    await table.bet(100)
    await private.ask("/help")
    assert api.calls_to(private.id)[calls:] == ["sendMessage"]


async def test_a_user_who_is_removed_from_a_private_table_is_told_and_gets_nothing_more(private, server, client_of):
    tom = await client_of(server, "Tom")
    table = await tom.join(await tom.create(private=True))
    await private.join(table.name)
    private.say("/bet 5")
    await until(lambda: len(table.state.seats) == 2)
    await table.host("lock")
    await private.shows("Locked")
    await table.host("kick", player="Ann")
    await private.hears("The host removed you")
    await table.say("a secret")
    for typed in ("/top", "/play", f"/join {table.name}"):
        assert "The host removed you" in await private.ask(typed)
    await until(lambda: not any(message.buttons for message in private.tables))
    assert "secret" not in private.notes
    assert "A new table" in await private.ask("/new vegas")


async def test_a_friend_who_sits_first_is_not_the_host_of_a_users_table(private, server, client_of):
    name = re.search(r"/join (\S+)", await private.ask("/invite"))[1]
    assert (await (await client_of(server, "Tom")).join(name)).state.host_name == "Ann"
