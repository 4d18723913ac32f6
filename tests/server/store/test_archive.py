"""Old commits leave Redis, and every reader still sees one whole log."""

import asyncio
import gzip
import itertools
import logging
import shutil
import stat

import pytest

from blackjack_protocol import BadInput
from blackjack_server.live import upkeep
from blackjack_server.store import DamagedLog, StoreUnavailable, open_store
from blackjack_server.store.archive import log as archived
from blackjack_server.store.archive.files import Folder
from blackjack_server.store.interface import commit_id_of
from blackjack_server.store.redis.trimming import RedisTrimming
from tests.support.bucket import s3_server
from tests.support.logs import append, busy_table, entries, held, put
from tests.support.redis import free_port
from tests.support.waiting import until

LOG = entries(busy_table(0))
STREAM = "blackjack:{t}:log"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKJACK_ARCHIVE", str(tmp_path / "archive"))
    monkeypatch.setattr(archived, "MOST_ENTRIES", 40)
    return tmp_path / "archive"


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with s3_server(root := tmp_path_factory.mktemp("s3") / "data", "cards") as variables:
        yield root / "cards" / "old", variables


@pytest.fixture
def bucket(s3, folder, monkeypatch):
    for name, value in (s3[1] | {"BLACKJACK_ARCHIVE": "s3://cards/old/"}).items():
        monkeypatch.setenv(name, value)
    return s3[0]


@pytest.fixture
def opened(stack):
    async def open_it(url):
        store = await open_store(url)
        stack.push_async_callback(store.close)
        return store

    return open_it


def segments(root):
    return sorted(root.glob("t/*/*.gz"), key=lambda path: int(path.name.split("-")[0]))


@pytest.fixture(params=["folder", "bucket"])
def place(request):
    return request.getfixturevalue(request.param)


async def test_a_trimmed_log_reads_whole_from_anywhere_and_goes_with_its_table(redis, place, opened):
    await put(redis.url, LOG)
    store, rival = await opened(redis.url), await opened(redis.url)
    trimming = asyncio.gather(store.archive.trim("t", 100), rival.archive.trim("t", 100))
    while not trimming.done():
        assert await rival.commits.read("t", 0, 10**6) == LOG
    await trimming
    await store.archive.trim("t", len(LOG) - 3)
    assert redis.client.xlen(STREAM) == 4
    for after, limit in itertools.product((0, 1, 2, 40, 41, 42, len(LOG) - 4, len(LOG) - 3), (1, 2, 41, 10**6)):
        assert await rival.commits.read("t", after, limit) == LOG[after : after + limit]
    assert not await store.commits.delete("t", 7)
    assert await held(redis.url) == LOG and segments(place)
    assert await store.commits.delete("t")
    assert not segments(place) and not redis.client.keys("blackjack:{t}*")


async def test_a_cluster_is_trimmed_too(cluster, folder, opened):
    await put(cluster.url, LOG, "archived")
    store = await opened(cluster.url)
    await store.archive.trim("archived", 90)
    assert await store.archive.untrimmed("archived") == 91
    assert await held(cluster.url, "archived") == LOG
    assert await store.commits.delete("archived")


@pytest.mark.parametrize(("owner", "step"), [(Folder, "put"), (Folder, "get"), (RedisTrimming, "trim")])
@pytest.mark.parametrize("done", [False, True])
async def test_a_stop_at_any_step_loses_nothing(redis, folder, opened, monkeypatch, owner, step, done):
    await put(redis.url, LOG)
    store, real = await opened(redis.url), getattr(owner, step)
    await store.archive.trim("t", 20)

    async def stopping(self, first, *rest):
        if first.startswith("_stores"):
            return await real(self, first, *rest)
        if done:
            await real(self, first, *rest)
        raise StoreUnavailable("stopped")

    with monkeypatch.context() as patched, pytest.raises(StoreUnavailable):
        patched.setattr(owner, step, stopping)
        await store.archive.trim("t", 99)
    assert await held(redis.url) == LOG
    await store.archive.trim("t", 99)
    assert await held(redis.url) == LOG and await store.archive.untrimmed("t") == 100


async def test_a_log_that_went_back_never_meets_its_old_segments(redis, folder, opened):
    await put(redis.url, LOG[:5])
    store, before = await opened(redis.url), redis.client.dump(STREAM)
    await put(redis.url, LOG[5:])
    await store.archive.trim("t", 60)
    redis.client.restore(STREAM, 0, before, replace=True)
    other = LOG[:5] + entries(busy_table(1))[5:]
    for last, entry in itertools.pairwise(other[4:]):
        assert await append(store, "t", entry, commit_id_of(last))
    assert await held(redis.url) == other
    await store.archive.trim("t", 60)
    assert await store.commits.read("t", 0, 10**6) == other


async def test_a_deletion_that_was_cut_short_is_finished(redis, folder, opened, monkeypatch):
    await put(redis.url, LOG)
    store = await opened(redis.url)
    await store.archive.trim("t", 60)
    with monkeypatch.context() as patched, pytest.raises(TypeError):
        patched.setattr(Folder, "remove", None)
        await store.commits.delete("t")
    assert segments(folder)
    await store.archive.tidy()
    assert not (folder / "t").exists()


async def test_what_cannot_be_read_is_named_and_never_left_out(redis, folder, opened, monkeypatch, blackjack, tmp_path):
    await put(redis.url, LOG)
    await (await opened(redis.url)).archive.trim("t", 100)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.rglob("*"))} == {0o600, 0o700}
    _, second, third = segments(folder)
    sound = second.read_bytes()
    altered = gzip.compress(gzip.decompress(sound).replace(b"amount", b"amounT"))
    for damage in (b"", sound[:-9], altered, third.read_bytes()):
        second.write_bytes(damage)
        with pytest.raises(DamagedLog, match=f"{second.name} is damaged in the archive at {folder}"):
            await held(redis.url)
    second.unlink()
    monkeypatch.delenv("BLACKJACK_ARCHIVE")
    where = ("--redis", redis.url)
    assert f"{second.name} is missing" in await blackjack.run("verify", "t", *where, "--archive", folder, status=1)
    for command in (("backup", "-o", tmp_path / "backup"), ("delete", "t", "--yes")):
        assert "--archive" in await blackjack.run(*command, *where, status=1)
    assert not (tmp_path / "backup").exists()
    assert "goes with --redis" in await blackjack.run("tables", "--archive", folder, status=1)
    second.write_bytes(sound)

    monkeypatch.setenv("BLACKJACK_ARCHIVE", str(tmp_path / "another"))
    astray = await opened(redis.url)
    for act in (astray.archive.trim("t", 120), astray.commits.delete("t")):
        with pytest.raises(StoreUnavailable, match=f"not this store's archive.* at {folder}"):
            await act
    shutil.copytree(folder, tmp_path / "another")
    await astray.archive.trim("t", 120)
    assert await held(redis.url) == LOG


async def test_a_bucket_that_cannot_be_used_says_why(redis, bucket, opened, monkeypatch):
    for name, value, words in (
        ("AWS_SECRET_ACCESS_KEY", "wrong", "access is denied"),
        ("BLACKJACK_ARCHIVE", "s3://no-such", "no such bucket"),
        ("AWS_ENDPOINT_URL", f"http://127.0.0.1:{free_port()}", "Check AWS_ENDPOINT_URL"),
        ("AWS_ENDPOINT_URL", "127.0.0.1:9", "must start with https://"),
        ("AWS_ACCESS_KEY_ID", " ", "needs AWS_ACCESS_KEY_ID\\."),
        ("BLACKJACK_ARCHIVE", "gs://cards", "a folder, or s3://"),
    ):
        with monkeypatch.context() as patched, pytest.raises((BadInput, StoreUnavailable), match=words):
            patched.setenv(name, value)
            await (await opened(redis.url)).archive.check()


async def test_a_server_trims_tables_in_play_and_idle_ones(redis, folder, start_server, client_of, monkeypatch, caplog):
    for name, value in {"PERIOD_SECONDS": 0.02, "KEPT": 4, "WORTH_TRIMMING": 10}.items():
        monkeypatch.setattr(upkeep, name, value)
    await put(redis.url, LOG)
    client = await client_of(server := await start_server(redis.url))
    ann = await client.join(await client.create("busy"))
    while ann.seq < 60:
        await (ann.move("stand") if ann.turn else ann.bet(500))
    await until(lambda: redis.client.xlen(STREAM) == 2 and redis.client.xlen("blackjack:{busy}:log") < 25)
    assert len([commit async for commit in client.history("busy")]) == ann.seq
    await server.close()
    folder.rename(folder.with_name("away"))
    assert (await (await client_of(await start_server(redis.url))).watch("busy")).state == ann.state
    await until(
        lambda: any("not this store's archive" in r.message for r in caplog.records if r.levelno >= logging.ERROR)
    )
