"""Damage to the embedded log stays small, and what is left can be got out."""

import asyncio
import resource
import shutil
import sqlite3

import pytest

from blackjack_server.store import Entry, open_store
from blackjack_server.store.backup.file_format import read_backup
from tests.support.logs import entries, held, put, two_rounds
from tests.support.processes import BLACKJACK
from tests.support.waiting import until
from tests.support.wire import http

ENTRIES = entries(two_rounds())
PAGE = 4096
CURE = "run 'blackjack backup', and 'blackjack restore' that into a new folder"
LONG = [Entry(seq, b'{"filler":"%s"}' % (b"doomed" * 100), b"{}") for seq in range(1, 61)]


def zero(folder, page):
    with (folder / "log.sqlite3").open("r+b") as file:
        file.seek(page * PAGE)
        file.write(bytes(PAGE))


def pages_with(folder, text):
    data = (folder / "log.sqlite3").read_bytes()
    return [start // PAGE for start in range(0, len(data), PAGE) if text in data[start : start + PAGE]]


def root_of(folder, name):
    sql = sqlite3.connect(folder / "log.sqlite3")
    (page,) = sql.execute("SELECT rootpage - 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    sql.close()
    return page


def saved(path, table):
    return [entry for name, entry in read_backup(path.read_bytes().splitlines()) if name == table]


@pytest.mark.parametrize(("which", "health"), [(3, 200), (-1, 503)], ids=["in the middle", "where new rows go"])
async def test_a_backup_reads_past_a_zeroed_page(which, health, home, run, tmp_path, start_server, wire_to, caplog):
    await put(home, ENTRIES)
    await put(home, LONG, "long")
    zero(home, pages_with(home, b"doomed")[which])
    damaged = (home / "log.sqlite3").read_bytes()
    survivors = damaged.count(LONG[0].commit)

    report = await run("backup", "-o", tmp_path / "b", status=1)
    kept = saved(tmp_path / "b", "long")
    lost = [entry.seq for entry in kept if entry.lost]
    assert f"to damage, the first at seq {lost[0]}. The rest is in the backup: 'blackjack restore'" in report
    assert kept == [Entry(entry.seq, b"", b"") if entry.seq in lost else entry for entry in LONG]
    assert (len(lost), (home / "log.sqlite3").read_bytes()) == (len(LONG) - survivors, damaged)

    assert f"'long' had lost commit {lost[0]}" in await run("restore", tmp_path / "b", "--data", tmp_path / "new")
    assert [await held(tmp_path / "new", table) for table in ("t", "long")] == [ENTRIES, LONG[: lost[0] - 1]]

    assert CURE in await run("delete", "long", "--yes", status=1)
    server = await start_server()
    ann = await wire_to(server)
    assert [row["table"] for row in (await ann.ask("tables"))["tables"]] == ["t"]
    assert (await http(server, "/healthz"))[0] == health
    answer = await ann.ask("join", table="t")
    assert (answer["type"], CURE in caplog.text) == (("snapshot", False) if health == 200 else ("error", True))


async def test_a_backup_needs_no_index(home, run, tmp_path, start_server, wire_to, caplog):
    await put(home, ENTRIES)
    zero(home, root_of(home, "sqlite_autoindex_commits_1"))
    server = await start_server()
    assert (await (await wire_to(server)).ask("join", table="t"))["lasting"]
    assert (CURE in caplog.text, (await http(server, "/healthz"))[0]) == (True, 503)
    await run("backup", "-o", tmp_path / "b")
    await run("restore", tmp_path / "b", "--data", tmp_path / "new")
    await (await wire_to(await start_server(tmp_path / "new"))).do("join")


@pytest.mark.parametrize("tree", ["openings", "public_openings", "places", "snapshots", "restores", "probe"])
async def test_a_zeroed_cache_stops_no_play_and_no_backup(tree, home, run, tmp_path, start_server, wire_to):
    await put(home, ENTRIES)
    zero(home, root_of(home, tree))
    await run("backup", "-o", tmp_path / "b")
    assert saved(tmp_path / "b", "t") == ENTRIES
    ann = await wire_to(await start_server())
    await ann.do("join")
    assert [row["table"] for row in (await ann.ask("tables"))["tables"]] == ["t"]


@pytest.mark.parametrize("spoil", [lambda data: b"junk" * 2000, lambda data: data[:PAGE] + bytes(len(data) - PAGE)])
async def test_a_damaged_relay_is_made_again(spoil, home, start_server, wire_to):
    first = await start_server()
    ann = await wire_to(first)
    await ann.do("create")
    await ann.do("say", text="before")
    await first.close()
    (home / "relay.sqlite3").write_bytes(spoil((home / "relay.sqlite3").read_bytes()))
    ann, bob = await wire_to(await start_server()), await wire_to(await start_server(), "Bob")
    await bob.do("watch")
    await ann.do("say", text="after")
    assert (await bob.next("said"))["text"] == "after"


@pytest.mark.parametrize("crashed", [False, True])
async def test_a_log_is_read_where_no_file_can_grow(crashed, home, tmp_path, blackjack):
    folder = tmp_path / "live"
    store = await open_store(folder)
    await store.commits.install("t", [ENTRIES], None)
    if crashed:
        shutil.copytree(folder, home, ignore=shutil.ignore_patterns("*-shm"))
    await store.close()
    if not crashed:
        shutil.copytree(folder, home)
    script = 'ulimit -f 0; "$0" backup -o - && "$0" log t --json && "$0" verify t'
    process = await blackjack.start("-c", script, BLACKJACK, program="/bin/sh", env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert await process.ended() == 0, process.output
    assert "Backed up 1 table, 11 commits" in process.output
    assert ENTRIES[-1].commit.decode() in process.output


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="A FULL DISK WAS NOT TESTED: that takes Linux's prlimit.")
async def test_health_fails_on_a_full_disk_and_recovers(home, blackjack, wire_to):
    server = await blackjack.serve()
    ann = await wire_to(server)
    await ann.do("create")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    assert await ann.refusal("join") == "unavailable"
    for status, body in await asyncio.gather(*(http(server, "/healthz") for _ in range(3))):
        assert (status, "no room" in body) == (503, True)
    await until(lambda: "Cannot use the log" in server.output)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert (await http(server, "/healthz"))[0] == 200
    await ann.do("join")
    assert server.output.count("Cannot use the log") == 1


async def test_the_log_is_synced_through_the_drives_cache(home, stack):
    store = await open_store(home)
    stack.push_async_callback(store.close)
    assert [await store.health.query(f"PRAGMA {name}") for name in ("fullfsync", "synchronous")] == [[(1,)], [(2,)]]
