"""What the server does for a page: scenes, replays, and the look-ups that spare it any rules."""

import asyncio
import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from blackjack_protocol import PRESETS
from blackjack_protocol.view.scenes import Teller
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.mini_app import MiniAppKey, user_token
from blackjack_protocol.wire.names import player_id
from blackjack_server.store import StoreUnavailable
from tests.support.bot_api import TOKEN, launch_data, user
from tests.support.hands import Felt
from tests.support.logs import entries, put, two_rounds

SCHEMA = json.loads((Path(__file__).parents[3] / "docs" / "protocol.schema.json").read_bytes())
CARDS = ["TS", "9D", "QH", "4C", "5S"]


def kinds(wire):
    return [message["type"] for message in wire.news]


async def test_a_commit_is_followed_by_a_scene_for_each_visible_step(server, wire_to):
    ann = await wire_to(server)
    await ann.do("create", cards=CARDS)
    scene = (await ann.do("join", scenes=True))["scene"]
    assert scene["prompts"][ann.welcome["player"]]["kind"] == "bet" and scene["rules"]["preset"] == "classic"
    await ann.do("bet", amount=1000)
    ann.news.clear()
    await ann.do("stand")
    commit, message = ann.news
    assert (message["type"], message["table"], message["seq"]) == ("scenes", "t", commit["seq"])
    assert [scene["view"]["dealer_caption"] for scene in message["scenes"]] == ["shows 9", "13", "18", "18"]
    assert [scene["view"]["scene"]["stage"] for scene in message["scenes"]] == ["playing"] * 3 + ["settled"]

    for request, fields in {"replay": {"round": 1}, "read_bet": {"text": "all"}, "read_rules": {}, "ping": {}}.items():
        await ann.do(request, **fields)
    await ann.do("qr", text="http://192.168.1.20:8765/t/main")
    validator = Draft202012Validator({"$ref": "#/$defs/ServerMessage", "$defs": SCHEMA["$defs"]})
    for message in ann.received:
        validator.validate(message)


async def test_scenes_are_made_once_for_all_who_ask_and_never_for_nobody(server, wire_to, monkeypatch):
    made, scenes = [], Teller.scenes
    monkeypatch.setattr(Teller, "scenes", lambda *given: made.append(given) or scenes(*given))
    ann, bob, cy = [await wire_to(server, name) for name in ("Ann", "Bob", "Cy")]
    await ann.do("create", cards=CARDS)
    assert "scene" not in await ann.do("join")
    for wire in (bob, cy):
        await wire.do("watch", scenes=True)
    await ann.do("bet", amount=1000)
    assert await bob.next("scenes") == await cy.next("scenes")
    await bob.do("unwatch")
    await cy.do("watch")
    await ann.do("stand")
    assert len(made) == 1 and kinds(ann) == ["commit"] * 2

    await bob.do("watch", scenes=True)
    await ann.do("leave")
    assert (await bob.next("scenes"))["scenes"][0]["lines"][0] == "Ann leaves with $110."


async def test_scenes_made_for_a_move_that_was_not_stored_are_never_sent(server, wire_to, monkeypatch):
    ann = await wire_to(server)
    await ann.do("create", cards=CARDS)
    await ann.do("join", scenes=True)
    await ann.do("bet", amount=1000)
    ann.news.clear()
    with monkeypatch.context() as patch:
        commits, later = server.tables["t"].replica._commits, asyncio.get_running_loop().call_soon
        patch.setattr(commits, "append", lambda *given: later(given[-1], StoreUnavailable("It is away.")))
        assert await ann.refusal("hit") == "unavailable"
    await ann.do("stand")
    assert kinds(ann) == ["commit", "scenes"]
    first = ann.news[1]["scenes"][0]
    assert first["events"] == ["Stood"] and len(first["view"]["scene"]["seats"][0]["hands"][0]["cards"]) == 2


async def test_scenes_follow_another_servers_commits_and_a_log_that_went_back(redis, start_server, wire_to, clock):
    store = redis.url
    ann, bob = [await wire_to(await start_server(store, clock), name) for name in ("Ann", "Bob")]
    await ann.do("create", cards=CARDS)
    await ann.do("join")
    await bob.do("watch", scenes=True)
    await ann.do("bet", amount=1000)
    assert (await bob.next("scenes"))["scenes"][-1]["view"]["dealer_caption"] == "shows 9"

    rewind = redis.client.pipeline().delete(key := "blackjack:{t}:log")
    for entry, fields in redis.client.xrange(key)[:-1]:
        rewind.xadd(key, fields, id=entry)
    rewind.execute()
    await bob.do("history")
    resync = await bob.next("snapshot")
    assert (resync["id"], resync["scene"]["view"]["scene"]["stage"]) == (None, "betting")
    after = await bob.next("scenes")
    assert after["scenes"][-1]["view"]["scene"]["seats"][0]["funds"] == 10_000


async def test_ping_gives_the_servers_time(start_server, wire_to, clock):
    ann = await wire_to(await start_server(clock=clock))
    assert await ann.ask("ping", id="1") == {"type": "pong", "id": "1", "at": clock.now}
    assert {"ping", "scenes"} <= set(ann.welcome["features"]) and "telegram" not in ann.welcome["features"]


async def test_a_round_is_replayed_with_its_commits(store, start_server, wire_to):
    await put(store, entries(two_rounds()))
    ann = await wire_to(await start_server(store))
    replay = await ann.do("replay", round=1)
    assert replay["commits"] == (await ann.do("history", round=1))["commits"]
    assert (replay["round"], replay["rounds"], replay["private"]) == (1, 2, False)
    assert replay["scenes"][-1]["view"]["scene"]["stage"] == "settled"
    assert "The latest is round 2" in (await ann.ask("replay", table="t", round=10**30))["message"]
    assert [await ann.refusal("replay", round=0), await ann.refusal("replay", "nowhere", round=1)] == [
        "bad_request",
        "no_such_table",
    ]


async def test_a_round_that_comings_and_goings_have_stretched_is_refused(home, start_server, wire_to):
    felt = Felt("TS 9D QH 8C")
    felt.bet()
    for request in (requests.Join, requests.Leave) * 100:
        felt.do("Bob", request)
    await put(home, entries(felt))
    refusal = await (await wire_to(await start_server())).ask("replay", table="t", round=1)
    assert refusal["code"] == "limit_reached" and "blackjack replay t --round 1" in refusal["message"]


async def test_rules_and_bets_are_read_as_people_type_them(server, wire_to):
    ann = await wire_to(server)
    assert [choice["words"]["preset"] for choice in (await ann.ask("read_rules"))["choices"]] == list(PRESETS)
    (choice,) = (await ann.ask("read_rules", text=" 2d h17, LS "))["choices"]
    await ann.do("create", rules=choice["values"])
    assert await ann.refusal("read_bet", text="half") == "not_seated"
    assert (await ann.do("join", scenes=True))["scene"]["rules"] == choice["words"]
    assert choice["words"]["lines"][0].startswith("2 decks")
    (listing,) = (await ann.ask("tables"))["tables"]
    assert (listing["preset"], listing["stakes"]) == ("custom", "$1 to $100")
    assert [(await ann.do("read_bet", text=text))["amount"] for text in ("half", " $7 ", "1k")] == [5000, 700, 10_000]
    assert await ann.refusal("read_bet", text="lots") == "bad_bet"
    for text in ("decks=99", "6D charlie", "/etc/hostname", "[" * 500, "6D " * 200):
        assert await ann.refusal("read_rules", text=text) == "bad_rules"


async def test_qr_codes_are_bounded_in_size_and_in_rate(start_server, wire_to):
    ann = await wire_to(await start_server(rate_limit=50))
    rows = (await ann.ask("qr", text="🂡" * 75))["rows"]
    assert {len(row) for row in rows} == {len(rows)} and rows[0].startswith("11111110")
    assert await ann.refusal("qr", text="🂡" * 76) == "bad_request"
    for _ in range(30):
        await ann.send("qr", text="x")
    assert "rate_limited" in [(await ann.receive()).get("code") for _ in range(30)]


@pytest.mark.parametrize("password", [None, "sesame"])
async def test_launch_data_signs_in_the_bridges_player_and_gives_no_token(start_server, wire_to, caplog, password):
    caplog.set_level("DEBUG", "blackjack")
    key, zoe = MiniAppKey.of_bot(TOKEN, "s" * 64), user(77, "Zoe")
    data = launch_data(zoe, start_param=key.start_param("t", password or ""))
    server, keyless = await start_server(telegram=key, password=password), await start_server()
    welcome = (await wire_to(server, "Guest", telegram=data, token="t" * 32)).welcome
    assert (welcome["player"], welcome["name"], welcome["token"]) == (player_id(user_token(key.secret, 77)), "Zoe", "")
    assert "telegram" in welcome["features"]
    for where, given in ((server, data.replace("Zoe", "Eve")), (server, ""), (keyless, data)):
        refused = await wire_to(where, telegram=given, password=password)
        assert (refused.welcome["code"], await refused.refusal("watch")) == ("bad_password", "hello_first")
    passless = await wire_to(server, telegram=launch_data(zoe))
    assert passless.welcome.get("code") == ("bad_password" if password else None)
    assert data[-64:] not in caplog.text and key.secret not in caplog.text


async def test_after_a_restart_a_snapshot_shows_the_grace(start_server, clock, wire_to):
    first = await start_server(clock=clock)
    ann, bob = await wire_to(first), await wire_to(first, "Bob")
    await ann.do("create")
    await ann.do("join")
    await bob.do("join")
    await ann.do("bet", amount=100)
    assert "held_until" not in await bob.do("watch")
    await first.close()
    clock.advance(60)
    snapshot = await (await wire_to(await start_server(clock=clock))).do("watch", scenes=True)
    assert snapshot["held_until"] == snapshot["scene"]["view"]["clock"]["deadline"] == clock() + 10_000


async def test_a_typed_bet_has_spots_and_side_bets_and_their_odds_can_be_asked(server, wire_to):
    ann = await wire_to(server)
    await ann.do("create", preset="casino")
    await ann.do("join")
    stake = await ann.do("read_bet", text="10 x2 pp 1")
    assert (stake["amount"], stake["spots"], stake["side"]) == (1000, 2, {"perfect_pairs": 100})
    assert (await ann.do("advise"))["side_bets"]["perfect_pairs"] == pytest.approx(-19 / 311)
