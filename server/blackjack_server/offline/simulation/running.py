"""A run, in batches of a fixed size that each have their own seed. So it is the same on any number of cores."""

import contextlib
import itertools
import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from functools import partial
from multiprocessing.connection import Connection

from blackjack_protocol import BlackjackError, Rules
from blackjack_protocol.game.shuffle import seeded_secret

from . import real_game
from .plan import Engine, Plan
from .results import Tally

_GAME_BATCH, _FAST_BATCH = 2000, 1_000_000
_WORTH_A_PROCESS = 4
"""Fast batches that take about as long as a process does to start."""


def simulate(
    rules: Rules, plan: Plan, rounds: int, seed: int, engine: Engine, workers: int | None = None
) -> Generator[Tally, None, None]:
    """Yield the running tally after each batch. Closing the generator ends its processes."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if engine == Engine.GAME:
        size, play, most = _GAME_BATCH, partial(real_game.play_batch, real_game.table_rules(rules, plan), plan), cores
    else:
        from .fast import play_batch
        from .fast.tables import make_tables

        size, play = _FAST_BATCH, partial(play_batch, make_tables(rules, plan))
        most = min(cores, rounds // (size * _WORTH_A_PROCESS))
    batches, batch = range(0, rounds, size), partial(_batch, play, seed, rounds, size)
    workers = min(workers or most, len(batches))
    tally: Tally = Counter()
    for part in _shared(batch, batches, workers) if workers > 1 else map(batch, batches):
        tally = tally + part
        yield tally


def _batch(play: Callable[[int, int], Tally], seed: int, rounds: int, size: int, first: int) -> Tally:
    return play(int.from_bytes(seeded_secret(seed, first)), min(size, rounds - first))


def _shared(play: Callable[[int], Tally], batches: range, workers: int) -> Iterator[Tally]:
    """Each batch's result, in order. Each process has its own pipe, so either side learns at once of a death."""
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
