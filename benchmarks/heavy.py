"""Another address's hint and drill, beside many connections from one address that ask for costly work.

scripts/uv run python -m benchmarks.abuse counts drills reviews pardons
"""

import asyncio
import contextlib
import itertools
import statistics
import time
from collections import Counter

from blackjack_protocol.wire import requests
from blackjack_protocol.wire.names import player_id
from blackjack_server.game import Player
from tests.support.raw import RawSocket

from .server import LongTable, cpu_seconds, memory_mb

DAY = "2026-01-01"
HOST_TOKEN = "h" * 32
_RULES = [
    {"decks": decks, "dealer_hits_soft_17": hits, "max_hands": hands}
    for hands, hits, decks in itertools.product((4, 3, 2), (False, True), range(2, 9))
]


async def counts(raw, number, table):
    table = (await raw.ask("create", rules=_RULES[number]))["table"]
    yield await raw.ask("count", table=table)


async def drills(raw, number, table):
    yield await raw.ask("drill", kind="index", day=DAY, rules=_RULES[number], mastery=True)


async def reviews(raw, number, table):
    yield await raw.ask("review", table=table, player=f"{1:032x}")


async def pardons(raw, number, table):
    while True:
        yield await raw.ask("pardon", table="crowded", player="Guest 500")
        await asyncio.sleep(0.02)


KINDS = {"counts": (counts, 40), "drills": (drills, 40), "reviews": (reviews, 40), "pardons": (pardons, 10)}


class CrowdedTable(LongTable):
    """A thousand people have played a hand here, and the abuser is its host."""

    def __init__(self, redis):
        super().__init__("crowded", redis)
        self._players += [Player(f"{number + 100:032x}", f"Guest {number}") for number in range(1000)]
        self._players.append(Player(player_id(HOST_TOKEN), "Eve"))
        for player in (1, 2, 3):
            self._do(player, requests.Leave)
        for player in range(4, len(self._players) + 1):
            self._do(player, requests.Join)
            self._do(player, requests.Bet, amount=100)
            while self.game.state.turn:
                self._do(player, requests.Stand)
            self._do(player, requests.Leave)
        self._do(1, requests.HandOver, player=player_id(HOST_TOKEN))
        self.play_to(0)


async def beside(server, kind, seconds, table, password):
    """The server believes `X-Forwarded-For`, so that loopback can stand for two addresses."""

    async def connect(address, **hello):
        raw = await RawSocket.open(server.port, f"X-Forwarded-For: {address}\r\n")
        await raw.ask("hello", protocol=1, name="Eve", password=password, **hello)
        return raw

    async def waits():
        for request, fields in (("advise", {"table": own}), ("drill", {"kind": "strategy", "day": DAY})):
            began = time.perf_counter()
            reply = await learner.ask(request, **fields)
            assert reply["type"] != "error", reply
            yield request, time.perf_counter() - began

    async def abuse(raw, number):
        async for reply in ask(raw, number, table):
            answers[reply.get("code", "answered")] += 1
            if "code" in reply:
                refused.append(time.perf_counter() - began)

    (ask, connections), pid, answers = KINDS[kind], server.process.pid, Counter()
    refused, learner = [], await connect("127.0.0.2")
    own = (await learner.ask("create", cards=["TS", "9C", "6H", "8D"]))["table"]
    await learner.ask("join", table=own)
    await learner.ask("bet", table=own, amount=100)
    worst = {request: 0.0 async for request, _ in waits()}
    await learner.ask("review", table=table, player=f"{1:032x}")
    before = peak = memory_mb(pid, "VmRSS")
    abusers = [await connect(f"127.0.1.{list(KINDS).index(kind)}", token=HOST_TOKEN) for _ in range(connections)]
    cpu, began = cpu_seconds(pid), time.perf_counter()
    tasks = [asyncio.create_task(abuse(raw, number)) for number, raw in enumerate(abusers)]
    while time.perf_counter() < began + seconds:
        worst |= {request: max(wait, worst[request]) async for request, wait in waits()}
        peak = max(peak, memory_mb(pid, "VmRSS"))
        await asyncio.sleep(0.1)
    cores = (cpu_seconds(pid) - cpu) / (time.perf_counter() - began)
    for task, raw in zip(tasks, abusers, strict=True):
        task.cancel()
        raw.writer.close()
        with contextlib.suppress(asyncio.CancelledError):
            await task
    await asyncio.sleep(2)
    cpu = cpu_seconds(pid)
    await asyncio.sleep(1)
    return (
        f"worst hint {1000 * worst['advise']:.0f} ms, drill {1000 * worst['drill']:.0f} ms; {cores:.2f} cores, "
        f"{cpu_seconds(pid) - cpu:.2f} once they have gone; {before:.0f} MB after one review, "
        f"{peak:.0f} at most; {dict(answers)}"
        + (f", half of the refusals within {statistics.median(refused):.2f} s" if refused else "")
    )
