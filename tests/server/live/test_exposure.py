"""A shoe that lost commits may have shown is never dealt from again."""

import io
import json
import shutil

import pytest

from blackjack_clients.replay import verify
from blackjack_server.store import open_store, pages
from blackjack_server.store.backup import back_up, restore
from tests.support.logs import append

LOG = "blackjack:{t}:log"


async def in_mid_round(ann):
    """At an ordinary table, whose cards are secret."""
    await ann.do("create")
    await ann.do("join")
    while not (state := (await ann.do("watch"))["state"])["turn"]:
        await ann.do("bet", amount=100)
    return state


async def play_on(ann):
    """Finish the round, and start another. Returns the number of its shoe."""
    if (await ann.do("join"))["state"]["turn"]:
        await ann.do("stand")
    await ann.do("bet", amount=100)
    return (await ann.do("watch"))["state"]["shoe"]["number"]


async def log_of(server):
    return [entry async for page in pages(server.store.commits, "t") for entry in page]


def go_back(redis, seq):
    entries = redis.client.xrange(LOG, 1, seq)
    with redis.client.pipeline() as pipeline:
        pipeline.delete(LOG)
        for entry_id, fields in entries:
            pipeline.xadd(LOG, fields, id=entry_id)
        pipeline.execute()


@pytest.fixture
def ann_at(wire_to):
    return lambda server: wire_to(server, token="a" * 32)


async def test_the_duty_outlives_its_server(redis, start_server, ann_at, blackjack):
    first = await start_server(redis.url)
    ann = await ann_at(first)
    await in_mid_round(ann)
    seq = redis.client.xlen(LOG)
    await ann.do("stand")
    await ann.do("reshuffle")
    go_back(redis, seq)
    assert (await ann.do("watch"))["state"]["shoe"]["reshuffle_asked"]
    await first.close()
    assert await play_on(await ann_at(await start_server(redis.url))) == 2
    assert "1 shoe early and unasked" in await blackjack.run("verify", "t", "--redis", redis.url)


@pytest.mark.parametrize("between_rounds", [False, True])
async def test_a_rollback_that_no_server_saw_costs_the_shoe(between_rounds, own_redis, start_server, ann_at, tmp_path):
    first = await start_server(own_redis.url)
    ann = await ann_at(first)
    await in_mid_round(ann)
    if between_rounds:
        await ann.do("stand")
    before = await log_of(first)
    shutil.copytree(own_redis.folder, tmp_path / "earlier")
    assert await play_on(ann) == 1
    await first.close()
    own_redis.kill()
    shutil.copytree(tmp_path / "earlier", own_redis.folder, dirs_exist_ok=True)
    own_redis.start()
    second = await start_server(own_redis.url)
    ann = await ann_at(second)
    await ann.do("watch")
    assert await log_of(second) == before
    assert await play_on(ann) == 2
    await second.close()
    assert await play_on(await ann_at(await start_server(own_redis.url))) == 2


async def test_a_restart_that_lost_nothing_under_a_servers_eyes_keeps_the_shoe(own_redis, start_server, ann_at):
    first = await start_server(own_redis.url)
    ann = await ann_at(first)
    await in_mid_round(ann)
    own_redis.kill()
    own_redis.start()
    assert await play_on(ann) == 1
    await first.close()
    second = await start_server(own_redis.url)
    assert await play_on(await ann_at(second)) == 1
    assert sum("epoch" in json.loads(entry.private) for entry in await log_of(second)) == 2


@pytest.mark.parametrize("between_rounds", [False, True])
async def test_a_restore_costs_the_shoe_once(between_rounds, store, start_server, ann_at, stack):
    first = await start_server(store)
    ann = await ann_at(first)
    await in_mid_round(ann)
    if between_rounds:
        await ann.do("stand")
    before, file = await log_of(first), io.BytesIO()
    await back_up(first.store.commits, ["t"], file)
    assert await play_on(ann) == 1
    await first.close()
    opened = await open_store(store)
    stack.push_async_callback(opened.close)
    await opened.commits.delete("t")
    assert ["restored" in line async for line in restore(opened.commits, file.getvalue().splitlines)] == [True]
    for _ in range(2):
        server = await start_server(store)
        assert (await log_of(server))[: len(before)] == before
        assert await play_on(await ann_at(server)) == 2
        log = [entry.commit for entry in await log_of(server)]
        await server.close()
    assert verify(log).unasked_shoes == 1


async def test_a_restore_that_extends_a_table_in_play_costs_the_shoe(redis, start_server, ann_at, tmp_path):
    server, elsewhere = await start_server(redis.url), await start_server(tmp_path)
    ann = await ann_at(server)
    await in_mid_round(ann)
    start = await log_of(server)
    for entry, after in zip(start, ["", *(json.loads(entry.commit)["commit_id"] for entry in start)], strict=False):
        await append(elsewhere.store, "t", entry, after)
    assert await play_on(await ann_at(elsewhere)) == 1
    await server.store.commits.install("t", [await log_of(elsewhere)], start[-1])
    assert await play_on(ann) == 2


@pytest.mark.parametrize("put_back", ["the folder", "over the folder", "the log alone", "nothing"])
async def test_an_older_copy_of_the_embedded_log_costs_the_shoe(put_back, start_server, ann_at, home, tmp_path):
    first = await start_server()
    await in_mid_round(await ann_at(first))
    await first.close()
    copy = shutil.copytree(home, tmp_path / "copy")
    second = await start_server()
    assert await play_on(await ann_at(second)) == 1
    await second.close()
    if put_back == "the folder":
        shutil.rmtree(home)
        copy.rename(home)
    elif put_back == "over the folder":
        shutil.copytree(copy, home, dirs_exist_ok=True)
    elif put_back == "the log alone":
        shutil.copy2(copy / "log.sqlite3", home)
    for _ in range(2):
        server = await start_server()
        assert await play_on(await ann_at(server)) == (1 if put_back == "nothing" else 2)
        await server.close()
