"""Finding a round in a log."""

import msgspec

from blackjack_protocol import Commit
from blackjack_protocol.excerpt import Reader
from blackjack_protocol.requests import UNREADABLE

from .interface import Commits, DamagedLog

_decode = msgspec.json.Decoder(Commit).decode


def commit_of(json: bytes) -> Commit:
    try:
        return _decode(json)
    except UNREADABLE:
        raise DamagedLog("one of its earlier commits is damaged") from None


async def before_round(log: Commits, table: str, head: int, number: int) -> int:
    """The last `seq` before round `number` is dealt, found by bisection."""
    low, high = 0, head
    while low < high:
        middle = (low + high + 1) // 2
        entries = await log.read(table, middle - 1, 1)
        if entries and commit_of(entries[0].commit).round < number:
            low = middle
        else:
            high = middle - 1
    return low


def json_reader(log: Commits, table: str) -> Reader:
    async def read(after: int, limit: int) -> list[bytes]:
        return [entry.commit for entry in await log.read(table, after, limit)]

    return read
