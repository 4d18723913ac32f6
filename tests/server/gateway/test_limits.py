import asyncio
import socket

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from blackjack_server.gateway import Settings, bans, limits
from blackjack_server.metrics import Metrics
from blackjack_server.store.bans import BANS
from tests.support.waiting import until
from tests.support.wire import http


async def codes(wire, count, kind, **fields):
    ids = [await wire.send(kind, **fields) for _ in range(count)]
    replies = {}
    while len(replies) < count:
        message = await wire.receive()
        if "id" in message:
            replies[message["id"]] = message.get("code", "fine")
    return [replies[request_id] for request_id in ids]


async def test_a_password_keeps_a_server_to_its_friends(start_server, wire_to):
    wire = await wire_to(await start_server(password="sésame"), None)
    assert await wire.refusal("hello", protocol=1, name="Ann") == "bad_password"
    assert await wire.refusal("hello", protocol=1, name="Ann", password="no") == "bad_password"
    assert await wire.refusal("watch") == "hello_first"
    await wire.do("hello", protocol=1, name="Ann", password="sésame")


async def test_a_flood_is_refused_and_others_are_not(start_server, wire_to):
    server = await start_server(rate_limit=1)
    answers = await codes(await wire_to(server), 40, "tables")
    assert answers[:3] == ["fine"] * 3
    assert "rate_limited" in answers
    await (await wire_to(server, "Bob")).do("create")


async def test_chat_and_new_tables_have_limits_of_their_own(start_server, wire_to):
    ann = await wire_to(await start_server(rate_limit=1000))
    await ann.do("create")
    chat = await codes(ann, 60, "say", table="t", text="hi")
    assert (chat[:10], "rate_limited" in chat) == (["fine"] * 10, True)
    created = await codes(ann, 110, "create")
    assert (created.count("fine"), set(created)) == (99, {"fine", "limit_reached"})
    assert await ann.refusal("create") == "table_exists"


async def test_a_rate_limit_of_zero_lifts_them_all(server, wire_to):
    ann = await wire_to(server)
    await ann.do("create")
    assert set(await codes(ann, 60, "say", table="t", text="hi") + await codes(ann, 110, "create")) == {"fine"}


async def test_a_connection_watches_only_so_many_tables(start_server, wire_to):
    ann = await wire_to(await start_server(most_watched=1))
    await ann.do("create", "a")
    await ann.do("create", "b")
    await ann.do("watch", "a")
    await ann.do("join", "a")
    assert await ann.refusal("watch", "b") == await ann.refusal("join", "b") == "limit_reached"
    await ann.do("unwatch", "a")
    assert (await ann.do("watch", "b"))["state"]["seats"] == []


async def test_a_full_server_says_so_until_someone_goes(start_server, wire_to):
    server = await start_server(max_connections=1)
    ann = await wire_to(server)
    with pytest.raises(InvalidStatus, match="503"):
        await wire_to(server, "Bob")
    await ann.socket.close()
    await until(lambda: server.sessions == 0)
    await wire_to(server, "Bob")


async def test_a_huge_frame_closes_the_connection(server, wire_to):
    ann = await wire_to(server)
    with pytest.raises(ConnectionClosed, match="1009"):
        await ann.ask("tables", padding=" " * limits.FRAME_BYTES)


async def test_a_connection_that_never_says_hello_is_closed(start_server, wire_to):
    server = await start_server(hello_seconds=0.5)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    with pytest.raises(ConnectionClosed, match="Send hello within"):
        await (await wire_to(server, None)).receive()
    assert await reader.read() == b""
    writer.close()


async def test_a_dead_connection_is_dropped(start_server, wire_to):
    server = await start_server(ping_seconds=0.1)
    (await wire_to(server)).socket.transport.pause_reading()
    await until(lambda: not server.connections)


async def test_a_stalled_reader_is_cut_off_and_the_table_plays_on(server, wire_to):
    stalled = await wire_to(server, "Stalled")
    (connection,) = server.connections
    connection.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    ann = await wire_to(server)
    await ann.do("create")
    await stalled.do("watch")
    stalled.socket.transport.pause_reading()
    for _ in range(100):
        await codes(ann, 100, "say", table="t", text="🃏" * 300)
        if connection not in server.connections:
            break
    assert connection not in server.connections
    await ann.do("join")


async def test_a_history_page_is_capped_in_bytes(server, wire_to, monkeypatch):
    monkeypatch.setattr("blackjack_server.live.history.MOST_BYTES", 1000)
    ann = await wire_to(server)
    await ann.do("create")
    for request in ("join", "leave") * 3:
        await ann.do(request)
    page = await ann.do("history", limit=10**9)
    assert (len(page["commits"]), page["more"]) == (2, True)


async def test_only_pages_from_known_origins_may_connect(start_server):
    server = await start_server(origins=("https://friends.example",))
    for origin in (f"http://127.0.0.1:{server.port}", "https://friends.example"):
        await (await connect(f"{server.url}/t/main", origin=origin, proxy=None)).close()
    with pytest.raises(InvalidStatus, match="403"):
        await connect(server.url, origin="https://stranger.example", proxy=None)


async def test_the_http_routes(server, wire_to):
    ann = await wire_to(server)
    await ann.do("create")
    await ann.refusal("hit")
    assert await http(server, "/healthz") == (200, "ok\n")
    assert await http(server, "/healthz", "HEAD") == (200, "")
    assert (await http(server, "/healthz", "POST"))[0] == 405
    assert (await http(server, "/nope"))[0] == 404
    await until(lambda: "blackjack_tables 1.0" in server.metrics.exposition())
    metrics = (await http(server, "/metrics"))[1].splitlines()
    for line in (
        "blackjack_connections 1.0",
        "blackjack_commits_total 1.0",
        "blackjack_conflicts_total 0.0",
        'blackjack_refusals_total{code="not_seated"} 1.0',
        "blackjack_request_seconds_count 2.0",
    ):
        assert line in metrics


def test_one_address_cannot_take_the_last_connections():
    quotas, settings = limits.Quotas(Metrics()), Settings(store="", max_connections=1000)
    quotas.add_sessions("greedy", 899)
    assert quotas.has_room("greedy", settings)
    quotas.add_sessions("greedy", 1)
    assert (quotas.has_room("greedy", settings), quotas.has_room("other", settings)) == (False, True)


@pytest.mark.parametrize("by_address", [False, True])
async def test_a_ban_ends_a_connection_and_holds_on_a_new_server(start_server, wire_to, monkeypatch, by_address):
    monkeypatch.setattr(bans, "REFRESH_SECONDS", 0.01)
    server = await start_server(hello_seconds=0.5)
    eve = await wire_to(server, "Eve")
    await server.store.lists.put(BANS, "127.0.0.0/8" if by_address else eve.welcome["player"], "2026-01-01")
    with pytest.raises(ConnectionClosed, match=r"1008.*banned"):
        await eve.receive()
    other = await start_server()
    assert (await wire_to(other, "Eve", token=eve.welcome["token"])).welcome["code"] == "not_allowed"
    assert (await wire_to(other)).welcome["type"] == ("error" if by_address else "welcome")


async def test_a_player_can_ask_to_be_forgotten(server, wire_to, monkeypatch):
    asked = []

    async def put(*entry):
        asked.append(entry[1])

    monkeypatch.setattr(server.store.lists, "put", put)
    ann = await wire_to(server)
    assert ((await ann.ask("forget"))["type"], asked) == ("ok", [ann.welcome["player"]])
