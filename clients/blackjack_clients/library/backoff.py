"""How long to wait before trying again."""

import random


def backoff(failures: int, first: float, longest: float, *, jitter: bool = False) -> float:
    """Doubles with each failure. `jitter` takes off up to half, so that a crowd does not come back at once."""
    wait = min(first * 2.0 ** min(failures, 32), longest)
    return random.uniform(wait / 2, wait) if jitter else wait
