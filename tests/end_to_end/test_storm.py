from tests.support.storm import SentinelStorm, Storm


async def test_no_acknowledged_move_is_lost_or_doubled_through_each_kind_of_fault(tmp_path):
    storm = Storm(tmp_path, seed=1, tables=2)
    await storm.run(storm.FAULTS)
    assert len(storm.faults) == 6


async def test_a_failover_that_no_server_saw_loses_only_its_own_moves_and_deals_no_shoe_twice(tmp_path):
    storm = SentinelStorm(tmp_path, seed=1, tables=1)
    await storm.run(["unseen_rollback"])
    assert storm.ledger.lost
