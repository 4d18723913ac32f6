"""A client that knows only JSON, to test the server without the client library."""

import asyncio
import json
import secrets

from websockets.asyncio.client import connect


class Wire:
    """`news` holds what came without being a reply, and `received` every message, in order."""

    def __init__(self, socket):
        self.socket, self.received, self.news = socket, [], []

    @classmethod
    async def open(cls, url, name="Ann", **hello):
        wire = cls(await connect(url, proxy=None, close_timeout=0.1))
        if name:
            wire.welcome = await wire.ask("hello", protocol=1, name=name, **hello)
        return wire

    async def receive(self):
        self.received.append(message := json.loads(await asyncio.wait_for(self.socket.recv(), 30)))
        return message

    async def send(self, type, **fields):
        request = {"type": type, "id": secrets.token_hex(8)} | fields
        await self.socket.send(json.dumps(request))
        return request["id"]

    async def ask(self, type, **fields):
        return await self.reply_to(await self.send(type, **fields))

    async def reply_to(self, request_id):
        while (message := await self.receive()).get("id") != request_id:
            self.news.append(message)
        return message

    async def do(self, type, table="t", **fields):
        """Ask something of a table, which must not be refused."""
        reply = await self.ask(type, table=table, **fields)
        assert reply["type"] != "error", reply
        return reply

    async def refusal(self, type, table="t", **fields):
        reply = await self.ask(type, table=table, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    async def next(self, type):
        """The next piece of news, or the next event, of this type."""
        while True:
            message = self.news.pop(0) if self.news else await self.receive()
            for item in (message, *message.get("events", ())):
                if item["type"] == type:
                    return item


async def http(server, path, method="GET"):
    """The status and the body."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
    writer.close()
    return int(head.split()[1]), body
