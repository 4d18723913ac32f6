"""Servers follow a Redis that changes its primary."""

import asyncio

import pytest

from blackjack_server.store import Entry, StoreUnavailable, open_store
from tests.support.balancer import Balancer
from tests.support.logs import append
from tests.support.redis import RedisProcess, free_port
from tests.support.replicated import Cluster, Sentinels, role
from tests.support.waiting import until
from tests.support.wire import http

LOG = "blackjack:{t}:log"


@pytest.fixture(params=[Cluster, Sentinels])
def replicated(request, tmp_path):
    with request.param(tmp_path) as redis:
        yield redis


async def plays_on(primary, ann, bob):
    """Ann's move is stored on this primary, and reaches Bob's server by pub/sub: its clock never ticks."""

    async def accepted():
        reply = await ann.ask("join", table="t")
        return reply["type"] == "snapshot"

    async def read():
        return (await bob.ask("history", table="t"))["type"] == "history"

    async def heard():
        await ann.ask("say", table="t", text=str(primary.port))
        await bob.ask("ping")
        return any(news.get("text") == str(primary.port) for news in bob.news)

    await until(accepted)
    await until(read)  # With its clock stopped, a server that has yet to follow would never try again.
    await until(heard)
    seq = (await ann.do("leave"))["seq"]
    assert primary.client.xlen(LOG) == seq
    while (await bob.next("commit"))["seq"] < seq:
        pass


async def test_moves_and_news_follow_each_kind_of_failover(replicated, start_server, wire_to, clock):
    servers = [await start_server(replicated.url, clock) for _ in range(2)]
    ann, bob = [await wire_to(server) for server in servers]
    await ann.do("create")
    await bob.do("watch")
    await asyncio.to_thread(replicated.settle)
    first, second = replicated.roles("t")

    first.pause()
    await asyncio.to_thread(replicated.wait_for_promotion, second)
    await plays_on(second, ann, bob)
    first.resume()  # It wakes in the belief that it is the primary.
    seq = (await ann.do("join"))["seq"]
    await asyncio.to_thread(replicated.settle)
    assert first.client.info("replication")["role"] == "slave"
    assert second.client.xlen(LOG) == seq

    await asyncio.to_thread(replicated.hand_over, first)
    await asyncio.to_thread(replicated.settle)
    second.pause()
    await plays_on(first, ann, bob)
    assert (await http(servers[0], "/healthz"))[0] == 200


async def test_a_commit_decided_before_a_failover_is_not_carried_to_the_new_primary(own_redis, tmp_path, stack):
    follows = f"127.0.0.1 {own_redis.port}"
    own_redis.client.config_set("repl-diskless-sync-delay", 0)
    replica = stack.enter_context(RedisProcess(tmp_path / "replica", replicaof=follows))
    await until(lambda: role(replica)["master_link_status"] == "up")
    one_name = await stack.enter_async_context(Balancer([own_redis.port]))
    store = await open_store(f"redis://127.0.0.1:{one_name.port}")
    stack.push_async_callback(store.close)
    before = store.rollbacks.epoch("t")

    replica.client.replicaof("NO", "ONE")
    one_name.ports = [replica.port]
    one_name.cut()
    with pytest.raises(StoreUnavailable, match="just failed over"):
        await append(store, "t", Entry(1, b"{}", b"{}"), "")
    assert not replica.client.exists(LOG)
    assert store.rollbacks.epoch("t").name != before.name


async def test_each_failover_that_sentinels_count_is_a_new_epoch(tmp_path, stack):
    """Though it ends at the same primary, whose run is unbroken, or at one that has yet to answer."""
    redis = stack.enter_context(Sentinels(tmp_path, count=1, patience=60_000))
    store = await open_store(redis.url)
    stack.push_async_callback(store.close)
    epochs = [store.rollbacks.epoch("t")]
    for term, port in enumerate((redis.nodes[0].port, free_port()), 1):
        news = f"127.0.0.1,{free_port()},{'a' * 40},{term},cards,127.0.0.1,{port},{term}"
        redis.sentinels[0].client.publish("__sentinel__:hello", news)
        await until(lambda: store.rollbacks.epoch("t") not in epochs)
        epochs.append(store.rollbacks.epoch("t"))
        assert epochs[-1].took_over


async def test_a_url_may_name_spare_nodes_of_a_cluster(cluster, redis):
    away = f"redis://127.0.0.1:{free_port()}"
    store = await open_store(f"{away},127.0.0.1:{cluster.port}/0")
    await store.health.probe()
    await store.close()
    with pytest.raises(StoreUnavailable, match="is no cluster"):
        await open_store(f"{away},127.0.0.1:{redis.port}")


async def test_sentinel_urls_take_passwords_a_database_and_dead_sentinels_and_name_mistakes(tmp_path):
    with Sentinels(tmp_path, count=1, requirepass="s3/cret", masterauth="s3/cret") as redis:
        at, primary = f"127.0.0.1:{redis.sentinels[0].port}", redis.nodes[0]
        for url in (
            f"redis+sentinel://:s3%2Fcret@127.0.0.1:{free_port()},{at}/cards/2",
            f"redis+sentinel://{at}/cards?db=2&password=s3%2Fcret&sentinel_password=s3%2Fcret",
        ):
            store = await open_store(url)
            await store.snapshots.save("t", b"x")
            await store.close()
            assert "cret" not in store.description
            assert list(primary.client.info("keyspace")) == ["db2"]
            primary.client.flushall()
        for url, words in {
            f"redis+sentinel://:s3%2Fcret@{at}/dice": "no primary called 'dice'",
            f"redis+sentinel://{at}/cards": "sentinel_password",
            f"redis+sentinel://{at}": "redis+sentinel://HOST:26379,HOST:26379/NAME",
            f"redis+sentinel://:s3%2Fcret@127.0.0.1:{primary.port}/cards": "is no sentinel",
            f"redis+sentinel://127.0.0.1:{free_port()}/cards": "Check that it is running",
            f"redis://:s3%2Fcret@{at}": "is a sentinel",
        }.items():
            with pytest.raises(StoreUnavailable) as refusal:
                await open_store(url)
            assert words in str(refusal.value)
            assert "cret" not in str(refusal.value)
