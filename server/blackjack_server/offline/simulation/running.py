"""A run, in batches of a fixed size that each have their own seed. So it is the same on any number of cores."""

from collections import Counter
from collections.abc import Callable, Generator
from functools import partial

from blackjack_protocol import Rules
from blackjack_protocol.game.shuffle import seeded_secret

from . import game_engine
from .plan import Engine, Plan
from .results import Tally
from .workers import cores, shared

_FAST_BATCH = 1_000_000
_WORTH_A_PROCESS = 4
"""Fast batches that take about as long as a process does to start."""


def simulate(
    rules: Rules, plan: Plan, rounds: int, seed: int, engine: Engine, workers: int | None = None
) -> Generator[Tally, None, None]:
    """Yield the running tally after each batch. Closing the generator ends its processes."""
    if engine == Engine.GAME:
        size, play, most = game_engine.BATCH, partial(game_engine.play_batch, rules, plan), cores()
    else:
        from .fast import make_tables, play_batch

        size, play = _FAST_BATCH, partial(play_batch, make_tables(rules, plan))
        most = min(cores(), rounds // (size * _WORTH_A_PROCESS))
    batches, batch = range(0, rounds, size), partial(_batch, play, seed, rounds, size)
    workers = min(workers or most, len(batches))
    tally: Tally = Counter()
    for part in shared(batch, batches, workers) if workers > 1 else map(batch, batches):
        tally = tally + part
        yield tally


def _batch(play: Callable[[int, int], Tally], seed: int, rounds: int, size: int, first: int) -> Tally:
    return play(int.from_bytes(seeded_secret(seed, first)), min(size, rounds - first))
