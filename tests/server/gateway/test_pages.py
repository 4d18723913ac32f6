"""How the pages are served, with a small folder in place of the real one."""

import asyncio
import gzip
import random
import re
import socket
import time

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from blackjack_protocol.wire.mini_app import MiniAppKey
from blackjack_server.gateway import Settings, addresses, serving
from tests.support.raw import REQUEST, RawSocket, request_frame

FILES = {
    "index.html": '<a href="{{root}}"></a>{{preload main.js}}<img src="{{assets}}/a.png" alt="{{public}}/a.png">',
    "main.js": '// Why.\nimport { a,\n  b } from "./sub/one.js";\n/**\n * Doc.\n */\n  go("http://x"); /* 1 */\n' * 9,
    "sub/one.js": 'import "../two.js";\nimport("./later.js");\n',
    "sub/later.js": "",
    "two.js": 'export { a } from "./main.js";\n',
    "notes.txt": "not for the web",
}
PICTURE = random.Random(1).randbytes(600_000)


@pytest.fixture
def pages(tmp_path):
    (tmp_path / "pages/sub").mkdir(parents=True)
    for name, text in FILES.items():
        (tmp_path / "pages" / name).write_text(text)
    (tmp_path / "pages/a.png").write_bytes(PICTURE)
    return tmp_path / "pages"


async def get(server, path, host="127.0.0.1", accept="identity"):
    """The status, the headers and the body."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {host}\r\nAccept-Encoding: {accept}\r\n\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    status, *headers = head.decode().split("\r\n")
    return int(status.split()[1]), dict(header.split(": ", 1) for header in headers), body


async def test_a_page_links_to_its_assets_from_any_depth_and_no_get_opens_a_table(start_server, pages, wire_to):
    server = await start_server(pages=pages, public_url="wss://cards.example/game")
    server.url = f"ws://127.0.0.1:{server.port}"
    version = (await wire_to(server)).welcome["page"]
    for path, root in {"/": "./", "/t/Main?from=chat": "../", "/t/main/": "../../", "/t/main/r/3": "../../../"}.items():
        status, headers, body = await get(server, path)
        assert (status, headers["Cache-Control"], headers["Referrer-Policy"]) == (200, "no-cache", "no-referrer")
        assert re.findall(r'(?:href|src|alt)="(.*?)"', body.decode()) == [
            root,
            *(f"{root}a/{version}/{name}" for name in ("two.js", "sub/one.js", "main.js", "a.png")),
            f"https://cards.example/game/a/{version}/a.png",
        ]
    assert not server.tables.live


async def test_assets_are_lean_zipped_and_lasting_and_come_from_memory(start_server, pages, wire_to):
    server = await start_server(pages=pages)
    version = (await wire_to(server)).welcome["page"]
    (pages / "main.js").write_text("changed")
    _, headers, body = await get(server, f"/a/{version}/main.js", accept="br, GZIP;q=0.5")
    assert gzip.decompress(body) == b'import { a,\nb } from "./sub/one.js";\ngo("http://x"); /* 1 */\n' * 9
    assert "immutable" in headers["Cache-Control"] and headers["Content-Type"].startswith("text/javascript")
    assert (await get(server, f"/a/{version}/main.js", accept="gzip;q=0"))[2] == gzip.decompress(body)
    for path in ("notes.txt", "index.html", "../pages/main.js", "sub"):
        assert (await get(server, f"/a/{version}/{path}"))[0] == 404

    upgraded = await start_server(pages=pages)
    assert (await wire_to(upgraded)).welcome["page"] != version
    assert (await get(upgraded, f"/a/{version}/main.js"))[0] == 404


async def test_a_browser_may_fetch_many_files_on_one_connection_but_not_without_end(start_server, pages):
    reader, writer = await asyncio.open_connection("127.0.0.1", (await start_server(pages=pages)).port)
    for _ in range(50):
        writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", await reader.readuntil(b"\r\n\r\n"))[1]
        assert (await reader.readexactly(int(length))).endswith(b'a.png">')
    assert await reader.read() == b""
    writer.close()


@pytest.mark.parametrize("connection", ["close", "keep-alive"])
async def test_a_slow_download_is_not_cut_off(pages, connection):
    listener = addresses.listen("127.0.0.1", 0)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    async with serving(Settings(store=pages.parent, pages=pages), listener) as server:
        path = re.search('src="[.](.*?)"', (await get(server, "/"))[2].decode())[1]
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port, limit=1024)
        writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: {connection}\r\n\r\n".encode())
        await reader.readuntil(b"\r\n\r\n")
        assert any(each.transport.get_write_buffer_size() for each in server.connections)
        for each in list(server.connections):
            each.check(time.monotonic() + 30)
        assert await reader.read() == PICTURE
        writer.close()


async def test_only_telegram_may_frame_a_page_and_only_with_the_key(start_server, pages):
    for key, framers in ((None, "'none'"), (MiniAppKey.of_bot("1:a", "s" * 32), "https://web.telegram.org")):
        _, headers, _ = await get(await start_server(pages=pages, telegram=key), "/", host="localhost:8765")
        policy = headers["Content-Security-Policy"].split("; ")
        assert {"default-src 'none'", "script-src 'self'", f"frame-ancestors {framers}"} <= set(policy)
        assert "connect-src 'self' ws://localhost:8765 wss://localhost:8765" in policy


async def test_a_server_without_pages_says_how_to_sit_down(start_server):
    server = await start_server(pages=None)
    status, _, body = await get(server, "/t/main")
    assert status == 426 and f"blackjack play {server.url}/t/main" in body.decode()


async def may_connect(server, host, origin):
    """The socket goes to our own server, whatever name it gives in `Host`."""
    with socket.create_connection(("127.0.0.1", server.port)) as ours:
        try:
            await (await connect(f"ws://{host}", sock=ours, origin=origin, proxy=None)).close()
        except InvalidStatus as refused:
            assert refused.response.status_code == 403 and b"--allow-origin" in refused.response.body
            return False
        return True


async def test_a_page_is_trusted_only_under_a_name_that_no_stranger_controls(start_server, pages):
    server = await start_server(
        pages=pages, public_url="wss://cards.example:443", origins=("https://Friends.example/",)
    )
    ours = ("192.168.1.20:8765", "[::1]:8765", "localhost:8765", f"{socket.gethostname()}:1", "cards.example:8765")
    for host in ours:
        assert await may_connect(server, host, f"http://{host}") and (await get(server, "/", host))[0] == 200
    for host in ("rebound.example:8765", "127.0.0.1.rebound.example", "localhost.rebound.example"):
        assert not await may_connect(server, host, f"http://{host}")
        assert await may_connect(server, host, None), "a terminal sends no Origin, and may use any name"
        status, _, body = await get(server, "/t/main", host)
        assert status == 403 and b"--public-url" in body
    for origin, allowed in {"https://cards.example": True, "https://friends.example": True, "null": False}.items():
        assert await may_connect(server, "127.0.0.1:8765", origin) == allowed
    assert not await may_connect(server, "127.0.0.1:8765", "http://127.0.0.1:3000")


GET = b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive\r\n"


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"hello\r\n\r\n", 400),
        (GET + b"Cookie: \x01\r\n\r\n", 400),
        (GET + b"Cookie: " + b"x" * 20_000 + b"\r\n\r\n", 431),
        (GET + b"Cookie: \xff\r\n\r\n" + GET + b"\r\n", 200),
        (GET + b"Content-Length: 5\r\n\r\n", 200),
        (GET + b"Upgrade: websocket\r\n\r\n", 426),
    ],
    ids=["no HTTP", "a control character", "too long", "asks ahead", "a body", "half a handshake"],
)
async def test_an_odd_request_gets_one_answer_and_is_closed(sent, status, start_server, pages):
    reader, writer = await asyncio.open_connection("127.0.0.1", (await start_server(pages=pages)).port)
    writer.write(sent)
    assert re.findall(rb"HTTP/1.1 (\d+)", await reader.read()) == [b"%d" % status]
    writer.close()


async def test_a_socket_that_has_fetched_a_page_may_be_upgraded(start_server, pages):
    raw = RawSocket(*await asyncio.open_connection("127.0.0.1", (await start_server(pages=pages)).port))
    for byte in GET + b"\r\n":
        raw.writer.write(bytes([byte]))
        await asyncio.sleep(0)
    await raw.reader.readuntil(b'alt="')
    raw.writer.write(REQUEST.format("").encode() + request_frame("hello", protocol=1, name="Ann"))
    assert b" 101 " in await raw.reader.readuntil(b"\r\n\r\n")
    assert (await raw.message())["type"] == "welcome"
    raw.writer.close()
