"""Redis with replicas: alone, as a cluster or behind sentinels, quick to fail over. Every call blocks."""

import contextlib
import time

from redis.crc import key_slot

from .redis import RedisProcess, free_port

_REPLICATING = {"repl_diskless_sync_delay": 0, "appendfsync": "everysec", "hz": 10}


def wait_for(condition, seconds=120):
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "Redis never got there"
        time.sleep(0.05)
    return value


def role(node):
    return node.client.info("replication")


class _Replicated(contextlib.ExitStack):
    """Each primary has one replica. The two are a `pair`, and swap roles at each failover."""

    def __init__(self, folder, patience=1000, **settings):
        super().__init__()
        self.folder, self.patience, self.settings = folder, patience, _REPLICATING | settings
        self.pairs = []

    def __enter__(self):
        with contextlib.ExitStack() as failure:
            failure.push(self)
            self._start()
            self.settle()
            failure.pop_all()
        return self

    def _node(self, name, **settings):
        return self.enter_context(RedisProcess(self.folder / name, **self.settings | settings))

    def roles(self, table):
        """This table's primary, and its replica."""
        return sorted(self._pair_of(table), key=lambda node: role(node)["role"])

    def settle(self):
        """Wait until all is ready for a failover, and each replica has what its primary has now."""
        for pair in self.pairs:

            def linked(pair=pair):
                primary, replica = sorted(map(role, pair), key=lambda info: info["role"])
                # A replica can say that its link is up a moment before its primary counts it.
                counted = primary.get("slave0", {}).get("state") == "online"
                return primary["role"] == "master" and replica.get("master_link_status") == "up" and counted and primary

            offset = wait_for(linked)["master_repl_offset"]
            wait_for(lambda pair=pair, offset=offset: min(role(node)["master_repl_offset"] for node in pair) >= offset)
        wait_for(self._agreed)

    def cut_off(self, primary, replica):
        """The replica gets nothing more, until it is resumed."""
        replica.pause()
        primary.client.client_kill_filter(_type="replica")

    def wait_for_promotion(self, replica):
        wait_for(lambda: role(replica)["role"] == "master")


class Cluster(_Replicated):
    SLOTS = ((0, 5460), (5461, 10922), (10923, 16383))

    def _start(self):
        def node(name):
            timing = {"cluster_node_timeout": self.patience, "cluster_replica_validity_factor": 0}
            return self._node(name, cluster_enabled="yes", cluster_port=free_port(), **timing)

        self.pairs = [(node(f"{first}-a"), node(f"{first}-b")) for first, _ in self.SLOTS]
        self.nodes = [node for pair in self.pairs for node in pair]
        self.url = f"redis://{','.join(f'127.0.0.1:{node.port}' for node in self.nodes[:2])}"
        for epoch, ((primary, _), slots) in enumerate(zip(self.pairs, self.SLOTS, strict=True), 1):
            cluster(primary, "ADDSLOTSRANGE", *slots)
            cluster(primary, "SET-CONFIG-EPOCH", epoch)
        for number, one in enumerate(self.nodes):
            for other in self.nodes[:number]:
                cluster(one, "MEET", "127.0.0.1", other.port, other.settings["cluster_port"])
        for primary, replica in self.pairs:
            name = cluster(primary, "MYID")
            wait_for(lambda name=name, replica=replica: name in cluster(replica, "NODES"))
            cluster(replica, "REPLICATE", name)

    def _pair_of(self, table):
        slot = key_slot(table.encode())
        return next(pair for pair, (first, last) in zip(self.pairs, self.SLOTS, strict=True) if first <= slot <= last)

    def _agreed(self):
        def agrees(node):
            others = cluster(node, "NODES")
            return b"state:ok" in cluster(node, "INFO") and others.count(b"slave") == 3 and b"fail" not in others

        return all(map(agrees, self.nodes))

    def hand_over(self, replica):
        def promoted():
            with contextlib.suppress(AssertionError):
                cluster(replica, "FAILOVER")
                return wait_for(lambda: role(replica)["role"] == "master", 8)

        wait_for(promoted)


class Pair(_Replicated):
    """A primary and its replica, with nothing to fail them over."""

    def _start(self):
        primary = self._node("a")
        self.nodes = [primary, self._node("b", replicaof=f"127.0.0.1 {primary.port}")]
        self.pairs, self.url = [self.nodes], primary.url
        wait_for(lambda: role(primary)["connected_slaves"])

    def _pair_of(self, table):
        return self.nodes

    def _agreed(self):
        return True

    def demote_all_but(self, port):
        for node in self.nodes:
            if node.port != port:
                node.client.replicaof("127.0.0.1", port)


class Sentinels(Pair):
    def __init__(self, folder, patience=1000, count=3, **settings):
        super().__init__(folder, patience, **settings)
        self._count = count

    def _start(self):
        super()._start()
        self.sentinels = [self._sentinel(f"sentinel-{number}", self.nodes[0]) for number in range(self._count)]
        self.url = f"redis+sentinel://{','.join(f'127.0.0.1:{one.port}' for one in self.sentinels)}/cards"

    def _sentinel(self, name, primary):
        lines = [
            f"monitor cards 127.0.0.1 {primary.port} {self._count // 2 + 1}",
            f"down-after-milliseconds cards {self.patience}",
            "failover-timeout cards 2000",
            *([f"auth-pass cards {password}"] if (password := self.settings.get("requirepass")) else []),
        ]
        sentinel = self.enter_context(RedisProcess(self.folder / name, watching=lines, requirepass=password or ""))
        periods = ("INFO-PERIOD", 300, "PUBLISH-PERIOD", 200, "PING-PERIOD", 200, "TILT-PERIOD", 1000)
        sentinel.client.execute_command("SENTINEL", "DEBUG", *periods)
        return sentinel

    def _agreed(self):
        def agrees(sentinel):
            primary, replicas = sentinel.client.sentinel_master("cards"), sentinel.client.sentinel_slaves("cards")
            ready = [(one["flags"], one["master-link-status"]) for one in replicas] == [("slave", "ok")]
            named = primary["port"] == self.roles("")[0].port and primary["flags"] == "master"
            return ready and named and primary["num-other-sentinels"] == self._count - 1

        return all(map(agrees, self.sentinels))

    def hand_over(self, replica):
        self.sentinels[0].client.execute_command("SENTINEL", "FAILOVER", "cards")
        self.wait_for_promotion(replica)

    @contextlib.contextmanager
    def one_left_out(self):
        """The last sentinel gets no news of a failover, and so will demote the replica that another has promoted."""
        carriers = [one.client for one in (*self.nodes, self.sentinels[-1])]
        for client in carriers:
            client.execute_command("ACL", "SETUSER", "default", "-publish")
        yield
        for client in carriers:
            client.execute_command("ACL", "SETUSER", "default", "+publish")


def cluster(node, *command):
    return node.client.execute_command("CLUSTER", *command)
