"""What a server does when its store misbehaves."""

import json
import zlib

import pytest

from blackjack_server.game import Game
from blackjack_server.live import snapshots
from blackjack_server.store.expiry import expire_idle
from tests.support.waiting import until
from tests.support.wire import http

LOG = "blackjack:{t}:log"
STACK = ["TS", "9S", "7S", "KS", "8S", "TH"]


async def dealt(server, wire_to):
    ann, bob = await wire_to(server), await wire_to(server, "Bob")
    await ann.do("create", cards=STACK)
    for request, fields in (("join", {}), ("bet", {"amount": 1000})):
        await ann.do(request, **fields)
        await bob.do(request, **fields)
    return ann, bob


def rewrite(redis, edit):
    entries = edit(redis.client.xrange(LOG))
    with redis.client.pipeline() as pipeline:
        pipeline.delete(LOG)
        for entry_id, fields in entries:
            pipeline.xadd(LOG, fields, id=entry_id)
        pipeline.execute()


def replacing(old, new, field=b"commit"):
    return lambda entries: [(i, fields | {field: fields[field].replace(old, new)}) for i, fields in entries]


async def synced(server):
    assert await server.tables["t"].sync()
    return server.tables["t"].game.state


async def test_the_stream_is_readable_and_keeps_secrets_private(redis, start_server, wire_to):
    ann, _ = await dealt(await start_server(redis.url), wire_to)
    entries = redis.client.xrange(LOG)
    assert [entry_id for entry_id, _ in entries] == [b"1-0", b"2-0", b"3-0", b"4-0", b"5-0"]
    assert [json.loads(fields[b"commit"]) for _, fields in entries] == (await ann.do("history"))["commits"]
    private = json.loads(entries[0][1][b"private"])
    assert (private["player"], private["cards"]) == (ann.welcome["player"], STACK)
    assert private["secret"] not in json.dumps(ann.received)
    assert "TH" not in json.dumps(ann.received)


async def test_an_outage_gives_unavailable_and_costs_nobody_a_hand(own_redis, start_server, wire_to, clock):
    server = await start_server(own_redis.url, clock)
    ann, _ = await dealt(server, wire_to)
    own_redis.kill()
    assert await ann.refusal("stand", id="again") == "unavailable"
    assert not ann.received[-1].get("lasting")
    assert (await http(server, "/healthz"))[0] == 503
    assert (await wire_to(server, "Cy")).welcome["type"] == "welcome"
    clock.advance(600)
    own_redis.start()
    assert (await synced(server)).turn.turn == 1
    clock.advance(9)
    assert (await synced(server)).turn.turn == 1
    await ann.do("stand", id="again", turn=1)
    assert (await http(server, "/healthz"))[0] == 200


async def test_a_write_that_lands_after_its_timeout_counts_once(own_redis, start_server, wire_to):
    ann, bob = await dealt(await start_server(own_redis.url), wire_to)
    own_redis.pause()
    assert await ann.refusal("stand", id="again") == "unavailable"
    own_redis.resume()
    assert (await ann.do("stand", id="again"))["seq"] == 6
    assert await bob.next("Stood") == {"type": "Stood", "seat": 1, "hand": 0, "timed_out": False}
    assert own_redis.client.xlen(LOG) == 6


async def test_a_server_that_has_just_loaded_a_table_waits_before_firing(store, start_server, wire_to, clock):
    first = await start_server(store, clock)
    await dealt(first, wire_to)
    await first.close()
    clock.advance(600)
    second = await start_server(store, clock)
    watcher = await wire_to(second)
    await watcher.do("watch")
    clock.advance(9)
    assert (await synced(second)).turn.turn == 1
    clock.advance(1)
    assert (await watcher.next("Stood"))["timed_out"]


async def test_a_lost_notification_is_repaired_from_the_stream(redis, start_server, wire_to, clock):
    ann, _ = await dealt(await start_server(redis.url, clock), wire_to)
    deaf = await start_server(redis.url, clock)
    deaf.store.notices.listener = None
    watcher = await wire_to(deaf)
    await watcher.do("watch")
    await ann.do("stand")
    clock.advance(3)
    assert (await watcher.next("commit"))["seq"] == 6


async def test_notifications_resume_after_the_subscription_is_cut(redis, start_server, wire_to, clock):
    ann, _ = await dealt(await start_server(redis.url, clock), wire_to)
    watcher = await wire_to(await start_server(redis.url, clock))
    await watcher.do("watch")
    redis.client.client_kill_filter(_type="pubsub")
    await ann.do("stand")
    assert (await watcher.next("commit"))["seq"] == 6


async def test_a_log_that_went_back_resyncs_and_retires_the_shoe_before_the_next_deal(redis, start_server, wire_to):
    ann, bob = await dealt(await start_server(redis.url), wire_to)
    rewrite(redis, lambda entries: entries[:3])
    assert await ann.refusal("stand") == "wrong_phase"
    snapshot = await bob.next("snapshot")
    assert (snapshot["id"], snapshot["seq"]) == (None, 3)
    assert [event["type"] for event in (await bob.next("commit"))["events"]] == ["ShoeRetired", "ShoeCommitted"]


async def test_after_going_back_in_mid_round_the_round_is_finished_first(redis, start_server, wire_to):
    ann, bob = await dealt(await start_server(redis.url), wire_to)
    await ann.do("stand", id="lost")
    rewrite(redis, lambda entries: entries[:5])
    assert (await ann.do("stand", id="lost"))["seq"] == 6
    await bob.do("stand")
    events = (await bob.do("history", after=6))["commits"][0]["events"]
    assert [event["type"] for event in events[-3:]] == ["Settled", "ShoeRetired", "ShoeCommitted"]


async def test_a_rewritten_head_of_the_same_length_is_noticed(redis, start_server, wire_to):
    ann, _ = await dealt(await start_server(redis.url), wire_to)
    rewrite(redis, replacing((await ann.do("watch"))["commit_id"].encode(), b"another"))
    await ann.do("stand")
    assert (await ann.next("snapshot"))["commit_id"] == "another"


@pytest.mark.parametrize(
    "damage",
    [
        replacing(b'"BetPlaced"', b'"SideBetPlaced"'),
        replacing(b'"format":1', b'"format":2'),
        replacing(b'"decks":6', b'"decks":6,"wild_cards":5'),
        replacing(b'"type":"Dealt"', b'"type":'),
        replacing(b'"seat":2,"amount"', b'"seat":6,"amount"'),
        replacing(b'"secret":"', b'"secret":"00', b"private"),
        lambda entries: entries[:2] + entries[3:],
        lambda entries: entries[1:],
    ],
)
async def test_a_damaged_table_is_refused_and_harms_no_other(damage, redis, start_server, wire_to):
    first = await start_server(redis.url)
    token = (await dealt(first, wire_to))[0].welcome["token"]
    await first.close()
    rewrite(redis, damage)
    length = redis.client.xlen(LOG)
    ann = await wire_to(await start_server(redis.url), token=token)
    for request in ("watch", "leave", "join", "create", "history"):
        reply = await ann.ask(request, table="t")
        assert (reply["code"], reply["lasting"]) == ("unavailable", True)
    assert redis.client.xlen(LOG) == length
    await ann.do("create", "other")
    assert [row["table"] for row in (await ann.ask("tables"))["tables"]] == ["other"]


async def test_keys_of_the_wrong_type_harm_no_other_table(redis, start_server, wire_to):
    redis.client.set(LOG, "junk")
    redis.client.set("blackjack:tables", "junk")
    redis.client.rpush("blackjack:{other}:snapshot", "junk")
    ann = await wire_to(await start_server(redis.url))
    assert await ann.refusal("watch") == "unavailable"
    await ann.do("create", "other")
    assert [row["table"] for row in (await ann.ask("tables"))["tables"]] == ["other"]


async def test_a_snapshot_is_used_only_while_it_is_sound_and_in_the_log(redis, start_server, wire_to, monkeypatch):
    monkeypatch.setattr("blackjack_server.live.table.SNAPSHOT_EVERY", 4)
    ann, _ = await dealt(await start_server(redis.url), wire_to)
    expected, key = (await ann.do("watch"))["state"], "blackjack:{t}:snapshot"
    saved, replayed, record = zlib.decompress(redis.client.get(key)), [], Game.record
    monkeypatch.setattr(Game, "record", lambda *args: (replayed.append(args[1].seq), record(*args)))
    foreign = snapshots.load("t", saved)
    foreign.commit_id = "another"
    for snapshot, replays in ((saved, 1), (saved.replace(b"9000", b"9900"), 5), (snapshots.dump("t", foreign), 5)):
        redis.client.set(key, snapshot)
        replayed.clear()
        server = await start_server(redis.url)
        assert (await (await wire_to(server)).do("watch"))["state"] == expected
        assert len(replayed) == replays
        await server.close()


async def test_only_idle_tables_expire(store, start_server, wire_to, clock):
    server = await start_server(store, clock)
    ann = await wire_to(server)
    await ann.do("create", "old")
    clock.advance(1)
    await ann.do("create", "new")
    await expire_idle(server.store, before=clock.now)
    assert await server.store.directory.names() == ["new"]
    clock.advance(86_401)
    await start_server(store, clock, expire_days=1)

    async def none_left():
        return not await server.store.directory.names()

    await until(none_left)
