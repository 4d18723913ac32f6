"""Finding a round in a log."""

import msgspec

from blackjack_protocol import Commit
from blackjack_protocol.wire.requests import UNREADABLE

from .interface import Commits, DamagedLog

_WINDOW, _GUESSES = 8, 6

_decode = msgspec.json.Decoder(Commit).decode


def commit_of(json: bytes) -> Commit:
    try:
        return _decode(json)
    except UNREADABLE:
        raise DamagedLog("one of its earlier commits is damaged") from None


async def before_round(log: Commits, table: str, head: int, number: int) -> int:
    """The last `seq` before round `number` is dealt.

    Rounds are of much the same length, so interpolation finds it in a few reads of any log. Bisection is the fallback.
    """
    low, high, low_round, high_round, reads = 0, head, 0, 0, 0
    while low < high:
        if not high_round:
            guess = high
        elif reads < _GUESSES:
            guess = low + (high - low) * (2 * (number - low_round) - 1) // (2 * (high_round - low_round))
        else:
            guess = (low + high) // 2
        after, reads = max(low, min(guess - _WINDOW // 2, high - _WINDOW)), reads + 1
        entries = await log.read(table, after, min(_WINDOW, high - after))
        for seq, entry in enumerate(entries, after + 1):
            if (found := commit_of(entry.commit).round) >= number:
                high, high_round = seq - 1, found
                break
            low, low_round = seq, found
        if not entries:
            high = after
    return low
