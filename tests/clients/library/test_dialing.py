"""Proxies, redirects and certificates. No name here is looked up: only a proxy on loopback is ever told one."""

import asyncio
import ssl

import pytest
import trustme

from blackjack_clients import Unreachable, connect
from blackjack_clients.library.dialing import proxy_for
from tests.support.redis import free_port


@pytest.fixture
def listen(stack):
    async def start(handle, **options):
        listener = await stack.enter_async_context(await asyncio.start_server(handle, "127.0.0.1", 0, **options))
        return listener.sockets[0].getsockname()[1]

    return start


def answering(head):
    async def handle(reader, writer):
        await reader.read(4096)
        writer.write(f"HTTP/1.1 {head}\r\nContent-Length: 0\r\n\r\n".encode())
        writer.close()

    return handle


def relaying(port, *, tunnel=False):
    async def copy(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def handle(reader, writer):
        if tunnel:
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer), return_exceptions=True)

    return handle


async def failure(url):
    with pytest.raises(Unreachable) as caught:
        async with connect(url, "Ann"):
            pass
    return str(caught.value)


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "192.168.1.20", "10.0.0.5", "100.64.0.7", "[fd00::1]", "server", "anns-laptop.local"]
)
def test_the_webs_proxy_is_not_for_a_server_nearby(host, monkeypatch):
    for name in ("HTTPS_PROXY", "http_proxy"):
        monkeypatch.setenv(name, "http://127.0.0.1:1")
    assert proxy_for(f"ws://{host}:8765") is proxy_for(f"wss://{host}") is None
    monkeypatch.setenv("WS_PROXY", "127.0.0.1:2")
    assert proxy_for(f"ws://{host}:8765") == (None if host == "127.0.0.1" else "http://127.0.0.1:2")


async def test_a_server_on_the_internet_is_reached_through_the_proxy(server, listen, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{await listen(relaying(server.port, tunnel=True))}")
    async with connect("ws://cards.example", "Ann") as client:
        assert await client.tables() == []
    monkeypatch.setenv("NO_PROXY", "cards.example")
    assert proxy_for("ws://cards.example") is None


async def test_a_proxy_that_fails_is_named_without_its_password(listen, monkeypatch):
    dead, strict = free_port(), await listen(answering("407 Proxy Authentication Required"))
    for scheme, port, cause in (
        ("http", dead, "cannot be reached"),
        ("socks5h", dead, "Could not connect"),
        ("http", strict, "407"),
        ("ftp", dead, "isn't supported"),
    ):
        monkeypatch.setenv("HTTPS_PROXY", f"{scheme}://ann:hunter2@127.0.0.1:{port}")
        message = await failure("wss://cards.example")
        assert f"The proxy {scheme}://127.0.0.1:{port} " in message
        assert (cause in message, "NO_PROXY" in message, "hunter2" in message) == (True, True, False), message


async def test_a_redirect_to_https_names_the_address_to_use(listen):
    port = await listen(answering("308 Permanent Redirect\r\nLocation: https://127.0.0.1:8443/"))
    assert "Use wss://127.0.0.1:8443 as the address" in await failure(f"ws://127.0.0.1:{port}")


async def test_a_certificate_that_is_not_trusted_names_a_cure_that_works(server, listen, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    port = await listen(relaying(server.port), ssl=context)
    assert "SSL_CERT_FILE" in await failure(f"wss://127.0.0.1:{port}")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    async with connect(f"wss://127.0.0.1:{port}", "Ann") as client:
        assert await client.tables() == []
    assert "the name that the certificate is for" in await failure(f"wss://localhost:{port}")
    assert "or try wss://" in await failure(f"ws://127.0.0.1:{port}")
    assert "or try ws://" in await failure(f"wss://127.0.0.1:{await listen(answering('400 Bad Request'))}")
