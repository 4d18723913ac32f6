"""The protocol as a client in another language would meet it."""

import hashlib
import json

import pytest

STACK = ["TS", "7S", "4S", "TH", "2S", "3S"]


@pytest.fixture
async def ann(server, wire_to):
    ann = await wire_to(server)
    await ann.do("create", cards=STACK)
    await ann.do("join")
    return ann


async def test_the_player_follows_from_the_token(server, wire_to):
    welcome = (await wire_to(server)).welcome
    assert welcome["player"] == hashlib.sha256(b"player" + welcome["token"].encode()).hexdigest()[:32]
    assert (await wire_to(server, "Renamed", token=welcome["token"])).welcome["player"] == welcome["player"]
    assert welcome["url"] == server.url


async def test_hello_comes_first_and_once(server, wire_to):
    wire = await wire_to(server, None)
    assert await wire.refusal("watch") == "hello_first"
    assert await wire.refusal("hello", protocol=2, name="Ann") == "unsupported_protocol"
    for name in ("", "x" * 33, "a\x1b[2J", "a\u202eb"):
        assert await wire.refusal("hello", protocol=1, name=name) == "bad_request"
    assert await wire.refusal("hello", protocol=1, name="Ann", token="short") == "bad_request"
    await wire.do("hello", protocol=1, name="Ann")
    assert await wire.refusal("hello", protocol=1, name="Ann") == "bad_request"


async def test_every_bad_frame_gets_one_error_and_changes_nothing(ann):
    before = await ann.do("watch")
    bet = {"type": "bet", "id": "x", "table": "t", "amount": 1000}
    frames = [
        ("", None),
        ("[]", None),
        ("{", None),
        ('{"type":"watch","table":"t"}', None),
        (json.dumps(bet | {"id": 7}), None),
        (json.dumps(bet | {"id": "x" * 65}), None),
        (json.dumps(bet).encode(), "x"),
        (json.dumps(bet | {"type": "bett"}), "x"),
        (json.dumps(bet | {"amount": "1000"}), "x"),
        (json.dumps(bet | {"amount": 1000.5}), "x"),
        (json.dumps(bet | {"amount": True}), "x"),
        (json.dumps(bet | {"entropy": "AB"}), "x"),
        (json.dumps(bet | {"entropy": "ab\n"}), "x"),
        (json.dumps(bet | {"table": "t\n"}), "x"),
        (json.dumps(bet | {"table": "{t}"}), "x"),
        (json.dumps(bet | {"padding": " " * 9000}), "x"),
    ]
    for frame, request_id in frames:
        await ann.socket.send(frame)
        error = await ann.receive()
        assert (error["type"], error["code"], error["id"]) == ("error", "bad_request", request_id), frame
    assert (await ann.do("watch"))["commit_id"] == before["commit_id"]
    assert ann.news == []


async def test_a_fragmented_request_is_read_whole(ann):
    await ann.socket.send(['{"type":"watch",', '"id":"x",', '"table":"T"}'])
    assert (await ann.reply_to("x"))["table"] == "t"


async def test_a_commit_reaches_every_watcher_and_the_sender_before_its_ok(server, ann, wire_to):
    bob = await wire_to(server, "Bob")
    await bob.do("watch")
    ok = await ann.do("bet", amount=1000)
    assert ann.received[-2] == await bob.next("commit")
    assert (ann.received[-2]["seq"], ann.received[-2]["round"], ok["seq"]) == (3, 1, 3)
    await bob.do("unwatch")
    await ann.do("hit")
    await bob.ask("tables")
    assert bob.news == []


async def test_requests_to_one_table_are_answered_in_order(ann):
    ids = [await ann.send("bet", table="t", amount=1000)]
    ids += [await ann.send(kind, table="t") for kind in ("hit", "history", "hit", "stand") + ("watch",) * 600]
    await ann.reply_to(ids[-1])
    assert [message["id"] for message in ann.received if "id" in message][-len(ids) :] == ids
    assert ann.received[-1]["state"]["seats"][0]["funds"] == 11_000


async def test_a_resent_id_gets_its_seq_whatever_it_now_says(ann, server, wire_to):
    await ann.do("bet", amount=1000)
    hit = await ann.do("hit", id="once")
    again = await wire_to(server, token=ann.welcome["token"])
    assert await again.do("bet", id="once", amount=1) == hit
    assert await (await wire_to(server, "Bob")).refusal("hit", id="once") == "not_seated"
    assert (await ann.do("watch"))["seq"] == hit["seq"]


async def test_an_id_is_remembered_for_256_commits(ann):
    left = await ann.do("leave", id="once")
    for step in range(255):
        await ann.do("leave" if step % 2 else "join")
    assert await ann.do("leave", id="once") == left


async def test_creating_tables(ann):
    assert await ann.refusal("create", preset="nope") == "table_exists"
    assert await ann.refusal("create", "u", rules={"deks": 1}) == "bad_rules"
    assert await ann.refusal("create", "u", cards=["1S"]) == "bad_rules"
    assert await ann.refusal("create", "u", private=True) == "bad_request"
    for request in ("watch", "unwatch", "join", "hit", "history", "advise"):
        assert await ann.refusal(request, "u") == "no_such_table"
    public, private = await ann.ask("create", id="a"), await ann.ask("create", id="b", private=True)
    assert (public, private) == (await ann.ask("create", id="a"), await ann.ask("create", id="b", private=True))
    assert [row["table"] for row in (await ann.ask("tables"))["tables"]] == sorted([public["table"], "t"])


async def test_tables_are_listed_in_pages(ann):
    for name in "abc":
        await ann.do("create", name)
    page = await ann.ask("tables", after="A", limit=2)
    assert ([row["table"] for row in page["tables"]], page["more"]) == (["b", "c"], True)
    (row,) = (await ann.ask("tables", after="c"))["tables"]
    assert (row["seated"], row["rules"]["decks"]) == (1, 6)


async def test_history_gives_the_commits_that_were_sent(ann):
    await ann.do("bet", amount=1000)
    await ann.do("hit")
    await ann.do("stand")
    await ann.do("reshuffle")
    await ann.do("bet", amount=1000)
    assert (await ann.do("history", after=2))["commits"] == ann.news

    async def page(**fields):
        reply = await ann.do("history", **fields)
        return [commit["seq"] for commit in reply["commits"]], reply["more"]

    assert await page(limit=2) == ([1, 2], True)
    assert await page(round=1) == ([3, 4, 5], False)
    assert await page(round=1, after=3, limit=1) == ([4], True)
    assert await page(round=2) == ([7], False)
    assert await page(round=3) == await page(after=10**30) == ([], False)


async def test_chat_reaches_watchers_and_is_not_logged(server, ann, wire_to):
    bob = await wire_to(server, "Bob")
    await bob.do("say", text="[b]hi[/b] 🃏")
    said = {"type": "said", "table": "t", "player": bob.welcome["player"], "name": "Bob", "text": "[b]hi[/b] 🃏"}
    assert await ann.next("said") == said | {"label": "Bob (watching)"}
    assert await bob.refusal("say", text="a\nb") == await bob.refusal("say", text="x" * 301) == "bad_request"
    assert (await ann.do("watch"))["seq"] == 2


async def test_a_rule_of_the_wrong_type_comes_before_every_other_code(server, wire_to):
    ann, stranger = await wire_to(server), await wire_to(server, None)
    await ann.do("create")
    assert await stranger.refusal("create", rules={"decks": "6"}) == "bad_request"
    assert await ann.refusal("create", rules={"decks": "6"}) == "bad_request"
    assert await ann.refusal("create", rules={"decks": 99}) == "table_exists"
    assert await ann.refusal("create", "u", preset="nope", rules={"decks": "6"}) == "bad_request"
    assert await ann.refusal("create", "u", rules={"deks": 1, "split_by": "suit", "decks": "6"}) == "bad_request"
