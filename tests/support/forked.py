"""A server process that starts in a few milliseconds, forked from one that has done the imports."""

import asyncio
import multiprocessing
import os
import pkgutil
import threading

from .waiting import until

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    ["blackjack_clients.cli.daemon", "blackjack_server.store.redis", "uvloop", f"{__package__}.failovers"]
)


def _serve(store, port, log, env, patches):
    from blackjack_clients.cli.daemon import serve
    from blackjack_server.gateway import Settings

    for stream in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), stream)
    os.environ.update(env)
    for name, value in patches.items():
        owner, _, attribute = name.rpartition(".")
        assert hasattr(pkgutil.resolve_name(owner), attribute), name
        setattr(pkgutil.resolve_name(owner), attribute, value)
    threading.Thread(target=lambda: (multiprocessing.parent_process().join(), os._exit(1)), daemon=True).start()
    serve(Settings(store=store, port=port, rate_limit=0))


class ForkedServer:
    """What `blackjack serve` runs, with `patches` set by their dotted names. All its runs print to the file `log`."""

    def __init__(self, store, port, log, env, patches):
        self.port, self.log, self._args = port, log, (store, port, log, env, patches)
        self.process = None
        log.touch()

    def start(self):
        self.process = _CONTEXT.Process(target=_serve, args=self._args, daemon=True)
        self.process.start()

    async def end(self, number):
        """Returns the exit status."""
        os.kill(self.process.pid, number)
        await until(lambda: self.process.exitcode is not None, 60)
        status = self.process.exitcode
        self.process.close()
        self.process = None
        return status

    async def __aenter__(self):
        await asyncio.to_thread(self.start)
        return self

    async def __aexit__(self, *_):
        if self.process:
            self.process.kill()
