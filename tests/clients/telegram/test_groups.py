import asyncio

from tests.support.bot_api import user
from tests.support.telegram import ANN, BOB, CY, GROUP, Chat
from tests.support.waiting import until


async def test_a_lone_press_seats_at_once_and_bets_when_the_wait_is_over(bot, group, stacked):
    await bot.start(held_bet=0.3)
    table = await stacked(group, "T 9 2 8")
    assert "You are in, with $1" in await group.press("New Game")
    await group.shows("in play")
    times = {}
    async for update in table:
        for event in update.commit.events if hasattr(update, "commit") else ():
            times[type(event).__name__] = update.commit.at
        if "Dealt" in times:
            break
    assert times["BetPlaced"] - times["Joined"] >= 280


async def test_a_second_player_gets_in_before_the_held_bet(bot, group, stacked):
    await bot.start(held_bet=600)
    table = await stacked(group, "T 9 7 K 5 T", bet_seconds=2)
    await group.press("New Game")
    await group.press("$5")
    await group.shows("Ann · funds $100 · bets $5", "The deal waits 600 s")
    assert [seat.bet for seat in table.state.seats] == [0]
    assert await group.press("$10", BOB) == "You bet $10."
    await group.shows("(20) · bet $5", "(14) · bet $10")


async def test_a_terminal_and_a_group_share_a_round_and_a_late_press_joins_the_next(group, stacked):
    tom = await stacked(group, "T 9 7 K 5 T 2  5 6 7 8 5 6 7 9")
    await tom.join()
    await group.press("$10")
    await until(lambda: tom.state.bet_deadline)
    await tom.bet(2000)
    assert list((await group.shows("Tom to play")).buttons) == ["🎰 New Game"]
    assert await group.press("New Game", BOB) == "You join the next round, with $1."
    await tom.move("stand")
    first = await group.shows("Ann to play", "Bob · funds $100 · $1 on next round")
    assert '<a href="tg://user?id=101">Ann</a> to play' in first.html
    assert await group.press("Hit", BOB) == "It is Ann's turn. Wait for yours."
    assert "New Game to join" in await group.press("Hit", CY)
    group.say("hit", BOB)
    await group.press("Hit")
    await group.shows("(16)")
    group.say("s")

    await group.shows("Round 2", "Bob · funds $99 · bets $1", "Waiting up to 15 s for Tom, Ann")
    await until(lambda: not first.buttons)
    assert "Player wins, +$20" in first.text and "Dealer wins, -$10" in first.text
    assert await group.press("New Game") == "You bet $10."
    assert "already bet" in await group.press("New Game")
    assert (await group.ask("/top")).splitlines()[1:] == ["1. Tom: +$20 in 1 round", "2. Ann: -$10 in 1 round"]
    assert len(group.messages) == 3


async def test_a_slow_player_gets_one_message_and_a_time_out_is_told_once(bot, group, stacked, start_server, clock):
    bot.server = await start_server(clock=clock)
    await bot.start(nudge=0.05)
    tom = await stacked(group, "T 9 7 K 5 T", server=bot.server)
    await tom.join()
    await group.press("New Game")
    await tom.bet(100)
    await tom.move("stand")
    await until(lambda: "Ann, it is your turn" in group.notes)
    assert "tg://user?id=101" in group.messages[-1].html

    await bot.start(nudge=0.05)
    await group.settle()
    clock.advance(31)
    await group.shows("result")
    await until(lambda: "Ann ran out of time" in group.notes)
    await bot.start(nudge=0.05)
    await group.ask("/rules")
    assert (group.notes.count("your turn"), group.notes.count("out of time")) == (1, 1)


async def test_a_chat_where_nobody_plays_gets_no_new_messages_and_can_still_join(bot, group, stacked):
    await bot.start(onlooker_gap=600)
    tom = await stacked(group, "T 9 9 T " * 5)
    await tom.join()
    await group.shows("Tom")
    for _ in range(4):
        await tom.bet(100)
        await tom.move("stand")
    await group.ask("/rules")
    assert bot.api.calls_to(GROUP) == ["sendPhoto", "editMessageMedia", "sendMessage"]
    assert await group.press("New Game") == "You bet $1."
    await group.shows("Round 5", "Ann · funds $99")


async def test_each_topic_has_its_own_table_and_a_thread_of_replies_is_no_topic(bot):
    general, poker, chess = (Chat(bot.api, -(10**12) - 7, topic) for topic in (None, 5, 9))
    invites = [await chat.ask("/invite") for chat in (general, poker, chess)]
    assert len(set(invites)) == 3
    assert await general.ask("/invite", message_thread_id=77) == invites[0]
    await poker.press("New Game")
    await poker.shows("Ann")
    assert "Ann" not in chess.tables[-1].text


async def test_an_anonymous_admin_is_seated_only_by_a_press_and_chatter_is_ignored(group):
    anonymous = user(1087968824, "Group", is_bot=True)
    for chatter in ("/play@other_bot", "/weather", "hit", "s", "what a deal"):
        group.say(chatter, BOB)
    assert "cannot tell who" in await group.ask("/bet 5", anonymous, sender_chat={"id": GROUP, "type": "group"})
    group.say("/play", anonymous, sender_chat={"id": GROUP, "type": "group"})
    await group.shows("Round 1")
    assert len(group.messages) == 2
    await group.press("New Game", ANN)
    assert "Group" not in (await group.shows("Ann")).text


async def test_names_that_are_long_invisible_equal_or_markup_stay_text(bot, group, stacked):
    await bot.start(held_bet=600)
    await stacked(group, "2")
    names = ["<b>&", "\u3164\u200b", "Ann", "ann", "😀" * 64, "\u202eevil\n\ud83d", "שרה"]
    for number, name in enumerate(names, 1):
        await bot.api.press(group.tables[-1], user(number, name), group.data("New Game")).answer()
    shown = [
        "1. <b>& ·",
        "2. Player ·",
        "Ann (seat 3)",
        "ann (seat 4)",
        "😀" * 31 + "… ·",
        "6. evil ·",
        "\u200eשרה\u200e",
    ]
    await group.shows(*shown)
    assert "Every seat is taken" in await group.press("New Game", CY)
    assert (await group.ask("/funds", user(1, "<b>&"))).startswith("<b>&: You have $100")


async def test_a_flood_of_commands_stays_within_the_limits(group):
    for number in range(25):
        assert "is no amount" in await group.ask(f"/bet x{number}")
    for number in range(60):
        group.say(f"/bet y{number}")
        await asyncio.sleep(0)
    await until(lambda: "'y5'" in group.notes)
    assert len(group.messages) < 50
