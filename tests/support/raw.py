"""A WebSocket client that sends any bytes."""

import asyncio
import json
import secrets

from websockets.frames import Frame, Opcode

REQUEST = (
    "GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n{}\r\n"
)


def masked(data, opcode=Opcode.TEXT, *, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def request_frame(type, **fields):
    return masked(json.dumps({"type": type, "id": secrets.token_hex(8)} | fields).encode())


class RawSocket:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    @classmethod
    async def open(cls, port, headers="", with_request=b""):
        raw = cls(*await asyncio.open_connection("127.0.0.1", port))
        raw.writer.write(REQUEST.format(headers).encode() + with_request)
        assert b" 101 " in await raw.reader.readuntil(b"\r\n\r\n")
        return raw

    async def frame(self):
        first, size = await self.reader.readexactly(2)
        if size > 125:
            size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8))
        return Opcode(first & 15), await self.reader.readexactly(size)

    async def message(self):
        while (frame := await self.frame())[0] is Opcode.PING:
            self.writer.write(masked(frame[1], Opcode.PONG))
        return json.loads(frame[1])

    def send(self, type, **fields):
        self.writer.write(request_frame(type, **fields))

    async def ask(self, type, **fields):
        """The next reply, which is this request's if no other is unanswered."""
        self.send(type, **fields)
        while not (message := await self.message()).get("id"):
            pass
        return message
