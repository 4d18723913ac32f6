"""Redis's memory as a real server makes commits, without an archive and with one.

scripts/uv run python -m benchmarks.archive [--commits 100000] [--tables 20]
"""

import argparse
import asyncio
import contextlib
import tempfile
from pathlib import Path

from blackjack_clients import connect
from blackjack_server.live.upkeep import PERIOD_SECONDS
from tests.support.processes import Commands
from tests.support.redis import RedisProcess


async def play(table, up_to):
    while table.seq < up_to:
        if table.turn:
            await table.move("hit" if len(table.hand.cards) == 2 and "hit" in table.turn.moves else "stand")
        else:
            await (table.rebuy() if table.may_rebuy else table.bet(table.state.rules.min_bet))


async def measure(folder, commits, count, stages, archive):
    async with contextlib.AsyncExitStack() as stack:
        redis = stack.enter_context(RedisProcess(folder / "redis", appendonly="no"))
        stack.push_async_callback((commands := Commands()).end_all)
        flags = ("--archive", folder / "archive") if archive else ()
        server = await commands.serve("--redis", redis.url, "--rate-limit", 0, *flags)
        client = await stack.enter_async_context(connect(server.url, "Ann", token="a" * 32))
        tables = [await client.join(await client.create(f"t{number}")) for number in range(count)]
        empty = redis.client.info("memory")["used_memory"]
        for stage in stages:
            await asyncio.gather(*(play(table, int(commits * stage) // count) for table in tables))
            await asyncio.sleep(2 * PERIOD_SECONDS if archive else 0)
            made, used = sum(table.seq for table in tables), redis.client.info("memory")["used_memory"] - empty
            files = sum(path.stat().st_size for path in folder.glob("archive/*/*/*.gz"))
            print(
                f"{'With' if archive else 'Without'} an archive, {made:,} commits: Redis has grown by {used / 1e6:.2f} "
                f"MB, {used / made:.0f} bytes a commit. The archive holds {files / 1e6:.1f} MB.",
                flush=True,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commits", type=int, default=100_000)
    parser.add_argument("--tables", type=int, default=20)
    args = parser.parse_args()
    for archive, stages in ((False, (1,)), (True, (0.5, 1, 2))):
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(measure(Path(folder), args.commits, args.tables, stages, archive))


if __name__ == "__main__":
    main()
