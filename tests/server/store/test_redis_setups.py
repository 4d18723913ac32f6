"""Redis as hosted services and busy operators set it up, and what the operator is told."""

import asyncio
import logging

import pytest
import trustme

from blackjack_server.store import StoreUnavailable, open_store
from tests.support.redis import RedisProcess, free_port
from tests.support.waiting import until
from tests.support.wire import http


@pytest.fixture(autouse=True)
def quick_pings(monkeypatch, caplog):
    monkeypatch.setattr("blackjack_server.live.outages._PING_SECONDS", 0.02)
    caplog.set_level(logging.INFO, "blackjack")


def user(redis, rights):
    redis.client.execute_command("ACL", "SETUSER", "dealer", "reset", "on", ">pw", "~blackjack:*", *rights.split())
    return redis.url.replace("//", "//dealer:pw@")


@pytest.mark.parametrize(
    ("harm", "cure", "cause"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "out of memory"),
        ("REPLICAOF 127.0.0.1 {port}", "REPLICAOF NO ONE", "read-only replica"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0", "fewer replicas"),
        ("ACL SETUSER default -xadd", "ACL SETUSER default +xadd", "lacks a permission"),
    ],
)
async def test_health_fails_while_writes_do_and_names_the_cause_once(
    harm, cure, cause, own_redis, start_server, wire_to, caplog
):
    server = await start_server(own_redis.url)
    ann = await wire_to(server)
    await ann.do("create")
    own_redis.client.execute_command(*harm.format(port=free_port()).split())
    status, body = await http(server, "/healthz")
    assert (status, cause in body) == (503, True)
    assert await ann.refusal("join") == "unavailable"
    outages = server.store.health.outages
    await until(lambda: server.store.health.outages > outages + 10)
    own_redis.client.execute_command(*cure.split())
    assert await http(server, "/healthz") == (200, "ok\n")
    await ann.do("join")
    await until(lambda: "The store is back." in caplog.messages)
    assert [cause in record.message for record in caplog.records if record.levelname == "ERROR"] == [True]


async def test_a_redis_that_cannot_save_is_unhealthy(tmp_path, start_server):
    with RedisProcess(tmp_path, save="3600 1") as redis:
        server = await start_server(redis.url)
        (tmp_path / "dump.rdb").mkdir()
        redis.client.bgsave()
        await until(lambda: redis.client.info()["rdb_last_bgsave_status"] == "err")
        assert "cannot write to its disk" in (await http(server, "/healthz"))[1]


async def test_probes_store_nothing(own_redis, start_server):
    assert (await http(await start_server(own_redis.url), "/healthz"))[0] == 200
    assert own_redis.client.info()["rdb_changes_since_last_save"] == 0


async def test_a_table_that_vanishes_is_logged(redis, start_server, wire_to, caplog):
    ann = await wire_to(await start_server(redis.url))
    await ann.do("create")
    await ann.do("join")
    redis.client.flushall()
    assert await ann.refusal("leave") == "no_such_table"
    assert sum("Table t has vanished" in message for message in caplog.messages) == 1


async def test_a_user_without_the_dangerous_commands_plays(own_redis, start_server, wire_to):
    server = await start_server(user(own_redis, "+@all -@dangerous &blackjack:*"))
    ann = await wire_to(server)
    await ann.do("create")
    await ann.do("join")
    assert await server.store.directory.names() == ["t"]
    assert [row["table"] for row in (await ann.ask("tables"))["tables"]] == ["t"]
    assert ["withholds INFO" in line for line in await server.store.health.warnings()] == [True]
    assert (await http(server, "/healthz"))[0] == 200


@pytest.mark.parametrize("rights", ["+@all", "+@all -@pubsub &*"])
async def test_a_user_without_channels_is_told_once_and_clocks_run(rights, own_redis, start_server, wire_to, caplog):
    server = await start_server(user(own_redis, rights))
    ann = await wire_to(server)
    await ann.do("create")
    await ann.do("join")
    failures, note_call = [], server.store.health.note_call
    server.store.health.note_call = lambda seconds, failed: (failures.append(failed), note_call(seconds, failed=failed))
    for text in ("one", "two"):
        await ann.do("say", text=text)
        assert (await ann.next("said"))["text"] == text
    await ann.do("leave")
    assert sum("may not use the channels" in message for message in caplog.messages) == 1
    assert set(failures) == {False}


async def test_ssl_true_in_a_url_means_tls(tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem := tmp_path / "redis.pem")
    with RedisProcess(tmp_path, tls_port=port, tls_cert_file=pem, tls_key_file=pem, tls_auth_clients="no") as redis:
        trust = f"ssl_ca_certs={tmp_path / 'ca.pem'}"
        for url in (f"redis://127.0.0.1:{port}?ssl=true&{trust}", f"{redis.url}?ssl=False&decode_responses=true"):
            store = await open_store(url)
            await store.health.probe()
            await store.close()
        for url, words in {
            f"redis://127.0.0.1:{port}?ssl=True": "ssl_ca_certs=FILE",
            f"redis://127.0.0.1:{port}?{trust}": "needs rediss://",
            f"{redis.url}?colour=red": "'colour' is unknown",
        }.items():
            with pytest.raises(StoreUnavailable, match=words):
                await open_store(url)


async def test_tables_are_found_among_the_keys_of_others(tmp_path, start_server, wire_to):
    with RedisProcess(tmp_path, enable_debug_command="local", appendonly="no") as redis:
        redis.client.execute_command("DEBUG", "POPULATE", 250_000)
        server = await start_server(redis.url)
        ann = await wire_to(server)
        await ann.do("create")
        assert await server.store.directory.names() == ["t"]
        assert [row["table"] for row in (await ann.ask("tables"))["tables"]] == ["t"]


@pytest.mark.parametrize("turns", range(4))
async def test_a_store_closes_though_its_subscription_fails_at_that_moment(turns, redis):
    store = await open_store(redis.url)
    await store.notices.follow("t")
    store.health.topology.primary_of("t").dropped.set()
    for _ in range(turns):
        await asyncio.sleep(0)
    async with asyncio.timeout(10):
        await store.close()
