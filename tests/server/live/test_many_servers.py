import asyncio
import gc
import weakref

import pytest

from blackjack_server.game import Game
from blackjack_server.store import open_store
from tests.support.waiting import until


@pytest.fixture(params=["embedded", "redis", "cluster"])
def store(request, home):
    return home if request.param == "embedded" else request.getfixturevalue(request.param).url


@pytest.fixture
async def pair(store, start_server, wire_to, clock):
    """Ann and Bob at one table, each on a server of their own. The clock stands still, so no head check helps."""
    ann, bob = [await wire_to(await start_server(store, clock), name) for name in ("Ann", "Bob")]
    await ann.do("create", cards=["TS", "9S", "7S", "KS", "8S", "TH"])
    await ann.do("join")
    await bob.do("join")
    return ann, bob


async def test_players_on_two_servers_share_commits_and_chat(pair):
    ann, bob = pair
    await asyncio.gather(ann.do("bet", amount=1000), bob.do("bet", amount=1000))
    await ann.do("stand", turn=1)
    await bob.do("stand", turn=2)
    assert [seat["net"] for seat in (await ann.next("Settled"))["seats"]] == [1000, 0]
    await bob.do("say", text="gg")
    assert (await ann.next("said"))["text"] == "gg"
    heard = [[message for message in wire.received if message["type"] == "commit"] for wire in pair]
    assert heard[0][1:] == heard[1] == (await ann.do("history", after=3))["commits"]
    assert (await bob.ask("tables"))["tables"][0]["seated"] == 2


async def test_one_request_sent_to_two_servers_at_once_makes_one_commit(pair, store, start_server, wire_to):
    ann, _ = pair
    twin = await wire_to(await start_server(store), token=ann.welcome["token"])
    await twin.do("history")
    first, second = await asyncio.gather(*(wire.do("bet", id="same", amount=1000) for wire in (ann, twin)))
    assert first == second
    assert (await ann.do("watch"))["seq"] == 4


async def test_a_deadline_is_fired_once(pair, clock):
    ann, bob = pair
    await ann.do("bet", amount=1000)
    await bob.next("BetPlaced")
    clock.advance(15)
    assert await ann.next("SatOut") == await bob.next("SatOut") == {"type": "SatOut", "seat": 2}
    assert (await ann.do("watch"))["seq"] == 5


async def test_watchers_of_a_deleted_table_are_told(pair, store):
    opened = await open_store(store)
    await opened.commits.delete("t")
    await opened.close()
    for wire in pair:
        assert await wire.next("closed") == {"type": "closed", "table": "t"}
        assert await wire.refusal("watch") == "no_such_table"


async def test_an_idle_table_leaves_memory_and_comes_back(store, start_server, wire_to, clock):
    server = await start_server(store, clock)
    ann = await wire_to(server)
    await ann.do("create")
    before = await ann.do("join")
    await ann.refusal("watch", "missing")
    await until(lambda: list(server.tables.live) == ["t"])
    await ann.do("unwatch")
    clock.advance(61)
    await until(lambda: not server.tables.live)
    assert (await ann.do("watch"))["state"] == before["state"]


async def test_an_unloaded_table_is_freed_without_the_cycle_collector(start_server, wire_to, clock, stack):
    gc.disable()
    stack.callback(gc.enable)
    server = await start_server(clock=clock)
    ann = await wire_to(server)
    for request in ("create", "join", "history", "unwatch"):
        await ann.do(request)
    assert await ann.refusal("hit") == await ann.refusal("advise") == "wrong_phase"
    table, shoe = weakref.ref(server.tables["t"]), server.tables["t"].game.shoe
    clock.advance(61)
    await until(lambda: table() is None)
    assert not [holder for holder in gc.get_referrers(shoe) if isinstance(holder, Game)]
