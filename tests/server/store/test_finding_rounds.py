import bisect
import itertools
import random

import msgspec
import pytest

from blackjack_protocol import Commit
from blackjack_server.store import Entry
from blackjack_server.store.rounds import before_round


class Log:
    """Rounds of these lengths, after three commits with none. It counts its reads."""

    def __init__(self, lengths):
        self.starts, self.reads = list(itertools.accumulate(lengths, initial=3)), 0
        self.head = self.starts[-1]

    async def read(self, table, after, limit):
        self.reads += 1
        numbers = {seq: bisect.bisect_left(self.starts, seq) for seq in range(after + 1, after + limit + 1)}
        return [Entry(seq, msgspec.json.encode(Commit(table, seq, "", at, 0, ())), b"") for seq, at in numbers.items()]

    async def mean_reads(self, numbers):
        for number in numbers:
            assert await before_round(self, "t", self.head, number) == self.starts[min(number, len(self.starts)) - 1]
        return self.reads / len(numbers)


@pytest.mark.parametrize("rounds", [100, 100_000])
async def test_a_round_is_found_in_a_few_reads_however_long_the_log(rounds):
    log = Log(random.Random(1).choices(range(1, 15), k=rounds))
    assert await log.mean_reads([*range(1, rounds, rounds // 100), rounds, rounds + 1, 10**30]) < 5.5


async def test_a_lopsided_log_costs_no_more_than_bisection_and_the_guesses():
    assert await Log([1] * 500 + [10**6] + [2] * 500).mean_reads(range(1, 1003, 5)) < 26
