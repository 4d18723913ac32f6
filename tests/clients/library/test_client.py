import asyncio
import json
import re
import sys
from pathlib import Path

import msgspec
import pytest
from websockets.asyncio.server import serve

from blackjack_clients import Chat, Committed, LinkChanged, Resynced, Unreachable, connect
from blackjack_clients.library import link
from blackjack_protocol import Refusal, State
from tests.support.balancer import Balancer
from tests.support.redis import free_port
from tests.support.waiting import until

CARDS = "2 T 3 7 4 5 6"


@pytest.fixture
async def balancer(server, stack):
    return await stack.enter_async_context(Balancer([server.port]))


async def dealt(client):
    table = await client.join(await client.create("t", cards=CARDS))
    await table.bet(1000)
    return table


async def updates_until(table, last):
    seen = []
    while not seen or not last(seen[-1]):
        seen.append(await anext(table))
    return seen


async def test_the_state_includes_a_change_when_its_call_returns(server, client_of):
    table = await dealt(await client_of(server))
    assert (table.turn.moves, table.may_bet) == (("hit", "stand", "double"), False)
    assert await table.move("hit") == table.seq == 4
    assert table.hand.cards == ("2S", "3S", "4S")
    with pytest.raises(Refusal, match="That turn is over"):
        await table.move("hit", turn=1)
    await table.say("hi")
    kinds = [type(update) for update in await updates_until(table, lambda update: isinstance(update, Chat))]
    assert kinds == [Resynced, Committed, Committed, Chat]


async def test_a_token_is_kept_for_each_server_and_name(start_server, client_of):
    one, two = await start_server(), await start_server()
    players = [(await client_of(*where)).player for where in ((one, "Ann"), (one, "Ann"), (one, "Bob"), (two, "Ann"))]
    assert players[0] == players[1]
    assert len(set(players)) == 3


async def test_a_hit_whose_reply_was_lost_draws_one_card(server, balancer, client_of):
    table = await dealt(await client_of(balancer))
    balancer.mute()
    hit = asyncio.create_task(table.move("hit"))
    await until(lambda: server.tables["t"].game.seq == 4)
    balancer.cut()
    assert await hit == 4
    assert table.hand.cards == ("2S", "3S", "4S")


async def test_a_silent_connection_is_noticed_and_what_was_missed_is_told(server, balancer, client_of, monkeypatch):
    playing = await dealt(await client_of(server))
    monkeypatch.setattr(link, "PING_SECONDS", 0.5)
    watching = await (await client_of(balancer, "Bob")).watch("t")
    balancer.mute()
    await playing.move("hit")
    await playing.move("stand")
    updates = await updates_until(watching, lambda update: isinstance(update, Committed) and update.commit.seq == 5)
    assert updates[1:3] == [LinkChanged(False), LinkChanged(True)]
    assert [update.commit.seq for update in updates if isinstance(update, Committed)] == [4, 5]
    assert watching.state == playing.state


async def test_a_move_waits_out_an_outage_of_the_store(own_redis, start_server, client_of):
    table = await dealt(await client_of(await start_server(own_redis.url)))
    own_redis.kill()
    hit = asyncio.create_task(table.move("hit"))
    await until(lambda: not table.client.online)
    own_redis.start()
    assert (await hit, table.client.online) == (4, True)


async def test_a_rate_limit_only_slows_the_library_down(start_server, client_of):
    client = await client_of(await start_server(rate_limit=100))
    assert await asyncio.gather(*(client.tables() for _ in range(450))) == [[]] * 450


async def test_history_and_the_list_of_tables_are_paged_through(server, client_of, monkeypatch):
    monkeypatch.setattr("blackjack_server.live.history.MOST_COMMITS", 2)
    monkeypatch.setattr("blackjack_server.live.lobby.MOST_LISTED", 1)
    client = await client_of(server)
    await dealt(client)
    await client.create("u")
    assert [json.loads(commit)["seq"] async for commit in client.history("t")] == [1, 2, 3]
    assert [listing.table for listing in await client.tables()] == ["t", "u"]


async def test_updates_end_when_the_table_is_deleted(redis, start_server, client_of):
    server = await start_server(redis.url)
    table = await dealt(await client_of(server))
    await server.store.commits.delete("t")
    assert len([update async for update in table]) == 2


async def test_a_password_that_changed_ends_the_connection_with_the_reason(start_server, stack, client_of):
    balancer = await stack.enter_async_context(Balancer([(await start_server()).port]))
    table = await dealt(await client_of(balancer))
    balancer.ports = [(await start_server(password="new")).port]
    balancer.cut()
    with pytest.raises(Refusal, match="BLACKJACK_PASSWORD"):
        await updates_until(table, lambda _: False)
    with pytest.raises(Refusal, match="BLACKJACK_PASSWORD"):
        await table.move("hit")


async def test_an_unknown_message_is_skipped_and_an_unknown_event_brings_a_snapshot():
    async def newer_server(socket):
        seq = 0
        async for frame in socket:
            request = json.loads(frame)
            reply = {"id": request["id"], "table": "t", "seq": seq, "commit_id": "c", "commits": [], "more": False}
            kind = {"hello": "welcome", "watch": "snapshot", "history": "history"}[request["type"]]
            welcome = {"protocol": 1, "player": "p", "name": "Ann", "token": "t", "at": 0}
            await socket.send(msgspec.json.encode(reply | welcome | {"type": kind, "state": State(round=seq)}).decode())
            if seq == 1:
                await socket.send('{"type": "fireworks", "table": "t"}')
                commit = {"type": "commit", "seq": 2, "round": 2, "at": 0, "events": [{"type": "Tipped"}]}
                await socket.send(json.dumps(commit | {"table": "t", "commit_id": "d"}))
            seq += 1

    async with (
        serve(newer_server, "127.0.0.1", 0) as newer,
        connect(f"127.0.0.1:{newer.sockets[0].getsockname()[1]}", "Ann") as client,
    ):
        table = await client.watch("t")
        assert [await anext(table), await anext(table)] == [Resynced(State(round=1)), Resynced(State(round=2))]


async def test_a_connection_that_was_never_used_is_closed(server):
    async with connect(server.url, "Ann"):
        assert server.sessions == 1
    await until(lambda: server.sessions == 0, seconds=10)


async def test_an_absent_server_is_reported_at_once():
    with pytest.raises(Unreachable, match="Nothing listens there"):
        async with connect(f"ws://127.0.0.1:{free_port()}", "Ann"):
            pass


async def test_a_proxy_setting_is_not_used_for_loopback(server, client_of, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    assert (await client_of(server)).online


def test_the_backoff_stays_under_two_seconds_for_the_first_minute():
    assert max(link.retry_delay(attempt, 59) for attempt in range(5000)) < 2 < link.retry_delay(50, 61)


async def test_the_documented_bot_plays(server, client_of, blackjack):
    manual = (Path(__file__).parents[3] / "docs" / "library.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    assert len([line for line in code.splitlines() if line]) <= 15
    client = await client_of(server)
    table = await client.watch(await client.create("main", rules={"insurance": True}, cards="5 A 5 9", seed=1))
    await blackjack.start("-c", code.replace("ws://127.0.0.1:8765", server.url), program=sys.executable)
    await until(lambda: table.state.round > 5)
