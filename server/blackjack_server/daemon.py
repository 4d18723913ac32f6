"""`blackjack serve` as a process: start-up checks, signals, and workers that share one port."""

import asyncio
import contextlib
import gc
import logging
import multiprocessing
import signal
import socket
import sys
from collections.abc import Callable, Coroutine, MutableSequence
from multiprocessing.process import BaseProcess
from typing import cast

from blackjack_protocol import BlackjackError

from .gateway import Settings, addresses, serving
from .logs import log_to_stderr
from .metrics import ROW, Metrics
from .store import open_log

_logger = logging.getLogger("blackjack")
_STOP_SECONDS = 10


def serve(settings: Settings, workers: int = 1, *, json_logs: bool = False) -> None:
    """Serve until SIGINT or SIGTERM."""
    log_to_stderr(as_json=json_logs)
    _allow_open_files(settings.max_connections)
    with addresses.listen(settings.host, settings.port) as listener:
        _run(_serve(settings, listener, workers, json_logs))
    _logger.info("Stopped.")


async def _serve(settings: Settings, listener: socket.socket, workers: int, json_logs: bool) -> None:
    stop = _stop_signal()
    await _announce(settings, listener, json_logs)
    if workers == 1:
        await _work(settings, listener, Metrics(), stop)
    else:
        await _supervise(settings, listener, workers, json_logs, stop)


async def _announce(settings: Settings, listener: socket.socket, json_logs: bool) -> None:
    log = await open_log(settings.store)
    with contextlib.suppress(BlackjackError):  # Some hosted services do not answer INFO.
        for warning in await log.warnings():
            _logger.warning(warning)
    await log.close()
    host, port = listener.getsockname()[:2]
    url = settings.public_url or addresses.reachable_url(listener)
    lines = [
        f"Listening on ws://{f'[{host}]' if ':' in host else host}:{port}. Tables are kept in {log.description}",
        f"To join: blackjack play {url}/t/main",
    ]
    if addresses.is_loopback(listener) and not settings.public_url:
        lines.append("That works on this machine only. To let friends in, add --host 0.0.0.0")
    if settings.password:
        lines.append("Players need the password, in BLACKJACK_PASSWORD.")
    for line in lines:
        if json_logs:
            _logger.info(line)
        else:
            print(line, flush=True)


async def _work(settings: Settings, listener: socket.socket, metrics: Metrics, stop: asyncio.Event) -> None:
    async with serving(settings, listener, metrics=metrics):
        # What was imported lives for good, and a collection that walks it is a pause in every game.
        gc.freeze()
        gc.set_threshold(20_000)
        await stop.wait()


async def _supervise(
    settings: Settings, listener: socket.socket, count: int, json_logs: bool, stop: asyncio.Event
) -> None:
    context = multiprocessing.get_context("spawn")
    rows = context.RawArray("d", ROW * count)

    def start(index: int) -> BaseProcess:
        process = context.Process(target=_worker, args=(settings, listener, rows, index, json_logs))
        process.start()
        return process

    workers = [start(index) for index in range(count)]
    _logger.info("Started %d workers.", count)
    while not await _within(1, stop):
        for index, worker in enumerate(workers):
            if not worker.is_alive():
                _logger.error("Worker %s ended with status %s. Starting another.", worker.pid, worker.exitcode)
                workers[index] = start(index)
    listener.close()
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(_STOP_SECONDS)
        worker.kill()


def _worker(settings: Settings, listener: socket.socket, rows: object, index: int, json_logs: bool) -> None:
    async def work() -> None:
        stop = _stop_signal()
        if (parent := multiprocessing.parent_process()) and sys.platform != "win32":
            # A worker whose parent was killed must not go on holding the port.
            asyncio.get_running_loop().add_reader(parent.sentinel, stop.set)
        await _work(settings, listener, Metrics(cast(MutableSequence[float], rows), index), stop)

    log_to_stderr(as_json=json_logs)
    try:
        _run(work())
    except BlackjackError as error:
        _logger.error("%s", error)
        sys.exit(1)


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()


def _stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    return stop


def _run(main: Coroutine[None, None, None]) -> None:
    new_loop: Callable[[], asyncio.AbstractEventLoop] = asyncio.new_event_loop
    if sys.platform != "win32":
        from uvloop import new_event_loop as new_loop
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(main)


def _allow_open_files(connections: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = connections + 1000 if hard == resource.RLIM_INFINITY else min(connections + 1000, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
