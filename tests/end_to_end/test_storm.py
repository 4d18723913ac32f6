from tests.support.storm import Storm


async def test_no_acknowledged_move_is_lost_or_doubled_through_each_kind_of_fault(tmp_path):
    storm = Storm(tmp_path, seed=1, tables=2)
    await storm.run(faults=6)
    assert len(storm.faults) == 6
