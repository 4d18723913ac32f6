"""The long fault test: storms on each kind of Redis, side by side, with the archive on.

Each storm has a new Redis and new servers, and is audited when it ends. One that does harm keeps its folder.
"""

import argparse
import asyncio
import itertools
import math
import os
import shutil
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import uvloop

from .audit import HARM
from .storm import ClusterStorm, ReplicaStorm, SentinelStorm, Storm

STORMS = {"single": Storm, "replica": ReplicaStorm, "sentinel": SentinelStorm, "cluster": ClusterStorm}


def shown(counts):
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


async def main(options):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(4 * options.lanes))
    began, seeds, left = time.monotonic(), itertools.count(options.seed), options.faults
    totals, slowest = defaultdict(Counter), defaultdict(Counter)

    def in_time(_=None):
        return time.monotonic() < began + options.minutes * 60

    async def lane(kind):
        nonlocal left
        while left and in_time():
            seed, count = next(seeds), min(left, options.length)
            left -= count
            folder = Path(tempfile.mkdtemp(prefix=f"faults-{kind}-{seed}-"))
            storm = STORMS[kind](folder, seed, options.tables, options.think, not options.no_wait)
            try:
                counts = await storm.run(itertools.takewhile(in_time, storm.plan(count)))
            except Exception:
                traceback.print_exc()
                print(f"It broke off at {getattr(storm, 'fault', 'its start')}, after {storm.faults.total()} faults.")
                counts = {"storms broken off": 1}
                left += count
            for name in (kind, "all"):
                totals[name].update(counts)
                slowest[name] |= storm.slowest
            if any(counts.get(name) for name in (*HARM, "storms broken off")):
                print(f"{kind} FAILED, seed {seed}: {shown(counts)}. Its files are in {folder}")
            else:
                shutil.rmtree(folder)
            print(f"{(time.monotonic() - began) / 60:4.1f} min: {shown(totals['all'])}", flush=True)
            if totals["all"]["storms broken off"] >= 10:
                return

    await asyncio.gather(*map(lane, itertools.islice(itertools.cycle(options.on), options.lanes)))
    for name in (*dict.fromkeys(options.on), "all"):
        back = "".join(f"; play was back within {took:.1f} s of {what}" for what, took in slowest[name].items())
        print(f"{name}: {shown(totals[name])}{back}")
    return any(totals["all"][name] for name in (*HARM, "storms broken off"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=10_000, help="in all")
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop early, and audit what there is")
    parser.add_argument("--on", nargs="+", choices=STORMS, default=list(STORMS), help="the lanes take these in turn")
    parser.add_argument("--lanes", type=int, default=8, help="storms at a time")
    parser.add_argument("--length", type=int, default=100, help="faults in each storm")
    parser.add_argument("--no-wait", action="store_true", help="take out the wait for replicas, to see the audit fail")
    parser.add_argument("--seed", type=int, default=1, help="of the first storm")
    parser.add_argument("--tables", type=int, default=2, help="in each storm")
    parser.add_argument("--think", type=float, default=0.25, help="seconds before a move, between faults")
    os.environ.setdefault("PYTEST_XDIST_WORKER", "gw19")  # Ports that the suite, if it runs meanwhile, leaves alone.
    raise SystemExit(uvloop.run(main(parser.parse_args())))
