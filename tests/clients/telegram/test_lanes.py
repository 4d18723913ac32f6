import asyncio

import pytest
from telegram.error import NetworkError
from telegram.request import HTTPXRequest

from blackjack_clients.telegram.lanes import Lanes, transport


async def test_a_connection_is_used_again_only_after_a_whole_reply_that_left_it_open():
    chunked = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\no\r\n1\r\nk\r\n0\r\n\r\n"
    closing = b"HTTP/1.1 502 Bad\r\nConnection: close\r\n\r\nsorry"
    cut_short = b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\no"
    connections = [[chunked, closing], [cut_short], [chunked]]

    async def serve(reader, writer):
        for reply in connections.pop(0):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(reply)
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/x"
        lanes = Lanes(url, 30)
        assert [await lanes.do_request(url, "POST") for _ in range(2)] == [(200, b"ok"), (502, b"sorry")]
        with pytest.raises(NetworkError, match="cut short"):
            await lanes.do_request(url, "POST")
        assert await lanes.do_request(url, "POST") == (200, b"ok")
        await lanes.shutdown()


def test_a_proxy_is_honoured_but_not_for_loopback(monkeypatch):
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:1")
    monkeypatch.setenv("no_proxy", "direct.invalid")
    kinds = [type(transport(f"http://{host}", 1)) for host in ("api.invalid", "direct.invalid", "127.0.0.1:8081")]
    assert kinds == [HTTPXRequest, Lanes, Lanes]
