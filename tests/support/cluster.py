"""A real Redis Cluster of three nodes."""

import contextlib
import time

import pytest

from .redis import RedisProcess, free_port


@pytest.fixture(scope="session")
def cluster_nodes(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        nodes = []
        for slots in ((0, 5460), (5461, 10922), (10923, 16383)):
            folder = tmp_path_factory.mktemp("node")
            node = RedisProcess(folder, cluster_enabled="yes", cluster_port=free_port(), appendfsync="everysec")
            nodes.append(stack.enter_context(node))
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            for other in nodes[:-1]:
                node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, other.settings["cluster_port"])
        while not all(b"cluster_state:ok" in node.client.execute_command("CLUSTER", "INFO") for node in nodes):
            time.sleep(0.05)
        yield nodes


@pytest.fixture
def cluster(cluster_nodes):
    """The first node of an empty cluster."""
    for node in cluster_nodes:
        node.client.flushall()
    return cluster_nodes[0]
