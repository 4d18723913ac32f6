"""The host's powers in a group, its admins, and the operator's."""

import itertools
import json
import re
from pathlib import Path

import pytest

from blackjack_clients.telegram.store import Store
from blackjack_protocol.game.hosting import is_admin, is_kicked
from tests.support.balancer import Balancer
from tests.support.bot_api import user
from tests.support.telegram import ANN, BOB, CY, GROUP, Bot, Chat
from tests.support.waiting import until


@pytest.fixture
async def own(bot, group, server, client_of):
    """The group's own table as a terminal sees it. Ann is seated and the host, and Cy is an admin with no seat."""
    await bot.start(held_bet=600)
    bot.api.statuses[GROUP, CY["id"]] = "administrator"
    group.say("/play")
    await group.shows("Round 1")
    await group.press("New Game")
    await group.shows("Ann")
    name = re.search(r"/join (\S+)", await group.ask("/invite"))[1]
    return await (await client_of(server, "Tom")).watch(name)


async def test_the_host_and_the_admins_give_orders_and_nobody_else(group, own):
    assert await group.ask("/pause", BOB) == "Bob: Only the host, Ann, can do that."
    assert await group.ask("/pause", CY) == "👑 Cy pauses the game: no clock runs."
    assert "▶️ Resume" in (await group.shows("Paused")).buttons
    await group.press("Resume")
    await group.hears("👑 Ann resumes the game.")
    anonymous = {"sender": user(1087968824, "Group", is_bot=True), "sender_chat": {"id": GROUP, "type": "group"}}
    assert await group.ask("/stakes $5-$50", **anonymous) == "👑 An admin changes the rules: bets are $5 to $50."
    assert "Nobody at this table is 'Zed'" in await group.ask("/kick Zed", CY)
    assert "from 0 to 100" in await group.ask("/finish 500", CY)
    await until(lambda: own.state.host_name == "Ann")


async def test_every_button_of_the_hosts_menu_does_what_it_says(group, own):
    await own.join()
    for control, option, done in [
        ("Stakes", "$5 to $100", "bets are $5 to $100"),
        ("Clocks", "10 s to bet", "15 s for a move"),
        ("Turn advice off", None, "advice is off"),
        ("Kick", "Tom", "Ann removes Tom"),
        ("Pardon", "Tom", "Ann lets Tom back"),
        ("Unlock", None, "unlocks the table"),
        ("Finish the night", "Last 3 rounds", "calls the last 3 rounds"),
        ("Finish the night", "Play on after all", "calls off the finish"),
    ]:
        assert "Ann is the host" in await group.ask("/host")
        known = len(group.messages)
        assert await group.choose(control) == ""
        if option:
            await until(lambda known=known: any(not new.photo for new in group.messages[known:]))
            assert re.match("Only the host|The host has locked", await group.choose(option, BOB))
            await group.choose(option)
        await group.hears(done)
    await until(lambda: not (own.state.locked or own.state.last_round))


async def test_an_admin_can_kick_the_host_and_has_no_power_at_another_table(group, own, stacked):
    await group.ask("/lock")
    group.say("/kick ann", CY)
    await group.hears("removes Ann")
    assert "The host removed you" in await group.press("New Game")
    assert "unlocks" in await group.ask("/unlock", CY)
    assert "The host removed you" in await group.ask("/new vegas")
    await group.ask("/pardon Ann", CY)
    other = await stacked(group, "2")
    await other.join()
    assert await group.ask("/pause", CY) == "Cy: Only the host, Tom, can do that."


async def test_a_user_whose_connection_lags_is_answered_from_what_the_chat_was_told(bot, group, server):
    async with Balancer([server.port]) as bot.server:
        await bot.start(held_bet=600)
        bot.api.statuses[GROUP, CY["id"]] = "administrator"
        group.say("/play")
        await group.shows("Round 1")
        await group.press("New Game")
        await group.shows("Ann")
        bot.server.slow_the_newest(0.3)
        group.say("/kick ann", CY)
        await group.hears("removes Ann")
        assert "The host removed you" in await group.press("New Game")
        await bot.stop()


async def test_a_guest_who_sits_first_does_not_take_the_table_from_the_admins(api, group, server, client_of):
    api.statuses[GROUP, CY["id"]] = "creator"
    name = re.search(r"/join (\S+)", await group.ask("/invite"))[1]
    await (await client_of(server, "Tom")).join(name)
    group.say("/kick Tom", CY)
    await group.hears("locks")
    assert "👑 Cy removes Tom from the table." in group.notes and "takes over" not in group.notes


async def test_a_night_ends_with_its_winner_and_a_chart(group, stacked):
    await stacked(group, "A 9 K 9")
    await group.press("$10")
    await group.shows("blackjack")
    group.say("/finish now")
    (closing,) = await until(lambda: [message for message in group.messages if "🏆" in message.text])
    assert closing.photo
    assert closing.text.startswith("🏆 Ann wins the night, up $15")
    assert "Best hand: Ann won $15 in round 1" in closing.text


async def test_nobody_moves_the_chat_from_under_a_hand(api, group, stacked, server, client_of):
    api.statuses[GROUP, CY["id"]] = "administrator"
    await (await client_of(server, "Tim")).create("main")
    table = await stacked(group, "T 9 2 8")
    await group.press("New Game")
    await group.shows("in play")
    assert "Only the table's host or an admin" in await group.ask("/join main", BOB)
    assert "Only the table's host or an admin" in await group.ask("/new vegas", BOB)
    assert "when the round is over" in await group.ask("/join main", CY)
    assert table.state.turn
    await group.press("Stand")
    await group.shows("result")
    assert f"To go back: /join {table.name}" in await group.ask("/join main", CY)


async def test_someone_who_is_removed_from_the_group_plays_no_more_until_they_are_back(bot, api, group, own):
    ann = own.state.host
    api.statuses[GROUP, ANN["id"]] = "kicked"
    group.say(None, CY, left_chat_member=ANN)
    await until(lambda: is_kicked(own.state, ann) and not own.state.seats)
    await bot.start()
    assert "no longer in this group" in await group.press("New Game")
    private = Chat(api)
    assert "The host removed you" in await private.ask(f"/join {own.name}")

    del api.statuses[GROUP, ANN["id"]]
    assert await group.press("New Game") == "You bet $1."


async def test_a_bot_for_listed_chats_tells_any_other_once_and_stores_nothing_of_it(bot, api, private, group):
    await bot.start(allowed=[GROUP])
    assert (
        await private.ask("/start")
        == "This bot is private. Whoever runs it can let this chat in, with --allow-chat 101."
    )
    private.say("/play")
    assert "This bot is private" in await api.press(private.messages[0], ANN, "/play").answer()
    await group.ask("/invite")
    api.say(GROUP, ANN, migrate_to_chat_id=-(10**12) - 1)
    assert "Blackjack" in await Chat(api, -(10**12) - 1).ask("/help")
    assert len(private.messages) == 1
    assert bot.bridge.services.store.bindings(ANN["id"]) == []


async def test_a_bridge_with_a_password_serves_no_chat_unasked(bot, private, group, start_server, monkeypatch, caplog):
    await bot.stop()
    monkeypatch.setenv("BLACKJACK_PASSWORD", "sesame")
    bot.server = await start_server(password="sesame")
    await bot.start()
    assert "--allow-chat 101" in await private.ask("/start") and "serves none" in caplog.text
    caplog.clear()
    await bot.start(allowed=[GROUP])
    assert "Blackjack" in await group.ask("/help") and "--allow-chat 101" in await private.ask("/help")
    await bot.start(allowed=None)
    assert "Blackjack" in await private.ask("/help") and "serves none" not in caplog.text


async def test_a_group_that_is_off_the_list_gets_no_table_by_becoming_a_supergroup(bot, api, private, group, own):
    await bot.start(allowed=[ANN["id"]])
    grown = Chat(api, -(10**12) - 1)
    api.say(GROUP, ANN, migrate_to_chat_id=grown.id)
    assert "This bot is private" in await grown.ask("/play")
    private.say("/start")
    await private.shows()
    assert grown.tables == []


async def test_the_operator_erases_one_user_and_is_told_what_stays(blackjack, bot, api, group, own):
    zed = user(987654321, "Zedekiah")
    private = Chat(api, zed["id"])
    private.say("/start", zed)
    await private.shows("Zedekiah")
    await group.press("New Game", zed)
    await bot.stop()
    told = await blackjack.run("telegram", "--forget", zed["id"])
    assert f"blackjack forget {own.state.seats[1].player}" in told
    kept = b"".join(path.read_bytes() for path in bot.folder.iterdir())
    assert b"Zedekiah" not in kept and b"987654321" not in kept
    store = Store(bot.folder)
    assert list(store.bindings(GROUP)[0].members) == [ANN["id"]]
    store.close()


async def test_a_user_has_themselves_forgotten(bot, api, group, own):
    zed = user(987654321, "Zedekiah")
    private = Chat(api, zed["id"])
    private.say("/start", zed)
    await private.shows("Zedekiah")
    await group.press("New Game", zed)
    await group.ask("/forget", zed)
    await group.choose("Forget me", BOB)
    await until(lambda: "Bob: This frees your seats" in group.notes and len(own.state.seats) == 2)
    assert "cannot be undone" in await private.ask("/forget", zed)
    await private.choose("Forget me", zed)
    await private.hears("You are forgotten")
    await until(lambda: [seat.name for seat in own.state.seats] == ["Ann"])
    await group.settle()
    await bot.stop()
    kept = b"".join(path.read_bytes() for path in bot.folder.iterdir())
    assert b"Zedekiah" not in kept and b"987654321" not in kept


async def test_admins_outrank_the_first_to_press_and_a_kick_follows_the_group(bot, api, group, own):
    cy, bob = (bot.bridge.services.player(one["id"]) for one in (CY, BOB))
    for who in (CY, BOB):
        await group.press("New Game", who)
    await until(lambda: is_admin(own.state, cy))
    assert await group.ask("/kick Cy") == "Ann: This is Cy's table, so they cannot be removed."
    group.say("/kick Bob", CY)
    await group.hears("👑 Cy removes Bob from the table.")
    await group.hears("Also lock the table")
    log = [event async for line in own.client.history(own.name) for event in json.loads(line)["events"]]
    assert [event["by"] for event in log if event["type"] == "Kicked"] == [cy] and not own.state.locked

    assert "A new table" in await group.ask("/new vegas", CY)
    await group.shows("place your bets")
    assert "The host removed you" in await group.press("New Game", BOB)
    await group.join(await own.client.create())
    assert "The host removed you" in await group.press("New Game", BOB)
    assert await group.ask("/pardon bob", CY) == "👑 Cy lets Bob back."
    assert "You are in" in await group.press("New Game", BOB)
    assert is_kicked(own.state, bob)


async def test_a_demoted_admin_loses_their_standing_and_the_crown(api, group, own):
    api.statuses[GROUP, BOB["id"]] = "creator"
    await group.press("New Game", BOB)
    assert "Cy takes over" in await group.ask("/handover Cy", CY)
    api.statuses[GROUP, CY["id"]] = "member"
    change = {"old_chat_member": {"status": "administrator"}, "new_chat_member": {"status": "member", "user": CY}}
    api.deliver(chat_member={"chat": {"id": GROUP}} | change)
    await group.hears("Bob takes over")
    assert await group.ask("/pause", CY) == "Cy: Only the host, Bob, can do that."


async def test_new_stakes_that_wait_for_the_round_are_shown_to_all(group, stacked):
    await stacked(group, "T 9 2 8")
    await group.press("New Game")
    assert "for the next round" in await group.ask("/stakes 5 50")
    await group.shows("After this round: bets are $5 to $50.")
    assert "could be cents or dollars" in await group.ask("/new starting_funds=1000")


async def test_an_admin_has_their_standing_at_a_table_that_an_earlier_release_stored(
    api, home, blackjack, start_server
):
    await blackjack.run("restore", Path(__file__).parents[2] / "data/formats/backup-2-group.jsonl")
    api.update_ids, api.statuses[GROUP, CY["id"]] = itertools.count(2000), "creator"
    bot, group = Bot(api, await start_server(), home / "telegram"), Chat(api, GROUP)
    await bot.start()
    try:
        group.say("/play")
        await group.shows("Host: Ann", "(bot)")
        group.say("/kick Ann", CY)
        await group.hears("👑 Cy removes Ann from the table.")
    finally:
        await bot.stop()
