"""Every name resolves to loopback here, and every proxy is the test's own."""

import asyncio
import base64
import contextlib
import os
import socket

import pytest
from telegram.error import NetworkError

from blackjack_clients.telegram.botapi.transport import Transport
from blackjack_protocol import BadInput


def reply(body):
    return b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)


@pytest.fixture(autouse=True)
def addresses(monkeypatch):
    """What any name resolves to. No proxy is inherited."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "direct.invalid")
    hosts, resolve = ["127.0.0.1"], socket.getaddrinfo

    def getaddrinfo(_, port, *args, **more):
        return [found for host in hosts for found in resolve(host, port, type=socket.SOCK_STREAM)]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return hosts


@pytest.fixture
async def listen():
    """Starts a server that has one talk on each connection, and returns its port."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(talk):
            async def serve(reader, writer):
                with contextlib.closing(writer):
                    await talk(reader, writer)

            server = await stack.enter_async_context(await asyncio.start_server(serve, "127.0.0.1", 0))
            return server.sockets[0].getsockname()[1]

        yield start


def answering(data):
    async def talk(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(data)

    return talk


async def post(origin):
    transport = Transport(origin, 30)
    try:
        return (await transport.do_request(f"{origin}/bot1:hush/getMe", "POST"))[1]
    finally:
        await transport.shutdown()


async def test_a_connection_is_used_again_only_after_a_whole_reply_that_left_it_open(listen):
    chunked = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\no\r\n1\r\nk\r\n0\r\n\r\n"
    closing = b"HTTP/1.1 502 Bad\r\nConnection: close\r\n\r\nsorry"
    cut_short = b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\no"
    connections = [[chunked, closing], [cut_short], [chunked]]

    async def talk(reader, writer):
        for data in connections.pop(0):
            await answering(data)(reader, writer)

    url = f"http://127.0.0.1:{await listen(talk)}/x"
    transport = Transport(url, 30)
    assert [await transport.do_request(url, "POST") for _ in range(2)] == [(200, b"ok"), (502, b"sorry")]
    with pytest.raises(NetworkError, match="cut short"):
        await transport.do_request(url, "POST")
    assert await transport.do_request(url, "POST") == (200, b"ok")
    await transport.shutdown()


async def test_an_ipv6_address_that_never_answers_gives_way_to_ipv4(listen, addresses):
    port = await listen(answering(reply(b"over IPv4")))
    addresses.insert(0, "::1")
    with contextlib.ExitStack() as stack:
        # A full backlog drops what comes next. On a machine without IPv6, the attempt fails at once instead.
        with contextlib.suppress(OSError):
            stack.enter_context(socket.create_server(("::1", port), family=socket.AF_INET6, backlog=0))
            stack.enter_context(socket.socket(socket.AF_INET6)).connect(("::1", port))
        assert await post(f"http://api.invalid:{port}") == b"over IPv4"


@pytest.mark.parametrize(("variable", "scheme"), [("http_proxy", "http://"), ("ALL_PROXY", "")])
async def test_a_proxy_is_honoured_but_not_for_loopback(listen, monkeypatch, variable, scheme):
    monkeypatch.setenv(variable, f"{scheme}127.0.0.1:{await listen(answering(reply(b'proxy')))}")
    port = await listen(answering(reply(b"direct")))
    routes = [await post(f"http://{host}:{port}") for host in ("api.invalid", "direct.invalid", "127.0.0.1")]
    assert routes == [b"proxy", b"direct", b"direct"]


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "SOCKS"])
async def test_a_socks_proxy_is_given_the_name_to_resolve(listen, monkeypatch, scheme):
    async def socks(reader, writer):
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\5\0")
        name = await reader.readexactly((await reader.readexactly(5))[4])
        await reader.readexactly(2)
        writer.write(b"\5\0\0\1" + bytes(6))
        await answering(reply(name))(reader, writer)

    monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{await listen(socks)}/")
    assert await post("http://api.invalid") == b"api.invalid"


async def test_a_proxy_gets_its_password_and_its_refusal_does_not_repeat_it(listen, monkeypatch):
    asked = []

    async def refuse(reader, writer):
        asked.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n")

    monkeypatch.setenv("HTTPS_PROXY", f"http://me:hush@127.0.0.1:{await listen(refuse)}")
    with pytest.raises(NetworkError, match=r"^The proxy answers 407 Who are you$"):
        await post("https://api.invalid")
    assert asked[0].startswith(b"CONNECT api.invalid:443 ")
    assert base64.b64encode(b"me:hush") in asked[0]


@pytest.mark.parametrize("scheme", ["http", "socks4", "socks5"])
@pytest.mark.parametrize("said", [b"", b"no protocol at all\r\n\r\n"])
async def test_a_broken_proxy_is_a_network_error_without_secrets(listen, monkeypatch, scheme, said):
    async def talk(reader, writer):
        await reader.read(4096)
        writer.write(said)

    monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:hush@127.0.0.1:{await listen(talk)}")
    with pytest.raises(NetworkError) as failed:
        await post("http://api.invalid")
    assert "hush" not in str(failed.value)


@pytest.mark.parametrize("proxy", ["ftp://me:hush@127.0.0.1", "socks5://127.0.0.1:hush", "http://"])
def test_a_variable_that_names_no_proxy_is_refused_by_name(monkeypatch, proxy):
    monkeypatch.setenv("HTTPS_PROXY", proxy)
    with pytest.raises(BadInput, match="HTTPS_PROXY names no proxy") as refused:
        Transport("https://api.invalid", 1)
    assert "hush" not in str(refused.value)
