"""The advisor and the simulator beside the first release's: taking turns, on one core, in CPU time.

The simulator's rate is for the whole command, start-up and the chart included. The first release has no
count, so counting is set against its chart play. `--short` does each once, with fewer rounds.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path

from tests.support.release import FIRST_RELEASE, installed

ADVISOR = Path(__file__).with_name("advisor.py")


def run(*command: object) -> tuple[str, float]:
    """Its output, and its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def rate(folder: Path, rounds: int, *flags: str) -> float:
    return rounds / run(folder / "blackjack", "simulate", "--workers", 1, "--seed", 1, "--rounds", rounds, *flags)[1]


def report(what: str, pairs: list[tuple[float, float]], form: str) -> None:
    released, now = (format(statistics.median(figures), form) for figures in zip(*pairs, strict=True))
    ratios = [ours / theirs for theirs, ours in pairs]
    each = ", ".join(f"{ratio:.3g}" for ratio in ratios)
    print(f"{what}: {released} then, {now} now: {statistics.median(ratios):.3g}× ({each})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--only", choices=("advisor", "simulator"))
    args = parser.parse_args()
    released, now = installed(FIRST_RELEASE), Path(sys.executable).parent
    runs, share = (range(1), 4) if args.short else (range(3), 1)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    if args.only != "simulator":
        times = [[json.loads(run(at / "python", ADVISOR, "--json")[0]) for at in (released, now)] for _ in runs]
        for figure in ("median", "p99"):
            report(f"the advisor's {figure}, ms", [(old[figure], new[figure]) for old, new in times], ".2f")
    if args.only != "advisor":
        many, count = 50_000_000 // share, ("--strategy", "count", "--ramp", "10-80")
        rates = [(rate(released, 200_000 // share), rate(now, many), rate(now, many, *count)) for _ in runs]
        report("rounds a second, chart play", [(old, chart) for old, chart, _ in rates], ",.0f")
        report("rounds a second, a count and a ramp", [(old, counted) for old, _, counted in rates], ",.0f")


if __name__ == "__main__":
    main()
