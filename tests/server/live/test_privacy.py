"""What a private table keeps from those who were removed, from the holder of a shared round, and from the lobby."""

import asyncio
import json
from typing import get_args

import pytest

from blackjack_protocol.game.shuffle import commitment, shuffled
from blackjack_protocol.wire.names import looks_private
from blackjack_server.live import reads
from blackjack_server.live.replica import Replica
from blackjack_server.store import StoreUnavailable

FIELDS = {"say": {"text": "hi"}, "read_bet": {"text": "5"}, "replay": {"round": 1}, "share": {"round": 1}}
REQUESTS = [*(read.__struct_config__.tag for read in get_args(reads.Read)), "join", "leave", "hit", "pause", "create"]


async def private_table(wire, **fields):
    table = (await wire.do("create", None, private=True, **fields))["table"]
    await wire.do("join", table)
    return table


async def play(wire, table):
    await wire.do("bet", table, amount=100, entropy="ab")
    await wire.ask("stand", table=table)


async def refused_everything(wire, table):
    assert await wire.refusal("join", table, id="sit") == "not_allowed"
    for kind in REQUESTS:
        assert await wire.refusal(kind, table, **FIELDS.get(kind, {})) == "not_allowed", kind


async def test_whoever_is_shut_out_gets_nothing_more_on_any_server(store, start_server, wire_to, monkeypatch):
    first, second = await start_server(store), await start_server(store)
    ann, bob, cy, di = (
        await wire_to(first),
        await wire_to(first, "Bob"),
        await wire_to(second, "Cy"),
        await wire_to(second, "Di"),
    )
    table = await private_table(ann)
    for wire in (bob, cy):
        await wire.do("join", table, id="sit", scenes=True)
    await di.do("watch", table)
    # The second server hears the chat, and no news of the commits before it.
    monkeypatch.setattr(second.tables, "changed", lambda _: None)
    await ann.do("kick", table, player="Bob")
    await ann.do("kick", table, player="Cy", lock=True)
    await ann.do("say", table, text="gone at last")
    for wire, last in ((bob, "Kicked"), (cy, "Locked"), (di, "Locked")):
        assert await wire.next("closed") == {"type": "closed", "table": table, "reason": "removed"}
        await refused_everything(wire, table)
        assert not any(word in json.dumps(wire.received) for word in ("gone at last", last))

    async def away(*_):
        raise StoreUnavailable("away")

    monkeypatch.setattr(Replica, "catch_up", away)
    monkeypatch.setattr(first.store.notices, "follow", away)
    await refused_everything(bob, table)


async def test_a_read_under_way_is_refused_and_a_lock_shuts_behind_a_leaver(start_server, wire_to, monkeypatch):
    ann, bob = await wire_to(await start_server()), await wire_to(server := await start_server(), "Bob")
    table, reading, kicked, history = await private_table(ann), asyncio.Event(), asyncio.Event(), reads.history

    async def slow(*arguments):
        reading.set()
        await kicked.wait()
        return await history(*arguments)

    monkeypatch.setattr(reads, "history", slow)
    await bob.do("join", table)
    cy = await wire_to(server, "Cy")
    await cy.do("join", table)
    asked = await bob.send("history", table=table)
    await reading.wait()
    await ann.do("kick", table, player="Bob", lock=True)
    kicked.set()
    assert (await bob.reply_to(asked))["code"] == "not_allowed"
    await cy.do("leave", table)
    assert (await cy.next("closed"))["reason"] == "removed"


async def test_a_shared_round_shows_that_round_and_later_its_shoe(store, start_server, wire_to):
    first = await start_server(store)
    ann = await wire_to(first)
    table = await private_table(ann, seed=1)
    await play(ann, table)
    await ann.do("finish", table, rounds=1)
    await ann.do("bet", table, amount=100)
    assert await ann.refusal("share", table, round=2) == "wrong_phase"
    await (await wire_to(first, "Latecomer")).do("join", table)
    await ann.do("stand", table)
    assert await ann.refusal("share", table, round=3) == "bad_request"
    path = (await ann.do("share", table, round=2))["path"]
    await first.store.directory.set_places({table: None})

    stranger, code = await wire_to(await start_server(store), "Stranger"), path.removeprefix("/r/")
    assert "secret" not in (await stranger.do("read_share", None, code=code))["shoe"]
    await ann.do("reshuffle", table)
    shared = await stranger.do("read_share", None, code=code.upper())
    events, shoe = [event for commit in shared["commits"] for event in commit["events"]], shared["shoe"]
    assert (events[0]["type"], events[0]["round"], events[-1]["type"]) == ("Dealt", 2, "Settled")
    secret, (hand,) = bytes.fromhex(shoe["secret"]), events[0]["hands"]
    order = shuffled(secret, tuple(shoe["entropy"]), 6, ())[shoe["start"] :]
    assert commitment(secret) == shoe["commitment"] and shoe["start"] >= 4
    assert order[:3] == [hand["cards"][0], events[0]["dealer_up"], hand["cards"][1]]
    for wrong in (code[:-1], code.replace("-2-", "-1-"), code.replace("-2-", "-9-"), "a" * 16 + code[16:], ""):
        assert await stranger.refusal("read_share", None, code=wrong) == "no_such_table"
    sent = path + json.dumps(stranger.received)
    assert not any(word in sent for word in (table[-14:], "Latecomer", "NightEnded"))


async def test_a_shared_link_keeps_its_recipe_and_a_public_one_names_the_table(start_server, clock, wire_to):
    ann = await wire_to(await start_server(clock=clock), token="a" * 32)
    table = await private_table(ann, id="1", seed=1)
    await ann.do("create")
    await ann.do("join")
    for name, path in ((table, "/r/azgz3ggnzrs2hnez-1-fjqhnutis2vhqhmo"), ("t", "/t/t/r/1")):
        await play(ann, name)
        assert (await ann.do("share", name, round=1))["path"] == path


async def test_a_private_name_whole_or_cut_off_never_opens_a_public_table(server, wire_to):
    ann = await wire_to(server)
    table = await private_table(ann)
    assert await ann.refusal("create", table) == "table_exists"
    for name in (table[:-1].upper(), table[:-9], table[:-14], table + "x0", "calm-fox-" + "a" * 14):
        assert looks_private(name)
        assert "gone, or its link was cut off" in (await ann.ask("create", table=name))["message"]
    made_up = (await ann.do("create", None))["table"]
    await ann.do("create", "lucky-fox")
    assert {row["table"] for row in (await ann.ask("tables"))["tables"]} == {made_up, "lucky-fox"}


@pytest.mark.parametrize(("seconds", "locked"), [(599, True), (600, False)])
async def test_a_public_lock_is_listed_and_kept_until_it_lapses(start_server, clock, wire_to, seconds, locked):
    ann = await wire_to(server := await start_server(clock=clock))
    for kind in ("create", "join", "lock"):
        await ann.do(kind)
    clock.advance(seconds)
    assert (await ann.ask("tables"))["tables"][0]["locked"] is locked
    assert ((await (await wire_to(server, "Bob")).ask("say", table="t", text="hi"))["type"] == "error") is locked


async def test_the_log_has_only_the_start_of_a_private_name(server, wire_to, caplog):
    caplog.set_level("INFO")
    table = await private_table(await wire_to(server))
    assert f"sat down at {table[:-10]}*." in caplog.text and table not in caplog.text
