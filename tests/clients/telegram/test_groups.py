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
    assert list((await group.shows("Tom to play")).buttons) == ["🎰 New Game · Ann $10, others $1", "⏭ Decide ahead"]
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
    assert (await group.ask("/top")).splitlines()[1:] == [
        "1. Tom: +$20, funds $120, won 100% of 1 hand.",
        "2. Ann: -$10, funds $80, won 0% of 1 hand.",
    ]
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
    reminder = group.messages[-1]
    assert "tg://user?id=101" in reminder.html
    assert "You have 9♠ 5♠ (14), and the dealer 7♠ ?" in reminder.text and "🃏 Hit" in reminder.buttons

    await bot.start(nudge=0.05)
    await group.settle()
    clock.advance(31)
    await group.shows("result")
    await until(lambda: "⏰ Ann stands (out of time): " in group.notes)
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
        assert "is no amount" in await group.ask(f"/bet z{number}")
    for number in range(60):
        group.say(f"/bet y{number}")
        await asyncio.sleep(0)
    await until(lambda: "'y5'" in group.notes)
    assert len(group.messages) < 50


async def test_a_reminder_brings_a_table_that_chatter_has_buried(bot, group, stacked):
    await bot.start(nudge=0.2)
    await stacked(group, "2 T 2 7 2 2 2 2 2 2")
    await group.press("New Game")
    await group.hears("your turn")
    reminder = group.messages[-1]
    for _ in range(5):
        group.say("so anyway", BOB)
    await group.choose("Hit")
    await until(lambda: len(group.tables) == 2 and not reminder.buttons)
    assert "🃏 Hit" in (await group.shows("(6)", "Ann to play")).buttons


async def test_someone_who_timed_out_does_not_hold_up_the_next_betting(bot, group, stacked, start_server, clock):
    bot.server = await start_server(clock=clock)
    await bot.start()
    tom = await stacked(group, "T 9 7 K 5 T", server=bot.server)
    await tom.join()
    await group.press("New Game")
    await tom.bet(100)
    await tom.move("stand")
    clock.advance(31)
    await until(lambda: tom.may_bet)
    await tom.bet(100)
    await until(lambda: tom.state.round == 2)
    group.say("/funds")
    await group.hears("Ann: You have $99 waiting at this table.")


async def test_a_result_stays_when_someone_takes_a_leavers_seat(bot, group, stacked):
    await bot.start(onlooker_gap=0)
    tom = await stacked(group, "T 9 T 8")
    await group.press("New Game")
    await group.shows("in play")
    await group.press("Stand")
    await group.ask("/leave")
    result = await group.shows("has left", "Player wins")
    await tom.join()
    await group.settle()
    await group.press("New Game", BOB)
    await group.shows("Round 2", "Tom")
    assert "Ann · funds $101 · has left\n10♠ 10♥ (20) · Player wins" in result.text


async def test_talk_crosses_both_ways_as_text_and_a_flood_is_cut_short(bot, group, stacked, start_server):
    bot.server = await start_server(rate_limit=0)
    await bot.start()
    tom = await stacked(group, "2", server=bot.server)
    group.say("/say good\nluck")
    async for update in tom:
        if hasattr(update, "text"):
            assert (update.name, update.text) == ("Ann", "good luck")
            break
    await tom.say("<b>/leave</b>")
    await group.hears("💬 Tom (watching): <b>/leave</b>")
    assert "<code>&lt;b&gt;/leave" in group.messages[-1].html and "good luck" not in group.notes
    bot.api.hung[GROUP] = asyncio.Event()
    for number in range(30):
        await tom.say(f"line {number}")
    bot.api.hung.pop(GROUP).set()
    await group.hears("line 29")
    assert " more, and then:" in group.notes and "line 15" not in group.notes


async def test_a_number_is_a_bet_only_from_a_player_who_is_asked_for_one(group, stacked):
    table = await stacked(group, "A 9 K 9  T 9 2 8")
    await group.press("New Game")
    await group.shows("blackjack")
    group.say("30", BOB)
    group.say("20")
    await group.shows("bet $20")
    group.say("50")
    group.say("@dealer_bot 5", CY)
    await group.shows("Cy · funds $100 · $5 on next round")
    assert [seat.name for seat in table.state.seats] == ["Ann", "Cy"] and "$50" not in group.tables[-1].text


async def test_a_group_that_adds_the_bot_is_welcomed_and_one_press_shows_the_table(api, group):
    api.set_status(GROUP, ANN, "member")
    await group.hears("play money")
    await group.choose("Show the table", BOB)
    await group.shows("Round 1")


async def test_what_stands_for_a_tag_inside_the_bridge_is_no_tag_from_a_user(group):
    tag = "\ud800i\ud801"
    for command in ("/bet", "/join", "/new", "/new decks=", "/bots", "/kick", "/stakes", "/pause", "/finish", "/set"):
        await group.ask(f"{command} {tag}", user(1, f"Di{tag}"))
        assert "<i>" not in group.messages[-1].html and "fault" not in group.messages[-1].text
