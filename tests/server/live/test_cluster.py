"""What is particular to Redis Cluster. Its share of the other tests runs with theirs."""

import pytest

from tests.support.waiting import until


def node_of(nodes, table):
    return next(node for node in nodes if f"blackjack:{{{table}}}:log".encode() in node.client.scan_iter())


@pytest.fixture
async def spread(cluster, cluster_nodes, start_server, wire_to):
    """Ann, seated at one table on each node, and those tables by node."""
    ann, tables = await wire_to(await start_server(cluster.url)), {}
    for name in "abcdefgh":
        await ann.do("create", name)
        await ann.do("join", name)
        tables[node_of(cluster_nodes, name)] = name
    assert len(tables) == 3
    return ann, tables


async def test_a_node_that_hangs_holds_up_only_its_own_tables(spread):
    ann, tables = spread
    node, stuck = tables.popitem()
    node.pause()
    try:
        waiting = await ann.send("leave", table=stuck)
        for table in tables.values():
            await ann.do("leave", table)
        assert (await ann.reply_to(waiting))["code"] == "unavailable"
        for table in tables.values():
            await ann.do("join", table)
    finally:
        node.resume()

    async def left():
        return (await ann.ask("leave", table=stuck, id=waiting)).get("seq") == 3

    await until(left)


async def test_play_goes_on_when_a_table_moves_to_another_node(spread, cluster_nodes):
    ann, tables = spread
    (source, table), (target, _) = tables.popitem(), tables.popitem()
    key = f"blackjack:{{{table}}}:log"

    def run(node, *command):
        return node.client.execute_command("CLUSTER", *command)

    slot, source_id, target_id = run(source, "KEYSLOT", key), run(source, "MYID"), run(target, "MYID")
    run(target, "SETSLOT", slot, "IMPORTING", source_id)
    run(source, "SETSLOT", slot, "MIGRATING", target_id)
    source.client.migrate("127.0.0.1", target.port, key, 0, 5000)
    assert (await ann.do("leave", table))["seq"] == 3
    for node in (target, *(node for node in cluster_nodes if node is not target)):
        run(node, "SETSLOT", slot, "NODE", target_id)
    assert (await ann.do("join", table))["seq"] == target.client.xlen(key) == 4
