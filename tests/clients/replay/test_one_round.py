"""A round is told from the commits near it, as it would be from the whole log."""

import gzip

import pytest

from blackjack_clients.replay.case import extract_round
from blackjack_clients.replay.read import excerpt
from blackjack_clients.replay.read.seekable import SeekableLog
from blackjack_clients.replay.read.steps import of_round, steps
from blackjack_clients.replay.report.history import hand_history
from blackjack_clients.replay.screen import ReplayApp
from blackjack_protocol.wire import requests
from blackjack_server.store.sqlite.database import Database
from tests.support.hands import Felt
from tests.support.logs import busy_table, entries, flags, lines, put, saved
from tests.support.waiting import until


async def near(log, number):
    async def read(after):
        for step in log[after:]:
            yield step.json

    return await excerpt.excerpt(read, next(step.commit.seq for step in log if step.commit.round == number))


def play(felt, rounds):
    for _ in range(rounds):
        felt.bet("Ann", 100)
        while felt.state.turn:
            felt.moves("stand")


@pytest.mark.parametrize("table", range(6))
async def test_every_round_of_a_busy_table_reads_the_same(table, monkeypatch):
    monkeypatch.setattr(excerpt, "LOOK_BACKS", (24, 96))
    log = list(steps(lines(busy_table(table).commits)))
    sure = 0
    for number in range(1, log[-1].commit.round + 1):
        found, whole = await near(log, number), list(of_round(log, number))
        if found:
            sure += 1
            assert [step.json for step in found] == [step.json for step in whole]
            assert {(seat.player, seat.funds) for step in found for seat in step.after.seats} <= {
                (seat.player, seat.funds) for step in whole for seat in step.after.seats
            }
            assert list(hand_history(found)) == list(hand_history(whole))
            assert extract_round(found, number) == extract_round(whole, number)
    assert sure > 0.7 * number


async def test_someone_who_sat_out_for_long_takes_the_whole_log_to_name(monkeypatch):
    monkeypatch.setattr(excerpt, "LOOK_BACKS", (8,))
    felt = Felt(seated=2, penetration=0)
    felt.bet("Ann", 100)
    felt.wait(15)
    while felt.state.turn:
        felt.moves("stand")
    play(felt, 10)
    felt.do("Bob", requests.Leave)
    play(felt, 1)
    log = list(steps(lines(felt.commits)))
    assert [bool(await near(log, number)) for number in (11, 12)] == [True, False]


@pytest.fixture(scope="module")
def long_table():
    felt = Felt(starting_funds=1_000_000, decks=1)
    play(felt, 700)
    return felt


async def test_the_commands_read_only_what_is_near(run, home, tmp_path, long_table, start_server, monkeypatch):
    await put(home, entries(long_table))
    file, server = saved(long_table, tmp_path / "t.jsonl"), await start_server()
    await server.tables["t"].sync()
    monkeypatch.setattr("blackjack_server.live.history.MOST_COMMITS", 50)
    counts, read = [], Database.read
    monkeypatch.setattr(Database, "read", lambda *args: (counts.append(len(got := read(*args))), got)[1])
    for command in (["log"], ["log", "--json"], ["replay", "--plain"], ["replay", "--case"]):
        expected = await run(*command, file, "--round", 690)
        for source in (flags(home), ("--server", server.url)):
            counts.clear()
            assert await run(*command, "t", "--round", 690, *source) == expected
            assert sum(counts) < 500 < len(long_table.commits) / 2
    for source in (flags(home), ("--server", server.url)):
        counts.clear()
        assert "this log has 700 rounds" in await run("log", "t", "--round", 701, *source, status=1)
        assert sum(counts) < 50


async def test_the_screen_opens_on_the_round_and_then_has_the_whole_log():
    log = list(steps(lines(busy_table(0).commits)))
    part = SeekableLog(of_round(log, 5))
    assert (part.deal_of(4), part.deal_before(part.deal_of(5)), part.rounds) == (None, part.first, 5)
    assert part[part.last] == log[part.last - 1]
    app = ReplayApp(part, part.deal_of(5), iter(log))
    async with app.run_test() as pilot:
        await until(lambda: app.steps is not part)
        await pilot.press("down")
        assert app.steps[app.seq].commit.round == 6


@pytest.mark.parametrize("command", ["verify", "restore", "log"])
@pytest.mark.parametrize("blank", [b"\n", b"\r\n", b" " * 100_000 + b"\n"], ids=["LF", "CRLF", "spaces"])
async def test_a_gzip_of_blank_lines_is_refused_early(run, tmp_path, command, blank):
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(blank * (1_000_000 // len(blank))) * 1000)
    assert "mostly blank lines" in await run(command, tmp_path / "bomb.gz", status=1)
