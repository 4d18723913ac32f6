"""One Redis process: the connection to it, and which run of its data that connection sees."""

import asyncio
import contextlib
import re

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from ..interface import Epoch, Health
from .address import Address
from .batcher import Batcher
from .causes import FAILURES

_WHICH_RUN = ("INFO", "replication")


class Node:
    """Replies are Redis's own, with no parsing by redis-py. Without `health`, its failures are no outage."""

    def __init__(self, address: Address, health: Health | None = None) -> None:
        self.address = address
        self.epoch: Epoch | None = None
        self.failing = False
        self.dropped = asyncio.Event()
        """Set when the connection is given up, and then replaced. Other connections to the node should go too."""
        self._health = health
        self._batcher = Batcher(self._connect, self._note_call, self._note_drop)
        self.send = self._batcher.send

    async def identify(self) -> None:
        self._note_run(await self.send(*_WHICH_RUN))

    def _note_run(self, info: bytes | Exception) -> None:
        """Redis takes a new replication id whenever it starts or is promoted, and then keeps the old one second."""
        if isinstance(info, bytes) and len(ids := re.findall(r"master_replid2?:(\w+)", info.decode())) == 2:
            self.epoch = Epoch(ids[0][:12], took_over=any(digit != "0" for digit in ids[1]))

    def _note_call(self, seconds: float, failed: bool) -> None:
        self.failing = failed
        if self._health:
            self._health.note_call(seconds, failed=failed)

    async def _connect(self) -> AbstractConnection:
        connection = self.address.connection()
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            if self._health:
                await connection.send_command(*_WHICH_RUN)
                with contextlib.suppress(ResponseError):
                    self._note_run(await connection.read_response())
        except BaseException:
            with contextlib.suppress(*FAILURES):
                await connection.disconnect(nowait=True)
            raise
        return connection

    def _note_drop(self) -> None:
        dropped, self.dropped = self.dropped, asyncio.Event()
        dropped.set()

    async def close(self) -> None:
        """What is still unanswered fails, as does all that is sent later."""
        await self._batcher.close()
        self.dropped.set()
