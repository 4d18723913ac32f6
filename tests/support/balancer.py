"""A load balancer on loopback that can misbehave."""

import asyncio
import contextlib
import random


class Balancer:
    """Sends each connection to one of `ports`. `mute` swallows what servers send, and leaves the sockets open.

    `carried` is all that was sent, either way.
    """

    def __init__(self, ports, chance=random):
        self.ports, self._chance = ports, chance
        self._links, self._muted, self._lags = {}, set(), {}
        self.carried = bytearray()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"ws://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()
        await asyncio.gather(*self._links.values())

    def cut(self, share=1.0):
        for writer in list(self._links):
            if self._chance.random() < share:
                writer.transport.abort()

    def mute(self):
        self._muted.update(self._links)

    def slow_the_newest(self, seconds):
        self._lags[list(self._links)[-1]] = seconds

    async def _relay(self, reader, writer):
        self._links[writer] = asyncio.current_task()
        with contextlib.suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._chance.choice(self.ports))
            await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))
        writer.close()
        del self._links[writer]

    async def _copy(self, reader, writer):
        with contextlib.suppress(OSError):
            while (data := await reader.read(65536)) and not writer.is_closing():
                self.carried += data
                if writer in self._lags:
                    await asyncio.sleep(self._lags[writer])
                if writer not in self._muted:
                    writer.write(data)
        writer.close()
