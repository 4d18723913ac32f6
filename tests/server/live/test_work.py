"""Heavy work is shared out by its cost. The processor's clock is faked, so no test is timed."""

import asyncio
import threading
from functools import partial
from types import SimpleNamespace

import pytest

from blackjack_protocol import Refusal
from blackjack_server.live import work
from tests.support.waiting import until


@pytest.fixture
def cpu(monkeypatch):
    """A job costs what it adds to `cpu.spent`. No debt drains, and no rest is due."""
    spent = threading.local()
    clocks = SimpleNamespace(monotonic=lambda: 0.0, thread_time=lambda: vars(spent).setdefault("spent", 0.0))
    clocks.process_time = lambda: 0.0
    monkeypatch.setattr(work, "time", clocks)
    monkeypatch.setattr(work, "_BURST_SECONDS", 1000)
    return spent


def asker(address):
    return SimpleNamespace(address=address, gone=False)


async def test_costly_addresses_hold_up_nobody_and_hear_early_what_has_no_chance(cpu):
    lane, go_on, done = work.Work(limited=True).hints, threading.Event(), []

    def costly():
        if len(done) >= 6:
            go_on.wait(30)
        cpu.spent += 0.75
        done.append(1)

    for address in "abc":
        await lane.run(asker(address), costly)
        await lane.run(asker(address), costly)
    asked = [asyncio.create_task(lane.run(asker(address), costly)) for address in "abc" for _ in range(40)]
    try:
        await until(lambda: sum(task.done() for task in asked) == 3 * 35)
        assert await lane.run(asker("d"), lambda: "a hint") == "a hint" and len(done) == 6
    finally:
        go_on.set()
    answers = await asyncio.gather(*asked, return_exceptions=True)
    assert [error.code for error in answers if error] == ["rate_limited"] * 105
    with pytest.raises(Refusal):
        await lane.run(asker("a"), costly)


async def test_a_line_is_cut_short_while_its_first_job_is_still_running(cpu, monkeypatch):
    lane, go_on = work.Work(limited=True).drills, threading.Event()
    monkeypatch.setattr(work.time, "process_time", partial(next, iter([0.0]), 1.0))
    asked = [asyncio.create_task(lane.run(asker("a"), partial(go_on.wait, 30))) for _ in range(40)]
    try:
        await until(lambda: sum(task.done() for task in asked) == 34)
    finally:
        go_on.set()
    answers = await asyncio.gather(*asked, return_exceptions=True)
    assert answers[:6] == [True] * 6 and {error.code for error in answers[6:]} == {"rate_limited"}


async def test_work_for_a_closed_connection_is_dropped_and_no_limit_refuses_none(cpu):
    lane, gone, done = work.Work(limited=False).drills, asker("a"), []

    def job():
        cpu.spent += 10
        done.append(1)

    async with lane.turn(asker("a")):
        asked = [asyncio.create_task(lane.run(who, job)) for who in (gone, asker("a")) * 50]
        await asyncio.sleep(0)
        gone.gone = True
    await asyncio.gather(*asked, return_exceptions=True)
    assert len(done) == 50


async def test_a_hosts_requests_count_by_their_cost_and_play_does_not(start_server, wire_to, cpu, monkeypatch):
    ticks = iter(range(1000))
    monkeypatch.setattr(work.time, "thread_time", lambda: next(ticks) * 0.3)
    ann = await wire_to(await start_server(rate_limit=1000))
    for kind in ("create", "join", "pause", "resume"):
        await ann.do(kind)
    assert await ann.refusal("pardon", player="Ann") == await ann.refusal("standings") == "rate_limited"
    await ann.do("bet", amount=100)
