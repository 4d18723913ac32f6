"""`blackjack serve` as a process: start-up checks, signals, and workers that share one port."""

import asyncio
import contextlib
import json
import logging
import multiprocessing
import socket
import sys
import traceback
from collections.abc import MutableSequence
from datetime import UTC, datetime
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import cast

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.names import web_address
from blackjack_server.gateway import Settings, addresses, serving
from blackjack_server.gateway.starting import start_patiently
from blackjack_server.metrics import ROW, Metrics
from blackjack_server.store import open_store

from ..machine.process import freeze_heap, log_to_stderr, on_stop_signal, run_service
from ..terminal.invite import print_link

_logger = logging.getLogger("blackjack")
_STOP_SECONDS = 10
_SPARE_FILES = 1000


class LogFormat(logging.Formatter):
    """Readable lines, or one JSON object each."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields = {"at": at, "level": record.levelname.lower(), "pid": record.process, "message": record.getMessage()}
        trace = "".join(traceback.format_exception(record.exc_info[1])) if record.exc_info else ""
        if self._as_json:
            return json.dumps(fields | ({"traceback": trace} if trace else {}))
        return f"{at[:19]}Z {record.levelname:<7} {printable(record.getMessage())}\n{trace}".rstrip()


def serve(settings: Settings, workers: int = 1, *, json_logs: bool = False) -> None:
    """Serve until SIGINT or SIGTERM."""
    if workers > 1 and sys.platform == "win32":
        raise BadInput(
            "--workers needs Linux or macOS, since Windows cannot share the port. "
            "Leave it out, or run several servers on different ports behind a proxy."
        )
    log_to_stderr(LogFormat(json_logs))
    with addresses.listen(settings.host, settings.port) as listener:
        run_service(_serve(settings, listener, workers, json_logs), open_files=settings.max_connections + _SPARE_FILES)
    _logger.info("Stopped.")


async def _serve(settings: Settings, listener: socket.socket, workers: int, json_logs: bool) -> None:
    stop = asyncio.Event()
    with on_stop_signal(stop.set, hangup=False):
        if not await start_patiently(stop, listener, lambda: _announce(settings, listener, json_logs)):
            return
        if workers == 1:
            await _work(settings, listener, Metrics(), stop)
        else:
            await _supervise(settings, listener, workers, json_logs, stop)


async def _announce(settings: Settings, listener: socket.socket, json_logs: bool) -> None:
    embedded = isinstance(settings.store, Path)
    store = await open_store(settings.store, read_only=not embedded)
    try:
        if embedded:
            await store.health.probe()  # A file on a read-only disk may open all the same.
        with contextlib.suppress(BlackjackError):  # The server itself goes on to report an outage.
            for warning in await store.health.warnings():
                _logger.warning(warning)
    finally:
        await store.close()
    host, port = listener.getsockname()[:2]
    url = settings.public_url or addresses.reachable_url(listener)
    lines = [
        f"Listening on ws://{f'[{host}]' if ':' in host else host}:{port}. Tables are kept in {store.description}",
        f"To join: blackjack play {url}/t/main",
    ]
    only_here = addresses.is_loopback(listener) and not settings.public_url
    if only_here or json_logs:
        lines.append(f"In a browser: {web_address(url)}/t/main")
    if only_here:
        lines.append("That works on this machine only. To let friends in, add --host 0.0.0.0")
    if settings.password:
        lines.append("Players need the password, in BLACKJACK_PASSWORD.")
    for line in lines:
        if json_logs:
            _logger.info(line)
        else:
            print(line, flush=True)
    if not (only_here or json_logs):
        print_link(f"{url}/t/main")


async def _work(settings: Settings, listener: socket.socket, metrics: Metrics, stop: asyncio.Event) -> None:
    async with contextlib.AsyncExitStack() as stack:

        async def start() -> None:
            await stack.enter_async_context(serving(settings, listener, metrics=metrics))

        if await start_patiently(stop, listener, start):
            freeze_heap()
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
    stopping = asyncio.create_task(stop.wait())
    while not (await asyncio.wait([stopping], timeout=1))[0]:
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
        stop = asyncio.Event()
        if parent := multiprocessing.parent_process():
            # A worker whose parent was killed must not go on holding the port.
            asyncio.get_running_loop().add_reader(parent.sentinel, stop.set)
        with on_stop_signal(stop.set, hangup=False):
            await _work(settings, listener, Metrics(cast(MutableSequence[float], rows), index), stop)

    log_to_stderr(LogFormat(json_logs))
    try:
        run_service(work(), open_files=settings.max_connections + _SPARE_FILES)
    except BlackjackError as error:
        _logger.error("%s", error)
        sys.exit(1)
