"""Storms on a Redis with replicas, whose primaries fail too."""

import asyncio
import signal
import time
from types import MappingProxyType

from .balancer import Balancer
from .replicated import Cluster, Pair, Sentinels, role
from .storm import HANG_SECONDS, Storm
from .waiting import until


class ReplicatedStorm(Storm):
    """A primary fails only while health says that its replica is in step, so nothing at all may be lost."""

    FAILOVERS = ("kill_primary", "hang_primary", "hand_over", "lagging_failover", "unseen_failover")
    FAULTS = MappingProxyType(
        {"kill_server": 16, "stop_server": 8, "cut_players": 16, "cut_redis": 20, "pause_redis": 10}
        | {"pause_replica": 12, "cut_replica": 6, "kill_replica": 1}
        | {"kill_primary": 2, "hang_primary": 2, "hand_over": 2, "lagging_failover": 4, "unseen_failover": 1}
    )
    patience, rest = 1000, 0

    async def start_redis(self, stack):
        self.redis = await asyncio.to_thread(stack.enter_context, self.kind(self.folder, self.patience))
        self.elected = {}
        return self.redis.url

    def primary_of(self, table):
        return self.redis.roles(table)[0]

    async def settle(self):
        await asyncio.to_thread(self.redis.settle)
        await self.healthy()

    async def strike(self, fault, *others):
        self.pair = self.redis.roles(self.chance.choice(self.names))
        if fault not in self.FAILOVERS:
            return await super().strike(fault, *others)
        await self.settle()
        primary, replica = self.redis.roles(self.chance.choice(self.names))
        await asyncio.sleep(self.elected.get(replica, 0) + self.rest - time.monotonic())
        await self.rush()
        bring_back = await getattr(self, fault)(primary, replica)
        for server in self.servers:
            if not server.process:
                server.start()
        await self.promotion(primary, replica)
        self.elected[replica] = time.monotonic()
        await self.progress()
        self.timed("a promotion", self.elected[replica])
        await asyncio.to_thread(bring_back)
        await self.settle()
        return None

    def timed(self, what, since):
        self.slowest[what] = max(self.slowest[what], time.monotonic() - since)

    async def promotion(self, primary, replica):
        await asyncio.to_thread(self.redis.wait_for_promotion, replica)

    async def pause_redis(self):
        await self.pause(self.pair[0], 0.2)

    async def pause_replica(self):
        await self.pause(self.pair[1], 0.2)

    async def cut_replica(self):
        self.pair[1].client.client_kill_filter(_type="master")

    async def kill_replica(self):
        replica, killed = self.pair[1], time.monotonic()
        replica.kill()
        await asyncio.sleep(0.1)
        await self.progress()
        self.timed("a replica's death", killed)
        await asyncio.to_thread(replica.start)

    async def kill_primary(self, primary, replica):
        primary.kill()
        return primary.start

    async def hang_primary(self, primary, replica):
        primary.pause()
        return primary.resume

    async def hand_over(self, primary, replica):
        await asyncio.to_thread(self.redis.hand_over, replica)
        return lambda: None

    async def lagging_failover(self, primary, replica, *, witnesses=True):
        self.redis.cut_off(primary, replica)
        await self.rush()
        await asyncio.sleep(self.chance.uniform(0.1, 0.6))
        if not witnesses:
            await asyncio.gather(*(server.end(signal.SIGKILL) for server in self.servers))
        primary.kill()
        replica.resume()
        return primary.start

    async def unseen_failover(self, primary, replica):
        """The servers die with the primary, and start again while it is being replaced."""
        return await self.lagging_failover(primary, replica, witnesses=False)


class ReplicaStorm(ReplicatedStorm):
    """The primary has a name, which moves when its replica is promoted, as at a hosted service."""

    kind = Pair

    async def start_redis(self, stack):
        await super().start_redis(stack)
        self.name = await stack.enter_async_context(Balancer([self.redis.nodes[0].port]))
        return f"redis://127.0.0.1:{self.name.port}"

    async def hand_over(self, primary, replica):
        return lambda: None

    async def strike(self, *faults):
        self.name.carried.clear()
        await super().strike(*faults)

    async def promotion(self, primary, replica):
        replica.client.replicaof("NO", "ONE")
        replica.settings.pop("replicaof", None)
        primary.settings["replicaof"] = f"127.0.0.1 {replica.port}"
        self.name.ports = [replica.port]

    async def settle(self):
        await asyncio.to_thread(self.redis.demote_all_but, self.name.ports[0])
        await super().settle()


class SentinelStorm(ReplicatedStorm):
    kind = Sentinels
    FAILOVERS = (*ReplicatedStorm.FAILOVERS, "undone_failover")
    FAULTS = MappingProxyType(ReplicatedStorm.FAULTS | {"undone_failover": 2})

    async def undone_failover(self, primary, replica):
        """Both nodes take writes for a time, and it is the old primary's that last."""
        with self.redis.one_left_out():
            await asyncio.to_thread(self.redis.hand_over, replica)
            await until(lambda: role(replica)["role"] == "slave", HANG_SECONDS)
        await until(lambda: self.redis.sentinels[-1].client.sentinel_master("cards")["port"] == replica.port)
        return lambda: None

    async def promotion(self, primary, replica):
        if self.volley != ["undone_failover"]:
            await super().promotion(primary, replica)


class ClusterStorm(ReplicatedStorm):
    kind = Cluster
    rest = 2
    """Within two node time-outs of its election a node reuses those votes, and wins without the others knowing."""
