"""The operator finds, bans and forgets players."""

import asyncio
import gzip
import re
import shutil
from pathlib import Path

import msgspec
import pytest

from blackjack_protocol import Refusal, events
from blackjack_protocol.wire import requests
from blackjack_server.live import forgetting, upkeep
from blackjack_server.store import open_store
from blackjack_server.store.bans import Bans
from blackjack_server.store.people import WAITING
from tests.support.hands import Felt, player
from tests.support.logs import entries, flags, game_night, held, hosted_table, put, two_rounds
from tests.support.waiting import until

FORMATS = Path(__file__).parents[2] / "data" / "formats"
ANN, BOB = player("Ann").id, player("Bob").id


@pytest.fixture
async def opened(store, stack, tmp_path, monkeypatch):
    """On Redis it has an archive."""
    monkeypatch.setenv("BLACKJACK_ARCHIVE", str(tmp_path / "archive"))
    opened = await open_store(store)
    stack.push_async_callback(opened.close)
    return opened


def all_bytes(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and "redis" not in path.relative_to(folder).parts]
    return b"".join((gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()) for path in files)


def test_every_event_has_a_name_right_after_its_bearers_id():
    """Finding and erasing names go by that."""
    kinds = [kind for kind in vars(events).values() if isinstance(kind, type) and issubclass(kind, msgspec.Struct)]
    named = [kind.__struct_fields__ for kind in kinds if kind is not events.SettledSide]
    named = [fields for fields in named if any("name" in field for field in fields)]
    assert len(named) >= 8 and all(" player name " in f" {' '.join(fields)} " for fields in named)


async def test_players_are_found_after_they_have_left(run, home):
    await put(home, entries(two_rounds()))
    await run("chat", "newgame", "--user", "12345")
    assert re.fullmatch(rf"id +name +last seen +tables\n{BOB} +Bob +[-\d]+ [:\d]+ +t\n", await run("players", " bO"))
    assert await run("players", BOB[:6].upper()) == await run("players", "Bob")
    table = re.search(r"Player .* (\w+-\w+-\w{14})\n", await run("players", "user:12345"))[1]
    assert "OK" in await run("verify", table)
    assert (await run("players")).count("\n") == 4
    assert "No player fits '1234'" in await run("players", "1234")


async def test_bans_are_listed_lifted_and_backed_up(run, store, opened, tmp_path):
    await put(store, entries(two_rounds()))
    bans, watcher = Bans(opened.lists), "f" * 32
    for whom in ("bob", "203.0.113.7", "198.51.100.9/24", "[2001:db8::1]", watcher):
        assert "is banned" in await run("ban", whom, *flags(store))
    assert "Nobody in" in await run("ban", "Bo", *flags(store), status=1)
    assert await bans.refresh() and not await bans.refresh()
    covered = [(BOB, ""), (ANN, "203.0.113.7"), (ANN, "198.51.100.200"), (ANN, "2001:db8::/64")]
    spared = [(ANN, "203.0.113.8"), (ANN, "2001:db8:1::/64"), (ANN, "an unknown address"), (ANN, "::1")]
    assert [case for case in covered + spared if bans.covers(*case)] == covered
    assert "Bob [banned]" in await run("players", *flags(store))

    await run("backup", "-o", tmp_path / "backup", *flags(store))
    assert "bans are in force: 5" in await run("restore", tmp_path / "backup", "--data", tmp_path / "new")
    assert await run("ban", "--data", tmp_path / "new") == await run("ban", *flags(store))
    for whom in ("Bob", "::ffff:203.0.113.7", watcher[:8]):
        assert "is lifted" in await run("ban", "--lift", whom, *flags(store))
    assert "no ban on 'Bob'" in await run("ban", "--lift", "Bob", *flags(store), status=1)
    assert await bans.refresh() and [case for case in covered if bans.covers(*case)] == covered[2:]


def renamed():
    felt = Felt(private=True, seated=2)
    for name in ('Ann "Q" \\ é', "Ann (bot)", "Ann"):
        felt.request(player("Ann")._replace(name=name), requests.Join(f"join{len(name)}", "t"))
    return felt


@pytest.mark.parametrize("felt", [game_night, lambda: hosted_table(0), renamed])
async def test_a_forgotten_name_is_gone_and_all_else_stays(run, store, opened, tmp_path, felt):
    await put(store, before := entries(felt()))
    if opened.archive:
        await opened.archive.trim("t", len(before) - 3)
    verdict = await run("verify", "t", *flags(store))
    assert b"Ann" in all_bytes(tmp_path)
    assert "erased from 1 table" in await run("forget", "ann", "--yes", *flags(store))
    assert await run("verify", "t", *flags(store)) == verdict
    after = await held(store)
    assert b"Ann" not in all_bytes(tmp_path) + b"".join(entry.commit for entry in after)

    def blanked(log):
        pattern = rb'"commit_id":"\w*"|"name":"An(n|onymous)([^"\\]|\\.)*"'
        return [(re.sub(pattern, b"", entry.commit), entry.private) for entry in log]

    assert blanked(after) == blanked(before)
    assert "erased from 0 tables" in await run("forget", ANN, "--yes", *flags(store))


async def test_a_name_goes_from_a_log_of_release_1(run, home, blackjack):
    shutil.copytree(FORMATS / "home-1", home)
    assert "Nothing was erased" in await blackjack.run("forget", "Ann", input="no\n", status=1)
    await blackjack.run("forget", "Ann", input="y\n")
    assert b"Ann" not in (home / "log.sqlite3").read_bytes()
    assert (await run("verify", "--all")).startswith("OK: 1 table, 14 commits")


async def test_a_player_in_mid_game_is_forgotten_on_request(run, store, opened, start_server, client_of, monkeypatch):
    for name, value in {"PERIOD_SECONDS": 0.02, "KEPT": 4, "WORTH_TRIMMING": 10}.items():
        monkeypatch.setattr(upkeep, name, value)
    first, second = await start_server(store), await start_server(store)
    zelda, bob = await client_of(first, "Zelda"), await client_of(second, "Bob")
    unwatched = await zelda.join(await zelda.create("unwatched"))
    await unwatched.unwatch()
    rules = {"starting_funds": 10_000_000}
    seats = [await zelda.join(await zelda.create("t", rules=rules)), await bob.join("t")]

    async def play_until(done):
        while not await done():
            for table in seats:
                try:
                    await (
                        table.move("stand") if table.turn else table.bet(500) if table.may_bet else asyncio.sleep(0.001)
                    )
                except Refusal as refusal:
                    assert refusal.code in ("stale_turn", "wrong_phase")

    async def far_enough():
        return seats[0].seq > 40

    async def erased():
        return not await opened.lists.size(WAITING) and all(t.state.seats[0].name == "Anonymous" for t in seats)

    await play_until(far_enough)
    await zelda.forget()
    await play_until(erased)
    await until(lambda: first.tables["unwatched"].game.state.host_name == "Anonymous")
    for table in ("t", "unwatched"):
        assert "Zelda" not in f"{await held(store, table)} {await opened.snapshots.load(table)}"
    assert (await run("verify", *flags(store))).startswith("OK: 2 tables")

    # However many ask, the next pass waits, and the queue has an end.
    monkeypatch.setattr(forgetting, "MOST_WAITING", 1)
    await forgetting.ask_to_forget(opened.lists, bob.player)
    await forgetting.forget_those_waiting(opened)
    with pytest.raises(Refusal, match="Too many"):
        await forgetting.ask_to_forget(opened.lists, ANN)


async def test_the_operator_calls_a_shoe_removes_the_host_and_cancels_a_finish(run, home, server, client_of):
    client = await client_of(server)
    table = await client.join(await client.create("t", cards="T T T 9"))
    await table.bet(500)
    await table.move("stand")
    assert "The operator asks for a new shoe." in await run("host", "t", "New", "shoe")
    assert "so already" in await run("host", "t", "reshuffle")
    for action in ("finish 3", "cancel finish", "lock", "no host"):
        assert "operator" in await run("host", "t", action)
    await until(lambda: table.state.hostless)
    assert table.state.last_round is None and "without a host" in await run("host", "t")
    for how in ((), ("--all",)):
        assert re.search(r"1/\d locked", await run("tables", *how))


async def test_two_names_can_be_erased_at_once(run, store, opened, tmp_path):
    await put(store, before := entries(game_night()))
    if opened.archive:
        await opened.archive.trim("t", len(before) - 3)
    assert await asyncio.gather(*(forgetting.forget_now(opened, each) for each in (ANN, BOB))) == [(1, [])] * 2
    assert not re.search(b'"(Ann|Bob)"', all_bytes(tmp_path) + b"".join(entry.commit for entry in await held(store)))
    assert "OK" in await run("verify", *flags(store))
