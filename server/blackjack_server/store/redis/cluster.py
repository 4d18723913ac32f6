"""A Redis Cluster.

redis-py's own client asks for the slot map only after an error of its own, and drops every node's connections when
one fails. Here each primary has its connection, so one that hangs holds up only its own tables.
"""

import asyncio
import itertools
import logging
import random
from typing import Any, NamedTuple, Self

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, ClusterDownError, MovedError

from ..interface import Health
from .address import Address, Place
from .causes import unavailable
from .node import Command, Node, Topology
from .replicas import prompt_answers

_POLL_SECONDS = 0.5
_MOST_REDIRECTS = 3
_KEY_POSITIONS: dict[object, int] = {"EVAL": 3, "XINFO": 2}

_logger = logging.getLogger("blackjack")


class _Member(NamedTuple):
    """A node, as the one that is `speaking` sees it."""

    speaking: bool
    serves: bool
    heard: bool
    epoch: int


def _members(view: bytes) -> dict[bytes, _Member]:
    """From CLUSTER NODES, by id."""
    members = {}
    for name, _, flags, _, ping_sent, _, epoch, _, *slots in map(bytes.split, view.splitlines()):
        speaking = b"myself" in flags
        heard = speaking or (ping_sent == b"0" and b"fail" not in flags.replace(b"nofailover", b""))
        members[name] = _Member(speaking, bool(slots), heard, int(epoch))
    return members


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
        self._replicas: dict[Place, int] = {}
        self._ids: dict[Place, bytes] = {}
        self._guarding = False
        self._routing = asyncio.Lock()
        self.send = self._send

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

    async def watch_replicas(self) -> None:
        async with self._routing:
            self._guarding = True
            await asyncio.gather(*(node.replicas.watch(self._replicas[node.address.place]) for node in self._tags))

    async def _still_named(self, node: Node) -> bool:
        """Whether most primaries hear it as one of them, and no node knows of a later election for its slots."""
        place = node.address.place
        asking = [other.send("CLUSTER", "NODES") for other in self._informants.values()]
        views = [_members(view) for view in await prompt_answers(asking) if isinstance(view, bytes)]
        views = [view for view in views if self._ids.get(place) in view]
        ours = [view[self._ids[place]] for view in views]
        elected = max((member.epoch for member in ours if member.serves), default=-1)
        agreed = 0
        for view, member in zip(views, ours, strict=True):
            if not member.serves and max(other.epoch for other in view.values()) > elected:
                return False
            agreed += member.serves and member.heard and any(one.speaking and one.serves for one in view.values())
        return 2 * agreed > len({primary for _, _, primary in self._ranges})

    def _send(self, *command: str | bytes | int) -> asyncio.Future[Any]:
        # The command is queued at once, so that commands keep their order.
        key = command[_KEY_POSITIONS.get(command[0], 1)]
        node = self.primary_of(key.decode() if isinstance(key, bytes) else str(key))
        return asyncio.ensure_future(self._reply(node, node.send(*command), command))

    async def _reply(self, node: Node, sent: asyncio.Future[Any], command: Command) -> Any:
        return await self.redirected(node, await sent, command)

    async def redirected(self, node: Node, reply: Any, command: Command) -> Any:
        for _ in range(_MOST_REDIRECTS):
            if not isinstance(reply, AskError):
                break
            node = self._node_at((reply.host or node.address.place[0], reply.port))
            moved = isinstance(reply, MovedError)
            # The slot map has yet to show this node, so neither its epoch nor its replicas are known.
            if node not in self._tags and (moved or any(primary.replicas.known for primary in self._tags)):
                break
            if not moved:
                node.send("ASKING")
            reply = await node.send(*command)
        return reply

    def _node_at(self, place: Place) -> Node:
        if place not in self._nodes:
            self._nodes[place] = Node(self._address.at(place), self._health, still_named=self._still_named)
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
            self._replicas[places[0]], self._ids[places[0]] = len(places) - 1, nodes[0][2]
        for gone in self._informants.keys() - members:
            await self._informants.pop(gone).close()
        for new in members - self._informants.keys():
            self._informants[new] = Node(self._address.at(new))
        if sorted(ranges) != self._ranges:
            async with self._routing:
                await self._route(sorted(ranges))
        return None

    async def _route(self, ranges: list[tuple[int, int, Place]]) -> None:
        places, before = {place for _, _, place in ranges}, {place for _, _, place in self._ranges}
        for place in self._nodes.keys() - places:
            await self._nodes.pop(place).close()
        # A slot with no primary goes to some node, which says so.
        slots = [self._node_at(ranges[0][2])] * REDIS_CLUSTER_HASH_SLOTS
        for first, last, place in ranges:
            slots[first : last + 1] = [self._node_at(place)] * (last + 1 - first)
        tags, numbers = dict[Node, int](), itertools.count()
        while len(tags) < len(places):
            tags.setdefault(slots[key_slot(b"%d" % (tag := next(numbers)))], tag)
        for node, tag in tags.items():
            node.replicas.fence_on(tag)

        async def take_on(place: Place) -> None:
            node, slot = self._nodes[place], next(first for first, _, primary in ranges if primary == place)
            if self._guarding:
                # The primary that it replaces is to become its replica.
                deposed = self._slots[slot].replicas.known if self._slots[slot] not in tags else 0
                await node.replicas.watch(max(deposed, self._replicas[place]), just_promoted=bool(deposed))
            await node.identify()

        await asyncio.gather(*map(take_on, places - before))
        self._ranges, self._slots, self._tags = ranges, slots, tags
        for place in places - before if before else ():
            _logger.warning("Redis failed over, or grew. %s:%d is now a primary.", *place)

    async def close(self) -> None:
        if self._poller:
            self._poller.cancel()
            await asyncio.wait([self._poller])
        for node in (*self._nodes.values(), *self._informants.values()):
            await node.close()
