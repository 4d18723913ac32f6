import asyncio
import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

from blackjack_clients.telegram.botapi.client import BotApi
from blackjack_clients.telegram.store import Store
from blackjack_protocol import BlackjackError
from blackjack_protocol.events import Side
from blackjack_server.store import open_store
from tests.support.bot_api import TOKEN, ApiError
from tests.support.telegram import ANN, BOB, GROUP, Chat
from tests.support.waiting import until

SUPERGROUP = -1_000_000_000_500
LOW_CARDS = "2 T 2 7 2 2 2 2 2"


@pytest.fixture
def dealt(stacked):
    async def deal(chat):
        table = await stacked(chat, LOW_CARDS)
        await chat.press("$10")
        await chat.shows("(4)")
        await chat.settle()
        return table

    return deal


async def test_a_hung_chat_delays_no_other_and_its_edits_merge(bot, api, private, dealt):
    await dealt(private)
    message, tag = private.tables[-1], private.data("Hit").rpartition(":")[2]
    edits, api.hung[ANN["id"]] = message.edits, asyncio.Event()
    calls = len(api.calls_to(ANN["id"]))
    for turn in (1, 2, 3):
        await api.press(message, ANN, f"hit:{turn}:{tag}").answer()
        await until(lambda: api.calls_to(ANN["id"])[calls:])
    assert "Blackjack" in await Chat(api, BOB["id"]).ask("/help", BOB)
    api.hung.pop(ANN["id"]).set()
    assert (await private.shows("(10) · bet")).edits == edits + 1


async def test_a_call_that_never_ends_is_given_up_and_made_again(bot, api, private):
    await bot.start(call=0.3)
    api.hung[ANN["id"]] = asyncio.Event()
    private.say("/help")
    await until(lambda: api.calls_to(ANN["id"]))
    del api.hung[ANN["id"]]
    await until(lambda: "Blackjack" in private.notes)


async def test_a_429_is_waited_out_by_its_chat_alone(api, private, group):
    api.failures[GROUP].append(ApiError(429, "Too Many Requests: retry after 600", retry_after=600))
    api.failures[ANN["id"]] += [ApiError(429, "Too Many Requests", retry_after=0.1), ApiError(502, "Bad Gateway")]
    group.say("/play")
    await until(lambda: api.calls_to(GROUP))
    private.say("/play")
    await private.shows("Round 1")
    assert api.calls_to(GROUP) == ["sendPhoto"] and len(private.messages) == 1


async def test_a_restart_with_a_new_bot_token_keeps_the_hand_and_catches_up(bot, api, group, dealt):
    tom = await dealt(group)
    await group.press("New Game", BOB)
    await bot.stop()
    await tom.join()
    api.token = "4242:another-secret"
    await bot.start()
    await group.shows("Tom", "Ann to play")
    await group.press("Stand")
    await group.shows("Round 2", "Ann · funds $90", "Bob · funds $99 · bets $1")
    assert len(group.tables) == 2


async def test_a_bridge_that_starts_before_its_server_says_so_and_then_plays_on(bot, private, dealt, start_server):
    await dealt(private)
    await bot.server.close()
    await bot.start()
    assert "cannot be reached" in await private.press("Hit")
    await start_server(port=bot.server.port)
    assert (await private.press("Hit")).endswith("(6).")


async def test_a_press_made_during_a_restart_of_the_server_counts_once(bot, private, stacked, start_server):
    await bot.start(answer=0.05)
    await stacked(private, LOW_CARDS)
    await private.press("New Game")
    await private.shows("(4)")
    await bot.server.close()
    assert [await private.press("Hit") for _ in range(2)] == ["One moment: waiting for the table's server."] * 2
    await start_server(port=bot.server.port)
    await until(lambda: "That turn is over" in private.notes)
    await private.shows("2♠ 2♥ 2♦ (6)")


@pytest.mark.parametrize("told", [True, False], ids=["by an update", "by a 403"])
@pytest.mark.parametrize("chat_id", [ANN["id"], GROUP], ids=["blocked", "kicked"])
async def test_a_chat_that_shuts_the_bot_out_is_left_alone_until_it_speaks(bot, api, dealt, chat_id, told):
    tom = await dealt(chat := Chat(api, chat_id))
    calls = len(api.calls_to(chat_id))
    if told:
        api.set_status(chat_id, ANN, "kicked")
    else:
        api.blocked.add(chat_id)
        await tom.join()
    await until(lambda: bot.server.sessions == 1)
    await tom.join()
    await bot.start()
    await Chat(api, BOB["id"]).ask("/help", BOB)
    assert len(api.calls_to(chat_id)) == calls + (not told)

    api.set_status(chat_id, ANN, "member")
    chat.say("/start")
    await chat.shows("Tom", "Ann · funds $90", "(4)")


@pytest.mark.parametrize("told", [True, False], ids=["by service messages", "by a 400"])
async def test_a_group_that_becomes_a_supergroup_keeps_its_hand(bot, api, group, dealt, told):
    tom = await dealt(group)
    api.migrated[GROUP] = SUPERGROUP
    if told:
        api.say(SUPERGROUP, ANN, migrate_from_chat_id=GROUP)
        api.say(GROUP, ANN, migrate_to_chat_id=SUPERGROUP)
    else:
        await tom.join()
    await (supergroup := Chat(api, SUPERGROUP)).shows("Ann to play")
    await supergroup.settle()
    await bot.start()
    assert (await supergroup.press("Hit")).endswith("(6).")
    assert len(supergroup.tables) == 1


async def test_a_deleted_table_message_is_sent_afresh_in_its_topic(bot, api, dealt):
    await dealt(topic := Chat(api, SUPERGROUP, 5))
    deleted = api.messages[SUPERGROUP].pop(topic.tables[-1].id)
    await api.press(deleted, ANN, "hit").answer()
    assert "🃏 Hit" in (await topic.shows("(6)")).buttons


async def test_a_group_that_forbids_photos_is_told_so(api, group):
    api.no_photos.add(GROUP)
    assert "may not send photos" in await group.ask("/play")


async def test_a_deleted_table_is_replaced(private, dealt, home):
    table = await dealt(private)
    log = await open_store(home)
    await log.commits.delete(table.name, table.seq)
    await log.close()
    await until(lambda: "has been deleted" in private.notes)
    private.say("/play")
    await private.shows("place your bets", "Ann · funds $100")


async def test_idle_connections_are_closed_and_nothing_is_lost(bot, private, dealt):
    await dealt(private)
    await bot.start(sweep=0.02, idle_player=0)
    await private.press("Hit")
    await private.shows("(6)")
    await until(lambda: bot.server.sessions == 2)
    await bot.start(sweep=0.02, idle_chat=0.3)
    assert (await private.press("Hit")).endswith("(8).")
    await until(lambda: bot.server.sessions == 1)


async def test_a_second_poller_is_reported_and_outlasted(api, private, caplog):
    await private.ask("/help")
    rival = BotApi(api.url, TOKEN, 5)
    while "Another program is polling" not in caplog.text:
        await asyncio.gather(rival.updates(None, 0), asyncio.sleep(0.01), return_exceptions=True)
    await rival.close()
    assert "Blackjack" in await private.ask("/help")


async def test_a_revoked_token_or_a_wrong_password_ends_the_bridge(bot, api, private, start_server):
    await private.ask("/help")
    api.token = "4242:another-secret"
    private.say("hello")
    with pytest.raises(BlackjackError, match="refused the bot's token"):
        await bot.task
    bot.task, bot.server = None, await start_server(password="sesame")
    await bot.start()
    with pytest.raises(BlackjackError, match="BLACKJACK_PASSWORD"):
        await bot.task
    bot.task = None


async def test_state_that_is_in_use_newer_damaged_or_without_its_secret_is_refused(bot):
    with pytest.raises(BlackjackError, match="Another bridge is running"):
        Store(bot.folder)
    await bot.stop()
    database = sqlite3.connect(bot.folder / "chats.db")
    database.execute("PRAGMA user_version = 2")
    database.close()
    with pytest.raises(BlackjackError, match="newer release"):
        Store(bot.folder)
    (bot.folder / "chats.db").write_text("no database" * 100)
    with pytest.raises(BlackjackError, match="Restore it"):
        Store(bot.folder)
    (bot.folder / "secret").unlink()
    with pytest.raises(BlackjackError, match="secret is missing"):
        Store(bot.folder)


async def test_state_of_format_1_opens_whole(bot):
    await bot.stop()
    shutil.copytree(Path(__file__).parents[2] / "data/formats/telegram-1", bot.folder, dirs_exist_ok=True)
    await bot.start()
    services = bot.bridge.services
    (binding,) = services.store.bindings(SUPERGROUP)
    assert (binding.topic, binding.table, binding.own) == (5, "friday", "calm-otter-abcdefghijklmn")
    assert (binding.shown.message, binding.shown.turn, binding.outdated, binding.nudged_turn) == (12, 7, [9], 6)
    ann = binding.members[ANN["id"]]
    assert (ann.player, ann.amount, ann.round) == (services.player(ANN["id"]), 1000, 3)


async def test_state_with_languages_kicks_and_side_bets_opens_whole(home):
    shutil.copytree(Path(__file__).parents[2] / "data/formats/telegram-1-grown", home / "telegram")
    with contextlib.closing(Store(home / "telegram")) as store:
        (binding,) = store.bindings(GROUP)
    assert (binding.lang, binding.lang_chosen, binding.reader, binding.kicked[0].name) == ("ru", True, 101, "Pest")
    assert (binding.members[101].stake, binding.taught) == ((1000, 2, Side(100)), {101: {"hit": 1, "split": 0}})


async def test_a_429_on_the_menu_holds_up_nothing(bot, api, private):
    await private.ask("/help")
    api.failures["setMyCommands"].append(ApiError(429, "Too Many Requests: retry after 480", retry_after=480))
    await bot.start()
    await until(lambda: not api.failures["setMyCommands"])
    assert "Blackjack" in await private.ask("/help")


async def test_a_webhook_is_deleted_only_at_start_and_only_if_asked(bot, api, private, caplog):
    await bot.stop()
    api.webhook = True
    api.failures["setMyCommands"].append(ApiError(502, "Bad Gateway"))
    await bot.start()
    with pytest.raises(BlackjackError, match="add --delete-webhook"):
        await bot.task
    assert api.webhook and api.failures.pop("setMyCommands"), "the other program's menu is untouched too"
    bot.task = None
    await bot.start(delete_webhook=True)
    assert "Blackjack" in await private.ask("/help")
    api.webhook = True
    private.say("/help")
    await until(lambda: "restart with --delete-webhook" in caplog.text)
    assert api.webhook


async def test_the_table_goes_ahead_of_tidying(bot, api, private, stacked):
    await bot.start(lull=600)
    await stacked(private, "A 9 K 9  2 T 2 7 2")
    await private.press("New Game")
    first = await private.shows("blackjack")
    await private.press("New Game")
    await private.shows("(4)")
    await private.press("Hit")
    await private.shows("(6)")
    assert "editMessageReplyMarkup" not in api.calls_to(ANN["id"])
    await bot.start()
    await until(lambda: not first.buttons)
