"""One set of tests for every store."""

import asyncio
import json

import pytest

from blackjack_server.store import Entry, Rewritten, open_store, pages
from tests.support.logs import append
from tests.support.waiting import until


@pytest.fixture(params=["embedded", "redis", "cluster"])
def open_another(request, home, stack):
    where = home if request.param == "embedded" else request.getfixturevalue(request.param).url

    async def open_one():
        store = await open_store(where)
        stack.push_async_callback(store.close)
        return store

    return open_one


@pytest.fixture
async def store(open_another):
    return await open_another()


def entry(seq, commit_id=None, private=False):
    commit = {"seq": seq, "commit_id": commit_id or f"id{seq}", "events": [{"private": private}]}
    return Entry(seq, json.dumps(commit).encode(), b'{"secret":"s"}')


async def fill(store, count, table="t"):
    for seq in range(1, count + 1):
        assert await append(store, table, entry(seq), f"id{seq - 1}")


class Heard(list):
    def changed(self, table):
        self.append(table)

    def heard(self, table, message):
        self.append((table, message))


async def test_entries_come_back_as_stored(store):
    await fill(store, 12)
    assert await store.commits.read("t", 0, 100) == [entry(seq) for seq in range(1, 13)]
    assert await store.commits.read("t", 8, 2) == [entry(9), entry(10)]
    assert await store.commits.read("t", 12, 5) == []
    assert await store.commits.last("t") == entry(12)


async def test_a_missing_table_is_empty(store):
    assert (await store.commits.read("t", 0, 5), await store.commits.last("t"), await store.snapshots.load("t")) == (
        [],
        None,
        None,
    )


@pytest.mark.parametrize(("seq", "after"), [(4, "id3"), (4, "id2"), (2, "id1"), (1, ""), (3, "another"), (3, "id")])
async def test_an_append_must_follow_the_head(store, seq, after):
    await fill(store, 2)
    assert not await append(store, "t", entry(seq, "new"), after)
    assert await store.commits.read("t", 0, 9) == [entry(1), entry(2)]


async def test_a_log_cannot_start_past_one(store):
    assert not await append(store, "t", entry(2), "")


async def test_a_writer_recognises_its_own_write(store):
    await fill(store, 3)
    assert await append(store, "t", entry(2), "id1")
    assert await store.commits.last("t") == entry(3)


async def test_one_of_many_racing_writers_wins(open_another):
    stores = [await open_another() for _ in range(4)]
    await fill(stores[0], 1)
    won = await asyncio.gather(*(append(store, "t", entry(2, f"by{i}"), "id1") for i, store in enumerate(stores)))
    assert won.count(True) == 1
    assert await stores[0].commits.read("t", 1, 9) == [entry(2, f"by{won.index(True)}")]


async def test_public_tables_are_listed_by_name(store):
    for name in ("c", "a", "hidden", "b", "d"):
        await append(store, name, entry(1, private=name == "hidden"), "")
    assert await store.directory.public_names("", 9) == ["a", "b", "c", "d"]
    assert await store.directory.public_names("a", 2) == ["b", "c"]
    await append(store, "e", entry(1), "")
    assert await store.directory.public_names("d", 9) == ["e"]
    assert await store.directory.names() == ["a", "b", "c", "d", "e", "hidden"]


async def test_delete_takes_the_snapshot_too_and_can_be_conditional(store):
    await fill(store, 2)
    await store.snapshots.save("t", b"one")
    await store.snapshots.save("t", b"two")
    assert not await store.commits.delete("t", at_seq=1)
    assert await store.snapshots.load("t") == b"two"
    assert await store.commits.delete("t", at_seq=2)
    assert (
        await store.directory.names(),
        await store.directory.public_names("", 9),
        await store.snapshots.load("t"),
    ) == ([], [], None)
    assert not await store.commits.delete("t")
    await fill(store, 1)


async def test_other_processes_hear_of_commits_chat_and_deletion(store, open_another):
    other = await open_another()
    store.notices.listener, other.notices.listener = Heard(), Heard()
    await store.notices.follow("t")
    await other.notices.follow("t")
    await fill(store, 1)
    await until(lambda: other.notices.listener == ["t"])
    await store.notices.tell("t", b"hello")
    await until(lambda: other.notices.listener[1:] == [("t", b"hello")])
    await store.commits.delete("t")
    await until(lambda: other.notices.listener[2:] == ["t"])
    assert ("t", b"hello") not in store.notices.listener


async def seqs(cursor):
    return [[entry.seq for entry in page] async for page in cursor]


async def test_pages_go_on_from_a_commit_to_the_end(store):
    await fill(store, 7)
    assert await seqs(pages(store.commits, "t", size=3)) == [[1, 2, 3], [4, 5], [6, 7]]
    assert await seqs(pages(store.commits, "t", 5, "id5")) == [[6, 7]]
    assert await seqs(pages(store.commits, "t", 7, "id7")) == []
    assert await seqs(pages(store.commits, "missing")) == []


@pytest.mark.parametrize(("seq", "commit_id"), [(2, "another"), (2, "id"), (3, "id3")])
async def test_pages_need_the_commit_that_they_go_on_from(store, seq, commit_id):
    await fill(store, 2)
    with pytest.raises(Rewritten):
        await anext(pages(store.commits, "t", seq, commit_id))


async def test_polled_pages_bring_new_entries_until_the_log_is_replaced(store):
    await fill(store, 1)
    cursor = pages(store.commits, "t", poll_seconds=0)
    assert await anext(cursor) == [entry(1)]
    await append(store, "t", entry(2), "id1")
    assert await anext(cursor) == [entry(2)]
    await store.commits.delete("t")
    await store.commits.install("t", [[entry(1), entry(2, "other"), entry(3)]], None)
    with pytest.raises(Rewritten):
        await anext(cursor)
