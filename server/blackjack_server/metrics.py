"""The server's counters, and their Prometheus form.

Each worker owns one row of plain numbers in memory that all workers share, so counting takes no
lock, and whichever worker is scraped reports for them all.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, MutableSequence
from itertools import accumulate
from typing import TYPE_CHECKING, get_args

from blackjack_protocol.errors import Code

if TYPE_CHECKING:
    from prometheus_client import Metric

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5)
_CODES = get_args(Code)

CONNECTIONS, TABLES, COMMITS, CONFLICTS, _SECONDS, _REFUSALS = range(6)
_LATENCY = _REFUSALS + len(_CODES)
ROW = _LATENCY + len(_BUCKETS) + 1


class Metrics:
    def __init__(self, rows: MutableSequence[float] | None = None, worker: int = 0) -> None:
        self._rows = array("d", bytes(8 * ROW)) if rows is None else rows
        self._start = worker * ROW

    def add(self, counter: int) -> None:
        self._rows[self._start + counter] += 1

    def set(self, gauge: int, value: int) -> None:
        self._rows[self._start + gauge] = value

    def refused(self, code: str) -> None:
        self.add(_REFUSALS + _CODES.index(code))

    def answered(self, seconds: float) -> None:
        self._rows[self._start + _SECONDS] += seconds
        self._rows[self._start + _LATENCY + bisect_left(_BUCKETS, seconds)] += 1

    def exposition(self) -> str:
        from prometheus_client import generate_latest

        return generate_latest(self).decode()

    def collect(self) -> Iterator["Metric"]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

        sums = [sum(self._rows[column::ROW]) for column in range(ROW)]
        yield GaugeMetricFamily("blackjack_connections", "Open WebSocket connections", sums[CONNECTIONS])
        yield GaugeMetricFamily("blackjack_tables", "Tables in memory", sums[TABLES])
        yield CounterMetricFamily("blackjack_commits", "Commits appended", sums[COMMITS])
        yield CounterMetricFamily("blackjack_conflicts", "Appends that lost a race", sums[CONFLICTS])
        refusals = CounterMetricFamily("blackjack_refusals", "Error replies", labels=["code"])
        for code, count in zip(_CODES, sums[_REFUSALS:_LATENCY], strict=True):
            refusals.add_metric([code], count)
        yield refusals
        buckets = list(zip([*map(str, _BUCKETS), "+Inf"], accumulate(sums[_LATENCY:]), strict=True))
        about = "From a table request's arrival to its reply"
        yield HistogramMetricFamily("blackjack_request_seconds", about, buckets, sums[_SECONDS])
