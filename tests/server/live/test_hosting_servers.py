import json
from pathlib import Path

import pytest

from blackjack_server.live import visitors
from blackjack_server.store import Entry
from tests.support.hands import player
from tests.support.logs import put

STORED = Path(__file__).parents[2] / "data/formats/redis-stream-game-night.jsonl"


@pytest.fixture
async def servers(store, start_server):
    return await start_server(store), await start_server(store)


@pytest.fixture
async def ann(servers, wire_to):
    wire = await wire_to(servers[0])
    await wire.do("create", cards=["TS", "TH", "9S", "7S"])
    await wire.do("join")
    return wire


async def test_a_kick_holds_at_once_on_a_server_that_has_not_heard_of_it(servers, ann, wire_to, monkeypatch):
    pest = await wire_to(servers[1], "Pest")
    await pest.do("watch")
    monkeypatch.setattr(type(servers[1].tables), "changed", lambda *_: None)
    kicked = await ann.do("kick", player=pest.welcome["player"])
    assert [await pest.refusal("say", text="boo"), await pest.refusal("join")] == ["not_allowed"] * 2
    assert (await pest.do("watch"))["seq"] == (await pest.do("history"))["commits"][-1]["seq"] == kicked["seq"]
    await ann.do("pardon", player="pest")
    await pest.do("say", text="sorry")
    assert (await ann.next("said"))["text"] == "sorry"
    await ann.do("lock")
    assert [await pest.refusal("say", text="boo"), await pest.refusal("join")] == ["not_allowed"] * 2
    assert {message["type"] for message in ann.received + pest.received}.isdisjoint({"who", "here"})


async def test_someone_who_spoke_and_went_can_be_kicked_and_a_stranger_cannot(servers, ann, wire_to, monkeypatch):
    monkeypatch.setattr(visitors, "ASK_SECONDS", 0.01)
    pest = await wire_to(servers[1], "Pest")
    await pest.do("say", text="boo")
    await pest.socket.close()
    await ann.do("kick", player=(await ann.next("said"))["player"])
    assert await ann.refusal("kick", player="f" * 32) == "not_allowed"


async def test_a_retried_act_is_not_made_again_on_any_server(servers, ann, wire_to):
    paused = await ann.do("pause", id="first")
    await ann.do("resume")
    again = await wire_to(servers[1], token=ann.welcome["token"])
    assert await again.do("pause", id="first") == paused
    assert not (await again.do("watch"))["state"]["paused"]


async def test_chat_says_who_is_really_speaking(server, wire_to):
    ann, bob, fake = [await wire_to(server, name) for name in ("Ann", "Bob", "Аnn")]
    await ann.do("create")
    for wire in (ann, bob):
        await wire.do("join")
    renamed = await wire_to(server, "Ann", token=bob.welcome["token"])

    async def shown(wire):
        await wire.do("say", text="hi")
        said = await bob.next("said")
        return said.get("label", said["name"])

    short = fake.welcome["player"][:6]
    assert [await shown(wire) for wire in (fake, ann, renamed)] == [f"Аnn (watching, {short})", "Ann", "Bob"]
    await fake.do("join")
    assert [await shown(wire) for wire in (fake, ann)] == ["Аnn (seat 3)", "Ann (seat 1)"]
    await ann.do("leave")
    assert [await shown(wire) for wire in (fake, ann)] == ["Аnn (seat 3)", "Ann (host, watching)"]


async def test_bad_values_are_refused_and_change_nothing(server, wire_to):
    ann = await wire_to(server)
    await ann.do("create")
    await ann.do("join")
    bad = [("finish", {"rounds": value}) for value in (-1, 101, 1.5, True, "3", None)]
    bad += [("kick", {"player": value}) for value in ("", 2, None, "x" * 65)] + [("hand_over", {})]
    bad += [("set_rules", {"rules": value}) for value in (None, [], {"min_bet": "5"})]
    assert {await ann.refusal(kind, **fields) for kind, fields in bad} == {"bad_request"}
    assert [await ann.refusal(kind, "none") for kind in ("pause", "standings")] == ["no_such_table"] * 2
    assert await ann.refusal("kick", "none", player="Bob") == "no_such_table"
    assert (await ann.do("watch"))["seq"] == 2


async def test_a_stored_game_night_opens_with_its_host_and_its_standings(home, start_server, wire_to):
    stored = map(json.loads, STORED.read_text().splitlines())
    await put(home, [Entry(seq, one["commit"].encode(), one["private"].encode()) for seq, one in enumerate(stored, 1)])
    ivy = await wire_to(await start_server(), "Ivy")
    state = (await ivy.do("join"))["state"]
    assert (state["host"], state["rules"]["min_bet"], state["ended"]["night"]) == (player("Cy").id, 500, 2)
    columns = ("name", "funds", "profit", "tonight", "hands", "won", "seated")
    assert [[row[column] for column in columns] for row in (await ivy.do("standings"))["rows"]] == [
        ["Ann", 12_000, 2000, -2000, 4, 2, True],
        ["Cy", 10_000, 0, 500, 4, 2, True],
        ["Bob", 7000, -3000, 0, 1, 0, False],
    ]


async def test_acts_and_results_that_a_rollback_loses_are_gone_from_the_server_too(redis, start_server, wire_to):
    server = await start_server(redis.url)
    ann, bob = await wire_to(server), await wire_to(server, "Bob")
    await ann.do("create", cards=["AS", "9H", "KS", "7S"])
    await ann.do("join")
    earlier = redis.client.dump("blackjack:{t}:log")
    await ann.do("bet", amount=1000)
    await bob.do("watch")
    await ann.do("kick", player="Bob")
    assert (await ann.do("standings"))["rows"][0]["profit"] == 1500
    redis.client.restore("blackjack:{t}:log", 0, earlier, replace=True)
    await bob.do("say", text="I am back")
    assert ((await ann.do("standings"))["rows"], (await bob.do("join"))["state"]["kicked"]) == ([], [])
