"""Which node takes a key's writes: here, always the same one."""

import asyncio
from collections.abc import Callable
from typing import Any

from .node import Node


class Topology:
    kind = ""
    counts_all_subscribers = True
    send: Callable[..., asyncio.Future[Any]]
    """Queues a command, which must be safe to send twice. An error is returned, not raised."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self.send = node.send

    def primary_of(self, key: str) -> Node:
        return self._node

    def primaries(self) -> dict[Node, int]:
        """Each primary, and a hash tag that leads to it."""
        return {self._node: 0}

    async def close(self) -> None:
        await self._node.close()
