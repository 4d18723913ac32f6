import gzip
import io
import signal
import stat
import sys
from pathlib import Path

import pytest

from blackjack_clients.library.tokens import token_for
from blackjack_protocol import BlackjackError
from blackjack_server.store import Entry, Rewritten, open_store
from blackjack_server.store.backup import back_up, restore
from blackjack_server.store.backup.file_format import files_in
from tests.support.logs import entries, flags, held, put, two_rounds
from tests.support.processes import BLACKJACK
from tests.support.waiting import until

ENTRIES = entries(two_rounds())


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr("blackjack_server.store.cursor.PAGE", 4)
    monkeypatch.setattr("blackjack_server.store.backup.PAGE", 4)


@pytest.fixture
async def backup(run, tmp_path):
    """Of the tables `a` and `t`."""
    for table in "at":
        await put(tmp_path / "old", ENTRIES, table)
    report = await run("backup", "--data", tmp_path / "old", "-o", tmp_path / "all.backup")
    assert report.startswith("Backed up 2 tables, 22 commits")
    return tmp_path / "all.backup"


async def test_a_table_moves_to_redis_in_mid_hand(run, tmp_path, redis, server, start_server, client_of):
    client = await client_of(server, token="a" * 32)
    table = await client.join(await client.create("t", cards="T T 5 7 4"))
    await table.bet(1000)
    await run("backup", "t", "-o", tmp_path / "t.backup")
    assert stat.S_IMODE((tmp_path / "t.backup").stat().st_mode) == 0o600
    client = await client_of(await start_server(redis.url), token="a" * 32)
    assert await client.tables() == []
    await run("restore", tmp_path / "t.backup", "--redis", redis.url)
    assert redis.client.ttl("blackjack:{t}:log") == -1
    assert [listing.table for listing in await client.tables()] == ["t"]
    table = await client.join("t")
    await table.move("hit")
    await table.move("stand")
    await table.reshuffle()
    assert table.seat.funds == 11_000
    assert "All 5 cards of 1 retired shoe" in await run("verify", "t", "--redis", redis.url)


async def test_a_cluster_takes_a_backup_and_gives_the_same_one(run, backup, cluster, tmp_path):
    await run("restore", backup, "--redis", cluster.url)
    await run("backup", "--redis", cluster.url, "-o", tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == backup.read_bytes()


async def test_a_damaged_table_is_copied_byte_for_byte_and_can_be_deleted(run, store, tmp_path):
    damaged = [*ENTRIES[:3], Entry(4, b"\xff\n no JSON", b""), *ENTRIES[6:]]
    await put(store, damaged)
    await run("backup", "-o", tmp_path / "b", *flags(store))
    await run("delete", "t", "--yes", *flags(store))
    assert await held(store) == []
    await run("restore", tmp_path / "b", *flags(store))
    assert await held(store) == damaged


async def test_a_key_that_is_no_stream_is_reported_and_can_be_deleted(run, redis, tmp_path):
    await put(redis.url, ENTRIES)
    redis.client.set("blackjack:{odd}:log", "text")
    report = await run("backup", "-o", tmp_path / "b", "--redis", redis.url, status=1)
    assert "Backed up 1 table" in report
    assert "Table 'odd' is not in the backup" in report
    await run("delete", "odd", "--yes", "--redis", redis.url)
    assert not redis.client.exists("blackjack:{odd}:log")


async def test_a_shorter_log_is_extended_under_its_watchers(run, store, backup, start_server, client_of):
    await put(store, ENTRIES[:5])
    table = await (await client_of(await start_server(store))).watch("t")
    assert "from seq 6 to 11" in await run("restore", backup, "t", *flags(store))
    await until(lambda: table.seq == 11)
    assert (await held(store), await held(store, "a")) == (ENTRIES, [])


async def test_a_log_that_has_gone_further_is_left_alone(run, store, backup):
    further = [*ENTRIES, Entry(12, b"{}", b"{}")]
    await put(store, further)
    assert "goes on to 12" in await run("restore", backup, *flags(store))
    assert await held(store) == further


@pytest.mark.parametrize("half", ["commit", "private"])
async def test_a_different_history_is_never_overwritten(run, store, backup, half):
    other = [*ENTRIES[:5], ENTRIES[5]._replace(**{half: b"{}"})]
    await put(store, other)
    assert "different history: it parts from the backup at seq 6" in await run(
        "restore", backup, *flags(store), status=1
    )
    assert (await held(store), await held(store, "a")) == (other, [])


async def test_a_restore_that_dies_leaves_no_half_table_and_can_be_run_again(run, store, backup, stack):
    log, readings = await open_store(store), []
    stack.push_async_callback(log.close)

    def dying():
        readings.append(None)
        yield from backup.read_bytes().splitlines()[: None if len(readings) == 1 else -3]
        if len(readings) > 1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        [report async for report in restore(log.commits, dying)]
    assert (await log.directory.names(), await held(store, "a")) == (["a"], ENTRIES)
    await run("restore", backup, *flags(store))
    assert await held(store) == ENTRIES


async def test_a_table_that_is_opened_during_the_restore_wins(store, backup, stack):
    log, theirs = await open_store(store), [Entry(1, b"{}", b"{}")]
    stack.push_async_callback(log.close)
    reports = restore(log.commits, backup.read_bytes().splitlines)
    await anext(reports)
    await put(store, theirs)
    with pytest.raises(BlackjackError, match="changed during the restore"):
        await anext(reports)
    assert await held(store) == theirs


async def test_a_backup_never_joins_two_histories(home, stack):
    await put(home, ENTRIES)
    log = await open_store(home)
    stack.push_async_callback(log.close)
    read = log.commits.read

    async def read_and_rewrite(*args):
        page = await read(*args)
        await log.commits.delete("t")
        await put(home, [entry._replace(private=b"[]") for entry in ENTRIES])
        return page

    log.commits.read = read_and_rewrite
    with pytest.raises(Rewritten):
        await back_up(log.commits, ["t"], io.BytesIO())


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-200], "Line 23 of this backup is cut off or damaged"),
        (lambda data: data[: data.rindex(b"{")], "cut off after line 23"),
        (lambda data: data.replace(b"Bob", b"Rob"), "does not match its checksum"),
        (lambda data: data.replace(b'backup":2', b'backup":3'), "format '3', which is newer"),
        (lambda data: data * 2, "Keep one backup in a file"),
        (lambda _: ENTRIES[0].commit, "This is a saved log"),
        (lambda _: b"", "does not start a backup"),
    ],
)
async def test_nothing_is_restored_from_a_spoilt_backup(run, home, backup, spoil, message):
    backup.write_bytes(spoil(backup.read_bytes()))
    assert message in await run("restore", backup, status=1)
    assert await held(home, "a") == []


async def test_a_backup_can_come_through_a_pipe_however_it_was_saved(blackjack, home, backup):
    await blackjack.run("restore", "-", input=gzip.compress(backup.read_text().replace("\n", "\r\n").encode("utf-16")))
    assert await held(home) == ENTRIES


async def test_a_backup_replaces_no_file_and_needs_its_tables(run, backup, tmp_path):
    old, before = ("--data", tmp_path / "old"), backup.read_bytes()
    assert "add --force" in await run("backup", "t", "-o", backup, *old, status=1)
    assert "no table 'u'" in await run("backup", "u", "-o", backup, "--force", *old, status=1)
    assert "no table 'u'" in await run("restore", backup, "u", status=1)
    assert backup.read_bytes() == before


@pytest.mark.parametrize(
    ("answer", "left"), [("", ENTRIES), ("n\n", ENTRIES), (" Y\r\n", [])], ids=["end", "no", "yes"]
)
async def test_delete_asks_first(run, home, monkeypatch, answer, left):
    await put(home, ENTRIES)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(answer.encode())))
    assert "with its 11 commits" in await run("delete", "t", status=1 if left else 0)
    assert await held(home) == left


async def test_a_backup_from_release_1_opens_whole(run, store, start_server, client_of):
    await run("restore", Path(__file__).parents[2] / "data/formats/backup-1.jsonl", *flags(store))
    table = await (await client_of(await start_server(store), token="a" * 32)).join("friday")
    await table.move("stand")
    assert (table.seq, table.seat.funds) == (4, 11_000)


async def test_the_slower_of_two_backups_to_one_name_fails(run, backup, tmp_path, monkeypatch):
    async def overtaken(*args):
        (tmp_path / "same").write_text("the faster")
        return await back_up(*args)

    monkeypatch.setattr("blackjack_clients.cli.commands.backup.back_up", overtaken)
    assert "meanwhile" in await run("backup", "--data", tmp_path / "old", "-o", tmp_path / "same", status=1)
    assert (tmp_path / "same").read_text() == "the faster"


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP", *["SIGKILL"] * (sys.platform == "linux")])
async def test_a_backup_that_is_stopped_leaves_no_file(blackjack, backup, tmp_path, stop):
    (tmp_path / "out").mkdir()
    script = f"""
import os, signal
from blackjack_clients.cli import main
from blackjack_clients.machine import files
from blackjack_server.store.backup.file_format import Writer
Writer.finish = lambda _: os.kill(os.getpid(), signal.{stop})
if {stop != "SIGKILL"}: files._unnamed_file = lambda _: None
main()"""
    args = ("-c", script, "backup", "--data", tmp_path / "old", "-o", tmp_path / "out" / "b")
    number = signal.Signals[stop]
    assert await (await blackjack.start(*args, program=sys.executable)).ended() in (128 + number, -number)
    assert not list((tmp_path / "out").iterdir())


async def test_a_full_temporary_folder_is_named(blackjack, backup):
    limited = f"ulimit -f 1; cat {backup} | {BLACKJACK} restore -"
    process = await blackjack.start("-c", limited, program="/bin/sh")
    assert await process.ended() == 1 and "to the temporary folder" in process.output


async def test_a_whole_store_or_backup_is_verified_at_once(run, store, tmp_path):
    def named(table, old=b"", new=b""):
        changed = [(seq, commit.replace(old, new), private.replace(old, new)) for seq, commit, private in ENTRIES]
        return [Entry(seq, commit.replace(b'"t"', f'"{table}"'.encode()), rest) for seq, commit, rest in changed]

    await put(store, ENTRIES)
    await run("backup", "-o", file := tmp_path / "backup", *flags(store))
    report = await run("verify", "--all", *flags(store))
    assert report.startswith("OK: 1 table, 11 commits, 2 rounds.") and await run("verify", file) == report
    file.write_bytes(file.read_bytes().rpartition(b'{"entries"')[0])
    assert "cut off" in await run("verify", file, status=1)

    await put(store, named("crooked", b'"net":750', b'"net":751'), "crooked")
    await put(store, named("shoeless", b'"secret"', b'"lost"'), "shoeless")
    await run("backup", "--force", "-o", file, *flags(store))
    report = await run("verify", *flags(store), status=1)
    assert "Table 'crooked'" in report and "lost its shoe's secret" in report and "2 of 3 tables failed" in report
    assert await run("verify", file, status=1) == report


async def test_a_chat_user_has_their_hand_on_a_new_machine(run, tmp_path, monkeypatch):
    await run("chat", "newgame", "--user", "7")
    hand, remote = await run("chat", "status", "--user", "7"), token_for("ws://elsewhere", "Ann")
    await run("backup", "-o", file := tmp_path / "backup")
    assert remote.encode() not in b"".join(files_in(file.read_bytes().splitlines()).values())
    monkeypatch.setenv("BLACKJACK_HOME", str(tmp_path / "new"))
    await run("restore", file)
    assert await run("chat", "status", "--user", "7") == hand
    monkeypatch.setenv("BLACKJACK_HOME", str(tmp_path / "used"))
    own = await run("chat", "status", "--user", "7")
    assert "another player's token" in await run("restore", file)
    assert await run("chat", "status", "--user", "7") == own
