"""Batches shared among processes. Each has its own pipe, so either side learns at once of the other's death."""

import contextlib
import itertools
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection

from blackjack_protocol import BlackjackError

from .results import Tally


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def shared(play: Callable[[int], Tally], batches: range, workers: int) -> Iterator[Tally]:
    """Each batch's result, in order. Closing the generator ends the processes."""
    context, pipes = multiprocessing.get_context("spawn"), []
    with contextlib.ExitStack() as stack:
        # Workers inherit the ignoring, so Ctrl-C reaches only this process, even while they start.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(workers):
                ours, theirs = context.Pipe()
                pipes.append(stack.enter_context(ours))
                process = context.Process(target=_work, args=(theirs,), daemon=True)
                with theirs:
                    process.start()
                stack.callback(process.join)
                stack.callback(process.kill)
        except OSError as error:
            raise BlackjackError(f"Cannot start {workers} workers: {error.strerror}. Use fewer --workers.") from None
        finally:
            signal.signal(signal.SIGINT, before)
        try:
            for place, pipe in enumerate(pipes):
                pipe.send((play, batches[place::workers]))
            for pipe in itertools.islice(itertools.cycle(pipes), len(batches)):
                yield pipe.recv()
        except (EOFError, OSError):
            raise BlackjackError(
                "A worker died, perhaps for want of memory. Run this again with fewer --workers."
            ) from None


def _work(pipe: Connection) -> None:
    with contextlib.suppress(EOFError, ConnectionError):
        play, batches = pipe.recv()
        for batch in batches:
            pipe.send(play(batch))
