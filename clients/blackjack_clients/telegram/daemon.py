"""`blackjack telegram` as a process: its log, its signals and its limits."""

import asyncio
import contextlib
import gc
import logging
import signal
import sys
from collections.abc import Callable

from blackjack_protocol.names import printable

from ..library.tokens import home
from .bridge import Bridge
from .pacing import Pacing


class _Redacting(logging.Formatter):
    def __init__(self, describe: Callable[[object], str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._describe = describe

    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(printable, self._describe(super().format(record)).split("\n")))


def run(server: str, origin: str, token: str) -> None:
    """Deal until SIGINT or SIGTERM."""
    bridge = Bridge(server, origin, token, home() / "telegram", Pacing())
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(bridge.house.api.describe))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("blackjack.telegram").setLevel(logging.INFO)
    logging.getLogger("telegram").setLevel(logging.CRITICAL)  # It logs a traceback for what it also raises.

    new_loop: Callable[[], asyncio.AbstractEventLoop] = asyncio.new_event_loop
    if sys.platform != "win32":
        import resource

        from uvloop import new_event_loop as new_loop

        # Each active chat and player is a socket.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 10_240, min(hard, 65_536)), hard))
    # What was imported lives for good, and a collection that walks it is a pause in every chat.
    gc.freeze()
    gc.set_threshold(20_000)
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_until_stopped(bridge))


async def _until_stopped(bridge: Bridge) -> None:
    task = asyncio.create_task(bridge.run())
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    with contextlib.suppress(asyncio.CancelledError):
        await task
    logging.getLogger("blackjack.telegram").info("Stopped.")
