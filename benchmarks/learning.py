"""How long a review of 200 rounds takes, and how soon a drill asks its first question. Linux only.

Both run the real command from a cold start. Give a number to change how many times each is run (5).
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tests.support.learners import chart_player, played
from tests.support.logs import saved

from .screen import BLACKJACK, running

ROUNDS = 200


def timed(label: str, job: Callable[[], object], runs: int) -> None:
    waits = []
    for _ in range(runs):
        began = time.monotonic()
        job()
        waits.append(time.monotonic() - began)
    print(f"{label}: median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s of {runs}")


def review(log: Path, standard: str) -> None:
    printed = subprocess.check_output([BLACKJACK, "review", log, "--json", "--standard", standard])
    assert json.loads(printed)["rounds"] == ROUNDS


def first_question(*args: str, until: str) -> None:
    with running("train", *args) as terminal:
        terminal.read(30, until=until)


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 5
    with tempfile.TemporaryDirectory() as folder:
        for preset, standard in (("classic", "chart"), ("vegas", "chart"), ("vegas", "index")):
            log = saved(played(chart_player, ROUNDS, preset=preset), Path(folder, "log.jsonl"))
            timed(f"Review of {ROUNDS} rounds, {preset}, by {standard}", partial(review, log, standard), runs)
    for drill, words in (("strategy", "against"), ("count", "count?"), ("index", "against")):
        timed(f"First question, {drill}", partial(first_question, drill, until=words), runs)
    timed("First question, strategy, --plain", partial(first_question, "--plain", until="against"), runs)
