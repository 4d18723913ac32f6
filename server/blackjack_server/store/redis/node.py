"""One Redis process: the connection to it, and which run of its data that connection sees."""

import asyncio
import contextlib
import re
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError, ResponseError

from ..interface import Epoch, Health
from .address import Address
from .batcher import Batcher
from .causes import FAILURES
from .replicas import Replicas

Command = tuple[str | bytes | int, ...]

_WHICH_RUN = ("INFO", "replication")


class Node:
    """Replies are Redis's own, with no parsing by redis-py. Without `health`, its failures are no outage.

    `term` counts the failovers that led here, for a primary that was deposed and restored with its run unbroken.
    `still_named` asks the rest of the deployment whether a node is its primary.
    """

    def __init__(
        self,
        address: Address,
        health: Health | None = None,
        term: int = 0,
        still_named: Callable[["Node"], Awaitable[bool]] | None = None,
    ) -> None:
        self.address, self._term = address, term
        self._unknown = Epoch(secrets.token_hex(6), took_over=True)
        self.epoch: Epoch | None = self._unknown
        """Until the node has answered, anything may have been lost."""
        self.failing = False
        self.dropped = asyncio.Event()
        """Set when the connection is given up, and then replaced. Other connections to the node should go too."""
        self._health = health
        self._side = Batcher(lambda: self._connect(check=False))
        where = address.options.get("path") or "{}:{}".format(*address.place)
        self.replicas = Replicas(where, self._side, lambda: (still_named or Node._behind_its_name)(self))
        self._batcher = Batcher(lambda: self._connect(check=True), self._note_call, self._note_drop, self.replicas)
        self.send, self.put = self._batcher.send, self._batcher.put

    async def identify(self) -> None:
        self._note_run(await self.send(*_WHICH_RUN))

    async def _behind_its_name(self) -> bool:
        """With nobody to ask, all that can tell of a failover is that the node's name leads elsewhere."""
        self._side.reconnect()
        named = await self._side.send(*_WHICH_RUN)
        if isinstance(named, bytes) and self.epoch and self._epoch_in(named) not in (None, self.epoch):
            self._batcher.reconnect()
            return False
        return isinstance(named, bytes | ResponseError)

    def _epoch_in(self, info: bytes) -> Epoch | None:
        """Redis takes a new replication id whenever it starts or is promoted, and then keeps the old one second."""
        if len(ids := re.findall(r"master_replid2?:(\w+)", info.decode())) != 2:
            return None
        # A replica shows its primary's id, and may be promoted while this connection stays open.
        if b"role:slave" in info:
            return Epoch(f"{ids[0][:12]}-copy", took_over=True)
        name = f"{ids[0][:12]}-{self._term}" if self._term else ids[0][:12]
        return Epoch(name, took_over=bool(self._term or ids[1].strip("0")))

    def _note_run(self, info: bytes | Exception) -> None:
        self.replicas.note_info(info)
        if isinstance(info, bytes) and (epoch := self._epoch_in(info)):
            self.epoch = epoch
        elif isinstance(info, bytes | ResponseError) and self.epoch is self._unknown:
            self.epoch = None

    def _note_call(self, seconds: float, failed: bool) -> None:
        self.failing = failed
        if self._health:
            self._health.note_call(seconds, failed=failed)

    async def _connect(self, *, check: bool) -> AbstractConnection:
        connection = self.address.connection()
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            if check and self._health:
                await self._check_run(connection)
        except BaseException:
            with contextlib.suppress(*FAILURES):
                await connection.disconnect(nowait=True)
            raise
        return connection

    async def _check_run(self, connection: AbstractConnection) -> None:
        """What waits for this connection was decided under the last one's epoch, and must not outlive a failover."""
        before = self.epoch
        await connection.send_command(*_WHICH_RUN)
        try:
            self._note_run(await connection.read_response())
        except ResponseError as refusal:
            self._note_run(refusal)
        if self.epoch and self.epoch.took_over and before not in (self.epoch, self._unknown):
            raise ConnectionError("it has just failed over")

    def _note_drop(self) -> None:
        dropped, self.dropped = self.dropped, asyncio.Event()
        dropped.set()

    async def close(self) -> None:
        """What is still unanswered fails, as does all that is sent later."""
        await self._batcher.close()
        await self.replicas.close()
        self.dropped.set()


class Topology:
    """Which node takes a key's writes: here, always the same one."""

    kind = ""
    counts_all_subscribers = True
    send: Callable[..., asyncio.Future[Any]]
    """Queues a command, which must be safe to send twice. Its keys share a hash tag. An error is returned."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self.send = node.send

    def primary_of(self, key: str) -> Node:
        return self._node

    def primaries(self) -> dict[Node, int]:
        """Each primary, and a hash tag that leads to it."""
        return {self._node: 0}

    async def redirected(self, node: Node, reply: Any, command: Command) -> Any:
        """The final reply to a command, given that of the node which was asked."""
        return reply

    async def watch_replicas(self) -> None:
        """From now on, each reply waits until the replicas have all that their primary had."""
        await self._node.replicas.watch(0)

    async def close(self) -> None:
        await self._node.close()
