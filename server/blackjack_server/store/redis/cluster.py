"""A Redis Cluster.

redis-py's own client asks for the slot map only after an error of its own, and drops every node's connections when
one fails. Here each primary has its connection, so one that hangs holds up only its own tables.
"""

import asyncio
import itertools
import logging
import random
from typing import Any, Self

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, ClusterDownError, MovedError

from ..interface import Health
from .address import Address, Place
from .causes import unavailable
from .node import Node, Topology

_POLL_SECONDS = 0.5
_MOST_REDIRECTS = 3
_KEY_POSITIONS: dict[object, int] = {"EVAL": 3, "EVALSHA": 3, "XINFO": 2}

_logger = logging.getLogger("blackjack")


class Cluster(Topology):
    kind = " (cluster)"
    counts_all_subscribers = False  # A node counts only its own.

    def __init__(self, address: Address, health: Health) -> None:
        self._address, self._health = address, health
        self._informants = {address.place: Node(address)}
        """Every node, replicas too, on connections that only ask for the slot map."""
        self._nodes: dict[Place, Node] = {}
        self._ranges: list[tuple[int, int, Place]] = []
        self._slots: list[Node] = []
        self._tags: dict[Node, int] = {}
        self._poller: asyncio.Task[None] | None = None
        self.send = lambda *command: asyncio.ensure_future(self._send(*command))

    @classmethod
    async def connect(cls, address: Address, health: Health) -> Self:
        cluster = cls(address, health)
        if error := await cluster._refresh():
            await cluster.close()
            raise unavailable(address.shown, error)
        cluster._poller = asyncio.create_task(cluster._poll())
        return cluster

    def primary_of(self, key: str) -> Node:
        return self._slots[key_slot(key.encode())]

    def primaries(self) -> dict[Node, int]:
        return self._tags

    async def _send(self, *command: str | bytes | int) -> Any:
        key = command[_KEY_POSITIONS.get(command[0], 1)]
        node = self.primary_of(key.decode() if isinstance(key, bytes) else str(key))
        reply = await node.send(*command)
        for _ in range(_MOST_REDIRECTS):
            if not isinstance(reply, AskError):
                break
            node = self._node_at((reply.host or node.address.place[0], reply.port))
            if not isinstance(reply, MovedError):
                node.send("ASKING")
            elif node not in self._tags:
                break  # A failover that the slot map has yet to show. The command was decided without knowing of it.
            reply = await node.send(*command)
        return reply

    def _node_at(self, place: Place) -> Node:
        if place not in self._nodes:
            self._nodes[place] = Node(self._address.at(place), self._health)
        return self._nodes[place]

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            await self._refresh()

    async def _refresh(self) -> Exception | None:
        def doubt(place: Place) -> tuple[bool, float]:
            primary = self._nodes.get(place)
            return primary.failing if primary else self._informants[place].failing, random.random()

        place = min(self._informants, key=doubt)
        if isinstance(reply := await self._informants[place].send("CLUSTER", "SLOTS"), Exception):
            return reply
        if not reply:
            return ClusterDownError("no slot has a primary", status_code="CLUSTERDOWN")
        ranges, members = [], {self._address.place}
        for first, last, *nodes in reply:
            places = [((host or b"").decode().strip("?") or place[0], port) for host, port, *_ in nodes]
            ranges.append((first, last, places[0]))
            members.update(places)
        for gone in self._informants.keys() - members:
            await self._informants.pop(gone).close()
        for new in members - self._informants.keys():
            self._informants[new] = Node(self._address.at(new))
        if sorted(ranges) != self._ranges:
            await self._route(sorted(ranges))
        return None

    async def _route(self, ranges: list[tuple[int, int, Place]]) -> None:
        places, before = {place for _, _, place in ranges}, {place for _, _, place in self._ranges}
        for place in self._nodes.keys() - places:
            await self._nodes.pop(place).close()
        await asyncio.gather(*(self._node_at(place).identify() for place in places - before))
        # A slot with no primary goes to some node, which says so.
        slots = [self._nodes[ranges[0][2]]] * REDIS_CLUSTER_HASH_SLOTS
        for first, last, place in ranges:
            slots[first : last + 1] = [self._nodes[place]] * (last + 1 - first)
        tags, numbers = dict[Node, int](), itertools.count()
        while len(tags) < len(places):
            tags.setdefault(slots[key_slot(b"%d" % (tag := next(numbers)))], tag)
        self._ranges, self._slots, self._tags = ranges, slots, tags
        for place in places - before if before else ():
            _logger.warning("Redis failed over, or grew. %s:%d is now a primary.", *place)

    async def close(self) -> None:
        if self._poller:
            self._poller.cancel()
            await asyncio.wait([self._poller])
        for node in (*self._nodes.values(), *self._informants.values()):
            await node.close()
