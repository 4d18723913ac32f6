import pytest

from tests.support.audit import HARM
from tests.support.failovers import SentinelStorm
from tests.support.storm import Storm


async def test_no_acknowledged_move_is_lost_or_doubled_through_each_kind_of_fault(tmp_path):
    storm = Storm(tmp_path, seed=1, think=0.02)
    counts = await storm.run([fault] for fault in storm.FAULTS)
    assert counts["faults"] == 6
    assert not any(counts[name] for name in HARM), counts


@pytest.mark.parametrize("wait", [True, False])
async def test_a_failover_that_no_server_saw_loses_moves_only_without_the_wait_and_never_repeats_a_shoe(wait, tmp_path):
    counts = await SentinelStorm(tmp_path, seed=1, tables=1, think=0.01, wait=wait).run([["unseen_failover"]])
    assert (bool(counts["lost"]), bool(counts["shown and undone"])) == (not wait, not wait)
    assert counts["doubled"] == counts["shoes dealt twice"] == 0


async def test_nothing_is_lost_when_one_sentinel_undoes_anothers_failover(tmp_path):
    counts = await SentinelStorm(tmp_path, seed=1, think=0.02).run([["undone_failover"]])
    assert not any(counts[name] for name in HARM), counts
