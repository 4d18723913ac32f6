"""Nothing is acknowledged or shown while a failover could take it back."""

import asyncio
import logging
import signal
import socket

import pytest

from blackjack_server.store import Entry, StoreUnavailable, open_store
from blackjack_server.store.interface import StoreAway
from tests.support.logs import append
from tests.support.redis import RedisProcess, free_port
from tests.support.replicated import Cluster, Pair, Sentinels, role
from tests.support.waiting import until
from tests.support.wire import Wire, http

LOG = "blackjack:{t}:log"
GRACE = "blackjack_server.store.redis.replicas.GRACE_SECONDS"


@pytest.fixture(autouse=True)
def quick(monkeypatch, caplog):
    monkeypatch.setattr("blackjack_server.store.redis.replicas._WAIT_MS", 200)
    monkeypatch.setattr(GRACE, 600)
    caplog.set_level(logging.INFO, "blackjack")


async def done(wire, type, **fields):
    async def reply():
        return (answer := await wire.ask(type, table="t", **fields))["type"] != "error" and answer

    return await until(reply)


async def healthy(server, words):
    async def says():
        status, body = await http(server, "/healthz")
        return status == 200 and (words in body if words else body == "ok\n")

    await until(says)


@pytest.mark.parametrize("kind", [Pair, Sentinels, Cluster])
async def test_a_move_waits_for_a_frozen_replica_and_then_goes_on_without_it(
    kind, tmp_path, stack, start_server, wire_to, monkeypatch, caplog
):
    redis = stack.enter_context(kind(tmp_path, patience=60_000))
    servers = [await start_server(redis.url) for _ in range(2)]
    ann, bob = [await wire_to(server, token="a" * 32) for server in servers]
    await done(ann, "create")
    await done(ann, "join")
    await done(bob, "watch")
    primary, replica = redis.roles("t")

    replica.pause()
    assert await ann.refusal("leave", id="again") == "unavailable"
    assert primary.client.xlen(LOG) == 3
    primary.client.client_kill_filter(_type="normal")  # On a new connection, WAIT alone would see nothing to wait for.
    for wire in (ann, bob):
        assert await wire.refusal("leave", id="again") == "unavailable"
        assert await wire.refusal("history") == "unavailable"
        assert all(news["seq"] < 3 for news in wire.news)
    assert await http(servers[0], "/healthz") == (
        503,
        "The server's store takes no moves: a replica does not confirm its writes.\n",
    )

    monkeypatch.setattr(GRACE, 0.3)
    assert (await done(ann, "leave", id="again"))["seq"] == 3
    assert (await bob.next("commit"))["seq"] == 3
    await healthy(servers[0], "0 of its 1 replicas")
    assert sum("Safety is reduced" in message for message in caplog.messages) == 2

    replica.resume()
    await healthy(servers[0], "")
    monkeypatch.setattr(GRACE, 600)
    replica.pause()
    assert await ann.refusal("join") == "unavailable"


@pytest.mark.parametrize("rights", ["+@all", "+@all -@dangerous"])
async def test_every_replica_is_waited_for_even_a_new_one(rights, tmp_path, stack, monkeypatch):
    redis = stack.enter_context(Pair(tmp_path))
    primary, _ = redis.nodes
    primary.client.execute_command("ACL", "SETUSER", "dealer", "on", ">pw", "~blackjack:*", *rights.split())
    store = await open_store(redis.url.replace("//", "//dealer:pw@"))
    stack.push_async_callback(store.close)
    late = stack.enter_context(RedisProcess(tmp_path / "late", replicaof=f"127.0.0.1 {primary.port}"))
    await until(lambda: store.health.topology.primary_of(LOG).replicas.wanted == 2)
    late.pause()
    with pytest.raises(StoreUnavailable, match="does not confirm"):
        await append(store, "t", Entry(1, b"{}", b"{}"), "")
    monkeypatch.setattr(GRACE, 0)
    await until(lambda: "1 of its 2" in store.health.caveat())
    primary.client.config_set("maxmemory", 1)
    assert (await store.commits.last("t")).seq == 1
    late.resume()
    await until(lambda: not store.health.caveat())


async def test_a_redis_that_refuses_wait_is_played_on_and_says_so(tmp_path, stack, monkeypatch):
    redis = stack.enter_context(Pair(tmp_path))
    redis.nodes[0].client.execute_command("ACL", "SETUSER", "default", "-wait")
    monkeypatch.setattr(GRACE, 0.5)
    store = await open_store(redis.url)
    stack.push_async_callback(store.close)
    await until(lambda: "Let its user run WAIT" in store.health.caveat())
    await store.health.probe()


@pytest.mark.parametrize("kind", [Sentinels, Cluster])
async def test_a_primary_that_nobody_vouches_for_never_goes_on_alone(kind, tmp_path, stack, monkeypatch):
    """Its side of a network split, where it lists no replica and so looks like a lone Redis."""
    redis = stack.enter_context(kind(tmp_path, patience=60_000))
    primary, replica = redis.roles("t")
    beyond = redis.sentinels[1:] if kind is Sentinels else [node for node in redis.nodes if node is not primary]
    store = await open_store(redis.url)
    stack.push_async_callback(store.close)
    for node in beyond:
        node.pause()
    redis.cut_off(primary, replica)
    monkeypatch.setattr(GRACE, 2.2 if kind is Sentinels else 0)
    for _ in range(16 if kind is Sentinels else 6):
        with pytest.raises(StoreUnavailable, match="does not confirm"):
            await append(store, "t", Entry(1, b"{}", b"{}"), "")
    for node in set(beyond) - {replica}:
        node.resume()
    await until(store.health.caveat)
    assert await append(store, "t", Entry(1, b"{}", b"{}"), "")


async def test_a_primary_is_not_trusted_while_sentinels_replace_it(tmp_path, stack, monkeypatch):
    """The leader is held where it has promoted the replica, and every sentinel still names the old primary."""
    redis = stack.enter_context(Sentinels(tmp_path, patience=60_000))
    primary, replica = redis.nodes
    store = await open_store(redis.url)
    stack.push_async_callback(store.close)
    leader = redis.sentinels[0].client
    leader.sentinel_set("cards", "failover-timeout", 60_000)
    replica.client.execute_command("ACL", "SETUSER", "default", "-info")
    leader.execute_command("SENTINEL", "FAILOVER", "cards")
    await until(lambda: not role(primary)["connected_slaves"])
    monkeypatch.setattr(GRACE, 0)
    for _ in range(5):
        with pytest.raises(StoreUnavailable, match="does not confirm"):
            await append(store, "t", Entry(1, b"{}", b"{}"), "")
    assert leader.sentinel_get_master_addr_by_name("cards", return_responses=True)[1] == primary.port


async def test_a_replica_that_is_promoted_under_an_open_connection_is_a_new_epoch(tmp_path, stack):
    """It shows its primary's replication id until then, and a commit made at once would pass for one of that run."""
    redis = stack.enter_context(Pair(tmp_path))
    stores = [await open_store(node.url) for node in redis.nodes]
    for store in stores:
        stack.push_async_callback(store.close)
    at_primary, at_replica = (store.rollbacks.epoch("t") for store in stores)
    assert at_replica.took_over
    assert at_replica.name != at_primary.name


async def test_a_lone_redis_is_never_asked_to_wait(own_redis, start_server, wire_to):
    await (await wire_to(await start_server(own_redis.url))).do("create")
    assert not {"cmdstat_wait", "cmdstat_set"} & own_redis.client.info("commandstats").keys()


async def test_a_server_waits_for_a_store_that_is_away(own_redis, blackjack):
    own_redis.kill()
    servers = [await blackjack.start("serve", "--port", port := free_port(), "--redis", own_redis.url)]
    servers[0].port = port
    servers.append(await blackjack.start("serve", "--port", 0, "--redis", own_redis.url))
    for server in servers:
        await server.expect(f"Cannot use Redis at {own_redis.url}")
        await server.expect("Waiting for it.")
    assert await http(servers[0], "/healthz") == (503, "The server is waiting for its store: it does not answer.\n")
    servers[1].process.send_signal(signal.SIGTERM)
    assert await servers[1].ended() == 0
    await asyncio.to_thread(own_redis.start)
    await servers[0].expect("Listening")
    await healthy(servers[0], "")
    ann = await Wire.open(f"ws://127.0.0.1:{port}")
    await ann.do("create")
    await ann.socket.close()

    own_redis.client.config_set("requirepass", "sesame")
    assert "refused the login" in await blackjack.run("serve", "--port", 0, "--redis", own_redis.url, status=1)


async def test_a_mistake_in_the_address_is_no_outage(own_redis, stack, monkeypatch):
    def no_such_name(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    async def bad_request(reader, writer):
        await reader.read(1)
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    web = await stack.enter_async_context(await asyncio.start_server(bad_request, "127.0.0.1", 0))
    monkeypatch.setattr(socket, "getaddrinfo", no_such_name)
    away = f"127.0.0.1:{free_port()}"
    for url, words in {
        "redis://mistyped.invalid": "not known",
        f"redis://127.0.0.1:{web.sockets[0].getsockname()[1]}": "Protocol",
        f"redis://nobody:pw@127.0.0.1:{own_redis.port},{away}": "refused the login",
        f"redis://{away}": "Check that it is running",
    }.items():
        with pytest.raises(StoreUnavailable, match=words) as failure:
            await open_store(url)
        assert isinstance(failure.value, StoreAway) == (url == f"redis://{away}"), url
