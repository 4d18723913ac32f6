"""The long fault test: storms on each kind of Redis, side by side, with the archive on.

Each storm has a new Redis and new servers, and is audited when it ends. One that does harm keeps its folder.
"""

import argparse
import itertools
import math
import multiprocessing
import os
import random
import shutil
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from pathlib import Path

import uvloop

from blackjack_clients.library import link

from .audit import HARM
from .failovers import ClusterStorm, ReplicaStorm, SentinelStorm
from .redis import share_ports
from .storm import Storm

STORMS = {"sentinel": SentinelStorm, "cluster": ClusterStorm, "replica": ReplicaStorm, "single": Storm}
BROKEN = "storms broken off"


def shown(counts):
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def lane(index, options, left, results):
    """A process that runs one storm after another."""
    kind, end = options.on[index % len(options.on)], time.monotonic() + options.minutes * 60
    share_ports(index, options.lanes)
    link.retry_delay = lambda *_: random.uniform(0.02, 0.2)  # A client that is cut off this often would back off.
    for seed in itertools.count(options.seed + index, options.lanes):
        with left.get_lock():
            count = min(left.value, options.length)
            left.value -= count
        if not count or time.monotonic() > end:
            break
        folder = Path(tempfile.mkdtemp(prefix=f"faults-{kind}-{seed}-"))
        storm = STORMS[kind](folder, seed, options.tables, options.think, not options.no_wait)
        try:
            counts = uvloop.run(storm.run(itertools.takewhile(lambda _: time.monotonic() < end, storm.plan(count))))
        except Exception:
            traceback.print_exc()
            print(f"It broke off at {getattr(storm, 'volley', 'its start')}, after {storm.faults.total()} faults.")
            counts = {BROKEN: 1}
        if any(counts.get(name) for name in (*HARM, BROKEN)):
            print(f"{kind} FAILED, seed {seed}: {shown(counts)}. Its files are in {folder}", flush=True)
        else:
            shutil.rmtree(folder)
        results.put((kind, counts, storm.slowest))
    results.put(None)


def main(options):
    context = multiprocessing.get_context("fork")
    began, left, results = time.monotonic(), context.Value("i", options.faults), context.Queue()
    for index in range(options.lanes):
        context.Process(target=lane, args=(index, options, left, results)).start()
    totals, slowest = defaultdict(Counter), defaultdict(Counter)
    for _ in range(options.lanes):
        for kind, counts, took in iter(results.get, None):
            for name in (kind, "all"):
                totals[name].update(counts)
                slowest[name] |= took
            print(f"{(time.monotonic() - began) / 60:4.1f} min: {shown(totals['all'])}", flush=True)
    for name in (*dict.fromkeys(options.on), "all"):
        back = "".join(f"; play was back within {took:.1f} s of {what}" for what, took in slowest[name].items())
        print(f"{name}: {shown(totals[name])}{back}")
    return any(totals["all"][name] for name in (*HARM, BROKEN))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=10_000, help="in all")
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop early, and audit what there is")
    parser.add_argument("--on", nargs="+", choices=STORMS, default=list(STORMS), help="the lanes take these in turn")
    parser.add_argument("--lanes", type=int, default=7, help="storms at a time")
    parser.add_argument("--length", type=int, default=125, help="faults in each storm")
    parser.add_argument("--no-wait", action="store_true", help="take out the wait for replicas, to see the audit fail")
    parser.add_argument("--seed", type=int, default=1, help="of the first storm")
    parser.add_argument("--tables", type=int, default=2, help="in each storm")
    parser.add_argument("--think", type=float, default=0.4, help="seconds before a move, between faults")
    os.environ.setdefault("PYTEST_XDIST_WORKER", "gw19")  # Ports that the suite, if it runs meanwhile, leaves alone.
    raise SystemExit(main(parser.parse_args()))
