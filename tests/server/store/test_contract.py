"""One set of tests for every store."""

import asyncio
import json

import pytest

from blackjack_server.store import Entry, open_log
from tests.support.waiting import until


@pytest.fixture(params=["embedded", "redis", "cluster"])
def open_another(request, home, stack):
    store = home if request.param == "embedded" else request.getfixturevalue(request.param).url

    async def open_one():
        log = await open_log(store)
        stack.push_async_callback(log.close)
        return log

    return open_one


@pytest.fixture
async def log(open_another):
    return await open_another()


def entry(seq, commit_id=None, private=False):
    commit = {"seq": seq, "commit_id": commit_id or f"id{seq}", "events": [{"private": private}]}
    return Entry(seq, json.dumps(commit).encode(), b'{"secret":"s"}')


async def fill(log, count, table="t"):
    for seq in range(1, count + 1):
        assert await log.append(table, entry(seq), f"id{seq - 1}")


class Heard(list):
    def changed(self, table):
        self.append(table)

    def heard(self, table, message):
        self.append((table, message))


async def test_entries_come_back_as_stored(log):
    await fill(log, 12)
    assert await log.read("t", 0, 100) == [entry(seq) for seq in range(1, 13)]
    assert await log.read("t", 8, 2) == [entry(9), entry(10)]
    assert await log.read("t", 12, 5) == []
    assert await log.last("t") == entry(12)


async def test_a_missing_table_is_empty(log):
    assert (await log.read("t", 0, 5), await log.last("t"), await log.load_snapshot("t")) == ([], None, None)


@pytest.mark.parametrize(("seq", "after"), [(4, "id3"), (4, "id2"), (2, "id1"), (1, ""), (3, "another"), (3, "id")])
async def test_an_append_must_follow_the_head(log, seq, after):
    await fill(log, 2)
    assert not await log.append("t", entry(seq, "new"), after)
    assert await log.read("t", 0, 9) == [entry(1), entry(2)]


async def test_a_log_cannot_start_past_one(log):
    assert not await log.append("t", entry(2), "")


async def test_a_writer_recognises_its_own_write(log):
    await fill(log, 3)
    assert await log.append("t", entry(2), "id1")
    assert await log.last("t") == entry(3)


async def test_one_of_many_racing_writers_wins(open_another):
    logs = [await open_another() for _ in range(4)]
    await fill(logs[0], 1)
    won = await asyncio.gather(*(log.append("t", entry(2, f"by{i}"), "id1") for i, log in enumerate(logs)))
    assert won.count(True) == 1
    assert await logs[0].read("t", 1, 9) == [entry(2, f"by{won.index(True)}")]


async def test_public_tables_are_listed_by_name(log):
    for name in ("c", "a", "hidden", "b", "d"):
        await log.append(name, entry(1, private=name == "hidden"), "")
    assert await log.public_names("", 9) == ["a", "b", "c", "d"]
    assert await log.public_names("a", 2) == ["b", "c"]
    await log.append("e", entry(1), "")
    assert await log.public_names("d", 9) == ["e"]
    assert await log.names() == ["a", "b", "c", "d", "e", "hidden"]


async def test_delete_takes_the_snapshot_too_and_can_be_conditional(log):
    await fill(log, 2)
    await log.save_snapshot("t", b"one")
    await log.save_snapshot("t", b"two")
    assert not await log.delete("t", at_seq=1)
    assert await log.load_snapshot("t") == b"two"
    assert await log.delete("t", at_seq=2)
    assert (await log.names(), await log.public_names("", 9), await log.load_snapshot("t")) == ([], [], None)
    assert not await log.delete("t")
    await fill(log, 1)


async def test_other_processes_hear_of_commits_chat_and_deletion(log, open_another):
    other = await open_another()
    log.listener, other.listener = Heard(), Heard()
    await log.follow("t")
    await other.follow("t")
    await fill(log, 1)
    await until(lambda: other.listener == ["t"])
    await log.tell("t", b"hello")
    await until(lambda: other.listener[1:] == [("t", b"hello")])
    await log.delete("t")
    await until(lambda: other.listener[2:] == ["t"])
    assert ("t", b"hello") not in log.listener
