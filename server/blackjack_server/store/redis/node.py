"""One Redis process: the connection to it, and which run of its data that connection sees."""

import asyncio
import contextlib
import re
from collections.abc import Callable
from typing import Any

import hiredis
from redis.exceptions import ConnectionError, ReadOnlyError, ResponseError

from ..interface import Epoch, Health
from .address import Address
from .batcher import Batcher, Command
from .causes import FAILURES

_pack: Callable[[Any], bytes] = hiredis.pack_command
_WHICH_RUN: Command = ("INFO", "replication")


class Node:
    """Replies are Redis's own, with no parsing by redis-py. Without `health`, its failures are no outage."""

    def __init__(self, address: Address, health: Health | None = None) -> None:
        self.address = address
        self.epoch: Epoch | None = None
        self.failing = False
        self.dropped = asyncio.Event()
        """Set when the connection is given up, and then replaced. Other connections to the node should go too."""
        self._health = health
        self._connection = address.connection()
        self._batcher = Batcher(self._exchange, self._note_call)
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

    async def _exchange(self, commands: list[Command]) -> list[Any]:
        if self._connection.is_connected:
            try:
                return await self._pipeline(commands)
            except ConnectionError:
                self._note_call(0, True)  # It may just have been cut while idle.
        if self._health:
            self._note_run(*await self._pipeline([_WHICH_RUN]))
        return await self._pipeline(commands)

    async def _pipeline(self, commands: list[Command]) -> list[Any]:
        """redis-py's connection and hiredis's packer. `Pipeline` would add a pool checkout to every batch, and
        the packer's wrapper a twentieth to the CPU of every commit."""
        replies: list[Any] = []
        demoted = False
        try:
            await self._connection.send_packed_command(b"".join(map(_pack, commands)), check_health=False)
            for _ in commands:
                try:
                    replies.append(await self._connection.read_response())
                except ResponseError as error:
                    replies.append(error.with_traceback(None))
                    demoted |= isinstance(error, ReadOnlyError)
        finally:
            # After a failover, a new connection finds the new primary behind the same name.
            if demoted or len(replies) < len(commands):
                await self._drop()
        return replies

    async def _drop(self) -> None:
        dropped, self.dropped = self.dropped, asyncio.Event()
        dropped.set()
        with contextlib.suppress(*FAILURES):
            await self._connection.disconnect(nowait=True)

    async def close(self) -> None:
        """What is still unanswered fails, as does all that is sent later."""
        await self._batcher.close()
        await self._drop()
        self.dropped.set()
