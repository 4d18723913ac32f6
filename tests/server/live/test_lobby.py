"""Pages of tables: their order, their cost, and tables that no server has seen."""

import msgspec
import pytest

from blackjack_server.live import lobby
from blackjack_server.store import Entry
from tests.support.hands import Felt
from tests.support.waiting import until


async def pages(wire, **fields):
    found, after = [], None
    while True:
        page = await wire.ask("tables", order="players", after=after, **fields)
        found.append([row["table"] for row in page["tables"]])
        if not page.get("more"):
            return found
        after = page["next"]


async def stored(server, names, *, seated=0):
    """Logs that come into the store with no server's knowledge."""
    felt = Felt(seated=seated)
    for name in names:
        commits = [msgspec.json.encode(msgspec.structs.replace(commit, table=name)) for commit in felt.commits]
        entries = map(Entry, range(1, 9), commits, map(msgspec.json.encode, felt.privates))
        assert await server.store.commits.install(name, [list(entries)], None)


async def test_tables_with_players_come_first_and_the_latest_of_them_first(store, start_server, wire_to, clock):
    first, second = await start_server(store, clock), await start_server(store, clock)
    ann, viewer = await wire_to(first), await wire_to(second)
    await ann.do("join", (await ann.ask("create", private=True))["table"])
    for name in "abcde":
        await ann.do("create", name)
    assert await pages(viewer) == [list("abcde")]
    for name in "bed":
        clock.advance(600)
        await ann.do("join", name)
    assert await pages(ann, limit=2) == [list("de"), list("ba"), ["c"]]
    assert [row["table"] for row in (await ann.ask("tables"))["tables"]] == list("abcde")
    await ann.do("leave", "e")
    await first.store.commits.delete("d")
    assert await pages(viewer) == [list("bace")]


async def test_a_page_costs_the_same_however_many_tables_there_are(store, start_server, wire_to, monkeypatch):
    server = await start_server(store)
    await stored(server, (f"empty-{number:03}" for number in range(120)))
    await stored(server, ["with-players"], seated=1)
    viewer, loads, game = await wire_to(server), [], lobby.Lobby._game

    async def surveyed():
        return (await viewer.ask("tables", order="players", limit=1))["tables"][0]["seated"]

    await until(surveyed)
    monkeypatch.setattr(lobby.Lobby, "_game", lambda self, name: (loads.append(name), game(self, name))[1])
    for order in ("players", "name"):
        loads.clear()
        assert len((await viewer.ask("tables", order=order, limit=5))["tables"]) == 5
        assert len(loads) == 6
    assert not server.tables.live


async def test_a_table_that_was_restored_with_players_is_listed_once(store, start_server, wire_to):
    server = await start_server(store)
    viewer = await wire_to(server)
    assert await pages(viewer) == [[]]
    await stored(server, "ac")
    await stored(server, "bd", seated=1)
    assert sorted(name for page in await pages(viewer, limit=1) for name in page) == list("abcd")
    assert await pages(viewer) == [list("bdac")]


async def test_a_long_run_of_occupied_tables_is_passed_over_in_steps(start_server, wire_to, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_LISTED", 2)
    monkeypatch.setattr(lobby, "_MOST_PASSED_OVER", 3)
    server = await start_server()
    await stored(server, "abcdefgh", seated=1)
    await stored(server, "z")
    found = await pages(await wire_to(server))
    assert ([] in found, [name for page in found for name in page]) == (True, list("abcdefghz"))


@pytest.mark.parametrize("key", ["blackjack:tables", "blackjack:tables:places"])
async def test_the_indexes_are_only_caches(key, redis, start_server, wire_to):
    ann = await wire_to(await start_server(redis.url))
    for name in "ab":
        await ann.do("create", name)
    await ann.do("join", "b")
    assert await pages(ann) == [list("ba")]
    redis.client.set(key, "junk")
    assert await pages(ann) == [list("ba")]
