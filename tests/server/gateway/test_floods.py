"""No connection holds up another. The order of things is tested here, and their times in `benchmarks.abuse`."""

import asyncio
import gc
import logging
import weakref

import pytest
from websockets.frames import Close, Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from blackjack_protocol import BadInput
from blackjack_protocol.wire.requests import Create, Say
from blackjack_server.gateway import activity, framing, limits, outbox
from blackjack_server.gateway.addresses import client_address, proxy_networks
from blackjack_server.gateway.connection import Connection
from blackjack_server.gateway.http import Http
from blackjack_server.gateway.session import Session
from blackjack_server.live import registry
from blackjack_server.live.replica import Replica
from tests.support.raw import RawSocket, masked
from tests.support.waiting import until

PING = '{"type":"ping","id":"1"}'
FLOODS = {
    "one-byte frames": masked(b"x"),
    "pings": masked(b"", Opcode.PING),
    "pongs": masked(b"", Opcode.PONG),
    "fragments": masked(b"", Opcode.TEXT, fin=False) + masked(b"", Opcode.CONT),
    "requests": masked(b'{"type":"tables","id":"1"}'),
}


def allow_only(monkeypatch, request, per, count):
    (limit,) = (limit for limit in limits.BY_REQUEST[request] if limit.per == per)
    monkeypatch.setitem(limits.BY_REQUEST, request, [limit._replace(rate=limits.Rate("few", 0, count))])


@pytest.fixture
def raw_to(stack):
    async def open_raw(server, **options):
        raw = await RawSocket.open(server.port, **options)
        stack.callback(lambda: raw.writer.transport.abort())
        return raw

    return open_raw


@pytest.fixture
def frames_read(monkeypatch):
    """Its `count` goes up with each frame that a server reads."""
    read = framing.Messages.read

    def counting(self, data, start):
        found = read(self, data, start)
        counting.count += found[0] > start
        return found

    counting.count = 0
    monkeypatch.setattr(framing.Messages, "read", counting)
    return counting


@pytest.mark.parametrize("kind", FLOODS)
@pytest.mark.parametrize(("rate_limit", "most"), [(0, limits.FRAMES_A_TURN), (50, 1)])
async def test_a_flood_is_read_a_few_frames_at_a_time(kind, rate_limit, most, start_server, raw_to, frames_read):
    await raw_to(await start_server(rate_limit=rate_limit), with_request=FLOODS[kind] * 300)
    while (before := frames_read.count) < 30:
        await asyncio.sleep(0)
        assert frames_read.count - before <= most


@pytest.mark.parametrize("kind", FLOODS)
async def test_a_connection_over_its_rate_is_not_read(
    kind, start_server, raw_to, wire_to, frames_read, caplog, monkeypatch
):
    monkeypatch.setattr(limits, "frames", lambda _: limits.Rate("frames", 0, 20))
    server = await start_server(rate_limit=1, hello_seconds=600)
    (await raw_to(server)).writer.write(FLOODS[kind] * 40_000)
    await until(lambda: "is flooding" in caplog.text)
    await (await wire_to(server)).do("create")
    assert frames_read.count < 30


async def test_a_move_passes_a_strangers_reads_and_refused_moves(server, wire_to, monkeypatch):
    ann, stranger = await wire_to(server), await wire_to(server, "Stranger")
    await ann.do("create")
    asked, held = [], asyncio.Event()

    async def history(log, request, head):
        asked.append(request)
        await held.wait()

    monkeypatch.setattr("blackjack_server.live.reads.history", history)
    await stranger.do("create", "other")
    for kind, table in (("history", "t"), ("hit", "t"), ("history", "other")) * 60:
        await stranger.send(kind, table=table)
    await stranger.ask("ping")
    await until(lambda: asked)
    await ann.do("join")
    await ann.do("bet", amount=100)
    assert len(asked) == 1
    held.set()


async def test_a_connection_is_not_read_while_too_much_is_unanswered(server, wire_to, monkeypatch, frames_read):
    ann = await wire_to(server)
    await ann.do("create")
    (connection,) = server.connections
    frames_read.count = 0
    async with connection.session.reading:
        ids = [await ann.send("history", table="t") for _ in range(300)]
        await until(lambda: not connection.transport.is_reading() and connection.session.blocked)
        assert frames_read.count == limits.UNANSWERED
    await ann.reply_to(ids[-1])


async def test_chat_has_a_limit_for_each_table(start_server, wire_to, monkeypatch):
    allow_only(monkeypatch, Say, "table", 3)
    server = await start_server(rate_limit=50)
    ann, bob = await wire_to(server), await wire_to(server, "Bob")
    await ann.do("create")
    await ann.do("create", "other")
    for wire in (ann, bob, ann):
        await wire.do("say", text="hi")
    assert await bob.refusal("say", text="hi") == "rate_limited"
    await bob.do("say", "other", text="hi")
    await bob.do("join")


async def test_a_move_is_answered_before_a_crowd_has_had_its_chat(server, wire_to, monkeypatch):
    monkeypatch.setattr("blackjack_server.live.watchers._CROWD", 2)
    monkeypatch.setattr(outbox, "_CROWD_WRITES", 0)
    ann, bob, watcher = [await wire_to(server, name) for name in ("Ann", "Bob", "Cy")]
    await ann.do("create")
    for wire in (ann, bob, watcher):
        await wire.do("watch")
    await bob.do("say", text="one")
    await ann.do("join")
    await bob.do("say", text="two")
    assert [message["type"] for message in ann.news] == ["said", "commit"]
    assert server.connections.writer.crowd
    monkeypatch.setattr(outbox, "_CROWD_WRITES", 1)
    assert [(await watcher.receive()).get("text") for _ in range(3)] == ["one", None, "two"]


async def test_every_seat_has_its_scenes_before_a_crowd_has_any(server, wire_to, monkeypatch):
    monkeypatch.setattr("blackjack_server.live.watchers._CROWD", 2)
    monkeypatch.setattr(outbox, "_CROWD_WRITES", 0)
    ann, bob, watcher = [await wire_to(server, name) for name in ("Ann", "Bob", "Cy")]
    await ann.do("create")
    for wire, request in ((ann, "join"), (bob, "join"), (watcher, "watch")):
        await wire.do(request, scenes=True)
    await ann.do("bet", amount=100)
    scenes = await bob.next("scenes")
    assert scenes["scenes"][0]["lines"] == ["Ann bets $1."] and len(server.connections.writer.crowd) == 1
    monkeypatch.setattr(outbox, "_CROWD_WRITES", 1)
    assert await watcher.next("scenes") == scenes


async def test_wrong_passwords_are_slowed_for_their_address_and_logged(start_server, raw_to, monkeypatch, caplog):
    monkeypatch.setattr(limits, "WRONG_PASSWORDS", limits.Rate("wrong", 0, 2))
    server = await start_server(password="sesame", trusted_proxies=proxy_networks(["127.0.0.1"]))

    async def hello(address, password):
        raw = await raw_to(server, headers=f"X-Forwarded-For: {address}\r\n")
        raw.send("hello", protocol=1, name="Eve", password=password)
        return raw

    for guess in (None, None, None, "guess-1", "guess-2"):
        assert (await (await hello("203.0.113.9", guess)).message())["code"] == "bad_password"
    held = asyncio.create_task((await hello("203.0.113.9", "sesame")).message())
    await until(lambda: "203.0.113.9 is held back" in caplog.text)
    assert (await (await hello("203.0.113.10", "sesame")).message())["type"] == "welcome"
    assert not held.done()
    monkeypatch.setattr(limits, "WRONG_PASSWORDS", limits.Rate("wrong", 0, 1))
    assert (await held)["type"] == "welcome"
    assert "203.0.113.9 was refused hello: bad_password. That password is wrong" in caplog.text
    assert "guess-" not in caplog.text


@pytest.mark.parametrize(("trusted", "newcomer"), [(["127.0.0.0/8"], "ok"), ([], "error")])
async def test_limits_see_through_a_trusted_proxy_only(trusted, newcomer, start_server, raw_to, monkeypatch):
    allow_only(monkeypatch, Create, "address", 1)
    server = await start_server(rate_limit=50, trusted_proxies=proxy_networks(trusted))
    for hops, expected in (("203.0.113.9", "ok"), ("10.0.0.1, 203.0.113.9", "error"), ("203.0.113.10", newcomer)):
        raw = await raw_to(server, headers=f"X-Forwarded-For: {hops}\r\n")
        await raw.ask("hello", protocol=1, name="Ann")
        assert (await raw.ask("create"))["type"] == expected


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("203.0.113.1", ["198.51.100.1"], "203.0.113.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["forged, 198.51.100.1", "10.0.0.2"], "198.51.100.1"),
        ("10.0.0.1", ["198.51.100.1, unknown"], "10.0.0.1"),
        ("::ffff:10.0.0.1", ["198.51.100.1:4711"], "198.51.100.1"),
        ("::1", ["[2001:db8::7]:4711"], "2001:db8::/64"),
        ("2001:db8::8", [], "2001:db8::/64"),
    ],
)
def test_a_clients_address(peer, forwarded, expected):
    assert client_address(peer, forwarded, proxy_networks([" 10.0.0.0/8, localhost"])) == expected


def test_a_proxy_is_named_by_its_address():
    with pytest.raises(BadInput, match="'nginx' is no IP address"):
        proxy_networks(["nginx"])


async def test_the_log_says_who_plays_and_who_was_refused(start_server, wire_to, caplog):
    caplog.set_level(logging.INFO, "blackjack")
    server = await start_server()
    ann = await wire_to(server, "Ann %s")
    await ann.do("create")
    await ann.do("join")
    await ann.refusal("bet", amount=1)
    await server.close()
    who = f"'Ann %s' ({ann.welcome['player'][:8]}) from 127.0.0.1 "
    said = [line.removeprefix(who).partition(". ")[0] for line in caplog.messages]
    assert said == ["connected.", "opened t.", "sat down at t.", "was refused bet at t: bad_bet", "disconnected."]
    assert ann.welcome["token"] not in caplog.text


async def test_no_client_can_flood_the_log(start_server, wire_to, caplog):
    caplog.set_level(logging.INFO, "blackjack")
    server = await start_server()
    eve = await wire_to(server, "Eve")
    for number in range(100):
        await eve.refusal("hit", f"no-{number}")
        await eve.do("create", f"t-{number}")
    await server.close()
    assert len(caplog.messages) == sum(activity.LINES_AN_ADDRESS.values()) + 1
    assert "More from 127.0.0.1 in the last minute: no_such_table 80, opened a table 61" in caplog.messages[-1]


def test_many_addresses_cannot_flood_the_log_either(caplog):
    log = activity.Activity()
    for number in range(5000):
        log.trouble(f"address {number}", None, "flood", "floods.")
    assert len(caplog.messages) == activity.LINES_IN_ALL
    log.end_minute()
    log.trouble("address 1", None, "flood", "floods again.")
    assert caplog.messages[-1].endswith("floods again.")


def server_parts():
    kinds = (Http, Connection, Session, outbox.Outbox, ServerProtocol, Replica)
    return {(type(thing), id(thing)) for thing in gc.get_objects() if type(thing) in kinds}


async def test_what_has_come_and_gone_is_freed_without_the_collector(store, start_server, wire_to, monkeypatch):
    monkeypatch.setattr(registry, "MOST_UNWATCHED", 0)
    server = await start_server(store)
    gc.collect()
    gc.disable()
    earlier = server_parts()
    try:
        ann = await wire_to(server)
        for request in ("create", "join", "history", "hit", "leave"):
            await ann.ask(request, table="t")
        table = weakref.ref(server.tables["t"])
        await ann.socket.close()
        await until(lambda: table() is None)
        await until(lambda: server_parts() <= earlier)
    finally:
        gc.enable()


TEXT, START = masked(PING.encode()), masked(b'{"type":', fin=False)
GOODBYE = masked(Close(1000, "").serialize(), Opcode.CLOSE)


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        (masked(b'"\xff"'), 1007),
        (masked(b'"\xed\xa0\x80"'), 1007),
        (START + masked(b"\xce", Opcode.CONT), 1007),
        (START + TEXT, 1002),
        (masked(b"", Opcode.CONT), 1002),
        (Frame(Opcode.TEXT, PING.encode()).serialize(mask=False), 1002),
        (b"\xc1" + TEXT[1:], 1002),
        (b"\x81\xff" + (2**62).to_bytes(8), 1009),
    ],
    ids=lambda value: "frames" if isinstance(value, bytes) else None,  # Masks are random, and ids must not be.
)
async def test_close_codes(frames, code, server, raw_to):
    raw = await raw_to(server)
    raw.writer.write(frames + TEXT)
    opcode, data = await raw.frame()
    assert (opcode, Close.parse(data).code) == (Opcode.CLOSE, code)
    assert await raw.reader.read() == b""


async def test_a_close_amid_fragments_is_clean_though_websockets_alone_would_refuse_it(server, raw_to):
    """`Messages` clears websockets' `current_size` for this. Once the first check fails, that line can go."""
    alone = ServerProtocol(state=State.OPEN)
    alone.receive_data(START + GOODBYE)
    assert alone.close_sent.code == 1002
    raw = await raw_to(server)
    raw.writer.write(START + GOODBYE)
    assert await raw.frame() == (Opcode.CLOSE, Close(1000, "").serialize())


async def test_a_message_may_come_in_any_pieces(server, raw_to):
    raw = await raw_to(server)
    hello = '{"type":"hello","id":"1","protocol":1,"name":"Zoë"}'.encode()
    frames = masked(hello[:-3], fin=False) + masked(b"?", Opcode.PING) + masked(hello[-3:], Opcode.CONT)
    for byte in frames + masked(PING.encode().ljust(200)):
        raw.writer.write(bytes([byte]))
        await asyncio.sleep(0)
    assert await raw.frame() == (Opcode.PONG, b"?")
    assert ((await raw.message())["name"], (await raw.message())["type"]) == ("Zoë", "pong")


async def test_a_probe_that_half_closes_gets_its_answer(store, start_server):
    reader, writer = await asyncio.open_connection("127.0.0.1", (await start_server(store)).port)
    writer.write(b"GET /healthz HTTP/1.0\r\n\r\n")
    writer.write_eof()
    assert (await reader.read()).endswith(b"\r\n\r\nok\n")
    writer.close()
