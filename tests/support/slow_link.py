"""A relay that delays every byte by half the latency each way, charges a round trip for each new connection, and
shares one bandwidth among all of them."""

import asyncio
import contextlib

LATENCY, BITS_A_SECOND = 0.150, 1_600_000


class SlowLink:
    def __init__(self, target: int, latency: float = LATENCY) -> None:
        self._target, self._latency, self.carried = target, latency, 0
        self._free_at = {"up": 0.0, "down": 0.0}
        self._era = 0
        self._relays: set[object] = set()

    async def start(self) -> None:
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]

    def drop(self) -> None:
        """The connections that are open carry nothing more, and nobody is told."""
        self._era += 1

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._relays.add(asyncio.current_task())  # The loop alone would not keep it.
        with contextlib.suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(self._latency)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            await asyncio.gather(self._carry(reader, far_writer, "up"), self._carry(far_reader, writer, "down"))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, way: str) -> None:
        loop, era = asyncio.get_running_loop(), self._era
        while (data := await reader.read(1460)) and era == self._era:
            self.carried += len(data)
            self._free_at[way] = max(self._free_at[way], loop.time()) + len(data) * 8 / BITS_A_SECOND
            loop.call_at(
                self._free_at[way] + self._latency / 2, lambda data=data: writer.is_closing() or writer.write(data)
            )
        if era == self._era:
            loop.call_at(max(self._free_at[way], loop.time()) + self._latency / 2 + 0.001, writer.close)
