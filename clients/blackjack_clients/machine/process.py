"""Starting a long-lived process, and stopping on a signal."""

import asyncio
import contextlib
import gc
import logging
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator


def log_to_stderr(formatter: logging.Formatter) -> None:
    """Our own news, and the libraries' warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("blackjack").setLevel(logging.INFO)


def run_service(main: Coroutine[None, None, None], *, open_files: int) -> None:
    """Run `main` on the fastest event loop, with room for so many sockets where the system allows it."""
    new_loop: Callable[[], asyncio.AbstractEventLoop] = asyncio.new_event_loop
    if sys.platform != "win32":
        import resource

        from uvloop import new_event_loop as new_loop

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = open_files if hard == resource.RLIM_INFINITY else min(open_files, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    # The loop gives up the interpreter at each system call, and a busy thread would keep it for 5 ms each time.
    sys.setswitchinterval(0.0002)
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(main)


def collect_rarely() -> None:
    """By default the collector runs every 700 objects, and walks the growing heap again and again during imports."""
    gc.set_threshold(20_000)


def freeze_heap() -> None:
    """Call once all is imported. That lives for good, and a collection that walks it is a pause in every game."""
    gc.freeze()
    collect_rarely()


@contextlib.contextmanager
def on_stop_signal(stop: Callable[[], object], *, hangup: bool = True) -> Iterator[None]:
    """Call `stop` on Ctrl-C, SIGTERM or a closed terminal. A service leaves out `hangup`, so that `nohup` works."""
    loop = asyncio.get_running_loop()
    numbers = [signal.SIGINT, signal.SIGTERM]
    if hangup and sys.platform != "win32":
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextlib.contextmanager
def until_interrupted(*, hangup: bool = True) -> Iterator[None]:
    """End the block quietly on a stop signal."""
    task = asyncio.current_task()
    assert task
    with on_stop_signal(task.cancel, hangup=hangup):
        try:
            yield
        except asyncio.CancelledError:
            task.uncancel()
