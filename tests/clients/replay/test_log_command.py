import asyncio
import errno
import gzip
import io
import json
import os
import signal
from subprocess import PIPE

import pytest

from tests.support.logs import busy_table, entries, flags, lines, put, saved, two_rounds
from tests.support.processes import BLACKJACK

FELT = two_rounds()
SAVED = b"".join(line + b"\n" for line in lines(FELT.commits)).decode()


@pytest.fixture
def file(tmp_path):
    return saved(FELT, tmp_path / "t.jsonl")


async def test_a_table_is_saved_as_history_gives_it_from_every_kind_of_source(run, home, file, server, client_of):
    await put(home, entries(FELT))
    client = await client_of(server)
    assert b"".join([line + b"\n" async for line in client.history("t")]).decode() == SAVED
    one_round = b"".join([line + b"\n" async for line in client.history("t", round=1)]).decode()
    for source in (["T"], ["t", "--data", home], ["t", "--server", server.url], [f"{server.url}/t/t"], [file]):
        assert await run("log", *source, "--json") == SAVED
        assert await run("log", *source, "--json", "--round", 1) == one_round
        assert (await run("verify", *source)).startswith("OK: table t, 11 commits, 2 rounds.")


async def test_a_log_longer_than_a_page_comes_whole(run, home, server, monkeypatch):
    monkeypatch.setattr("blackjack_clients.cli.pages._PAGE", 4)
    monkeypatch.setattr("blackjack_server.store.cursor.PAGE", 4)
    await put(home, entries(FELT))
    assert await run("log", "t", "--json") == await run("log", "t", "--json", "--server", server.url) == SAVED


async def test_the_history_tells_a_round_with_its_bets_and_funds(run, file):
    told = await run("log", file, "--round", 1)
    assert "Practice table" in told
    assert [line[18:] for line in told.splitlines() if line[:6].strip() in ("4", "6", "8")] == [
        "Ann bets $10.",
        "Ann splits: hand 1, 8♠ 10♦ (18); hand 2, 8♥ 3♠ (11).",
        "Ann doubles to $20: hand 2, 8♥ 3♠ 9♠ (20).",
    ]
    assert told.endswith("Funds: Ann $70, Bob $95.\n")
    assert await run("replay", file, "--round", 1, "--plain") == told


async def test_a_player_sees_their_own_rounds_and_the_dealer(run, file):
    told = await run("log", file, "--player", "BOB")
    for part in ("Bob has 10♠ 7♠", "The dealer draws", "Bob leaves"):
        assert part in told
    assert "Ann" not in told
    assert "Round 2" not in told


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["log", "FILE", "--round", 3], "There is no round 3: this log has 2 rounds."),
        (["log", "FILE", "--player", "bobb"], "Did you mean 'bob'?"),
        (["log", "FILE", "--follow"], "--follow needs a table"),
        (["log", "missing.jsonl"], "Cannot read missing.jsonl"),
        (["verify", "tt"], "Did you mean 't'?"),
        (["verify", "t", "--data", "nowhere"], "There is no table in nowhere"),
        (["replay", "FILE", "--at", 12, "--json"], "this log ends at seq 11"),
        (["replay", "FILE", "--case"], "Say which round"),
        (["results", "FILE", "--csv", "--json"], "Choose one"),
    ],
)
async def test_a_slip_gets_a_message(run, file, home, args, message):
    await put(home, entries(FELT))
    assert message in await run(*[file if arg == "FILE" else arg for arg in args], status=1)


async def test_an_empty_file_with_the_tables_name_does_not_hide_the_table(run, home, tmp_path, monkeypatch):
    await put(home, entries(FELT))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t").touch()
    assert await run("log", "t", "--json") == SAVED


async def test_verify_exits_1_with_the_first_bad_seq(run, file):
    file.write_text(SAVED.replace('"net":750,"funds":7750', '"net":750,"funds":7700'))
    assert "FAILED at seq 11: Settled.seats[0].funds" in await run("verify", file, status=1)


@pytest.mark.parametrize("args", [["log"], ["replay"], ["results"], ["results", "--summary"], ["replay", "--json"]])
async def test_what_came_before_the_damage_is_still_shown(run, file, args):
    file.write_text(SAVED[:-30])
    *shown, message = (await run(*args, file, status=1)).splitlines()
    assert "Ann" in "".join(shown)
    assert message.startswith(f"{file}, line 11: The commit at seq 11 is cut off.")


async def test_a_store_prints_what_it_can_of_a_table_that_the_server_refuses(run, store, start_server):
    stored = entries(FELT)
    stored[1] = stored[1]._replace(commit=b"\xff garbage")
    stored[3] = stored[3]._replace(commit=stored[3].commit.replace(b'"events":[', b'"events":[{"type":"Tipped"},'))
    del stored[9]
    await put(store, stored)
    server = await start_server(store)
    assert "cannot be read" in await run("log", "t", "--server", server.url, status=1)
    told = await run("log", "t", *flags(store))
    for part in ("! This entry cannot be read", '{"type":"Tipped"}', "expected seq 10", "Ann has A♠ K♠ (blackjack)"):
        assert part in told
    assert "Round 1, Bob: Dealer wins" in await run("log", "t", "--round", 1, *flags(store))


async def test_a_newer_table_is_saved_as_it_is(run, home):
    stored = [entry._replace(commit=entry.commit.replace(b'"format":1', b'"format":2')) for entry in entries(FELT)]
    await put(home, stored)
    assert await run("log", "t", "--json", "--data", home) == SAVED.replace('"format":1', '"format":2')


@pytest.mark.parametrize("remote", [False, True])
async def test_follow_prints_play_as_it_happens(blackjack, run, server, client_of, remote):
    client = await client_of(server)
    table = await client.join(await client.create("t", cards="T T 9 7"))
    following = await blackjack.start("log", "t", "--follow", *(["--server", server.url] if remote else []))
    await following.expect("Ann takes seat 1")
    await table.bet(1000)
    await following.expect("Ann has 10")
    await table.move("stand")
    await following.expect("Funds: Ann $110.")
    if remote:
        await run("delete", "t", "--yes")
        await following.expect("was deleted")
    else:
        following.process.send_signal(signal.SIGINT)
    assert await following.ended() == (1 if remote else 130)
    assert following.output.count("Ann takes") == 1


async def test_standard_input_may_be_gzipped_utf16(blackjack):
    state = await blackjack.run("replay", "-", "--at", 6, "--json", input=gzip.compress(SAVED.encode("utf-16")))
    assert [hand["cards"] for hand in json.loads(state)["seats"][0]["hands"]] == [["8S", "TD"], ["8H", "3S"]]


async def test_a_closed_pipe_ends_quietly(home):
    await put(home, entries(busy_table(0)))
    reader, writer = os.pipe()
    os.close(reader)
    process = await asyncio.create_subprocess_exec(BLACKJACK, "log", "t", "--json", stdout=writer, stderr=PIPE)
    os.close(writer)
    assert (await process.stderr.read(), await process.wait()) == (b"", 0)


async def test_a_full_disk_gets_a_message(run, file, monkeypatch, tmp_path):
    class Full(io.FileIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, io.TextIOWrapper(Full(tmp_path / "out", "w")) as full:
        patch.setattr("sys.stdout", full)
        assert "cut off: No space left" in await run("log", file, "--json", status=1)


async def test_a_terminal_gets_a_progress_bar(tmp_path):
    ours, theirs = os.openpty()
    file, env = saved(busy_table(2, 1000), tmp_path / "t.jsonl"), os.environ | {"TERM": "xterm"}
    process = await asyncio.create_subprocess_exec(BLACKJACK, "verify", file, stdout=PIPE, stderr=theirs, env=env)
    assert (await process.communicate())[0].startswith(b"OK")
    os.set_blocking(ours, False)
    assert b"200 commits" in os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
