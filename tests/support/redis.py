"""A real Redis on loopback."""

import asyncio
import itertools
import os
import random
import shutil
import signal
import socket
import subprocess
import time
from functools import cache

import platformdirs
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from .environment import ProcessGroup

_turns = itertools.count(random.SystemRandom().randrange(1000))


@cache
def redis_server():
    """`redis-server` from PATH, or else conda-forge's build, fetched once into the user's cache."""
    if found := shutil.which("redis-server"):
        return found
    prefix = platformdirs.user_cache_path("blackjack-tests") / "redis"
    if not (prefix / "complete").exists():
        from rattler import VirtualPackage, install, solve

        async def fetch():
            records = await solve(["conda-forge"], ["redis-server"], virtual_packages=VirtualPackage.detect())
            await install(records, prefix, show_progress=False)

        print(f"redis-server is not on PATH, so conda-forge's build is being fetched into {prefix}")
        asyncio.run(fetch())
        (prefix / "complete").touch()
    return str(prefix / "bin" / "redis-server")


def free_port():
    """A port below the range that the kernel hands out, so that it is still free after a restart.

    Each test worker goes round a range of its own, so a port is not given out again before it is taken.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
    while True:
        port = 12_000 + worker % 20 * 1000 + next(_turns) % 1000
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            return port


def share_ports(index, count):
    """For one of `count` processes that were forked from one worker."""
    global _turns
    _turns = itertools.cycle(range(index, 1000, count))


class RedisProcess:
    """Redis with an AOF that is synced on every write. `settings` are further `redis.conf` directives.

    With `watching`, a list of `sentinel` directives, it is a sentinel.
    """

    def __init__(self, folder, watching=(), **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.settings = {"save": "", "appendonly": "yes", "appendfsync": "always"} | settings
        self._mode = []
        if watching:
            (folder / "sentinel.conf").write_text("".join(f"sentinel {line}\n" for line in watching))
            self.settings, self._mode = settings, [folder / "sentinel.conf", "--sentinel"]
        # A sentinel cuts all of a node's clients when it changes its role.
        retry = Retry(NoBackoff(), 2)
        self.client = redis.Redis.from_url(self.url, password=settings.get("requirepass"), retry=retry)

    def start(self):
        settings = {"bind": "127.0.0.1", "port": self.port, "dir": self.folder, "logfile": "log"} | self.settings
        flags = list(self._mode)
        for key, value in settings.items():
            flags += [f"--{key.replace('_', '-')}", *str(value).split(" ")]
        self._group = ProcessGroup()
        self.process = subprocess.Popen([redis_server(), *flags], process_group=self._group.id)
        while True:
            try:
                self.client.ping()
                return self
            except redis.ConnectionError:
                assert self.process.poll() is None, (self.folder / "log").read_text()
                time.sleep(0.01)

    def kill(self):
        self._group.end()
        self.process.wait()
        self.client.connection_pool.disconnect()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
