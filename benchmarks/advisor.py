"""The time of one uncached decision, the first use of each dealer table included.

With no argument: every two-card hand, and some longer ones, against every up card, under four sets
of rules, from full and depleted shoes. Or give CSV files shaped like tests/data/expected_values.csv,
and their values are checked as well. `--json` prints only the CPU times.
"""

import csv
import json
import random
import sys
import time
from collections.abc import Iterator
from itertools import combinations_with_replacement
from pathlib import Path
from typing import NamedTuple

from blackjack_protocol import PRESETS, Rules, total
from blackjack_server.advisor import expected_values

VALUES = "A23456789T"


class Case(NamedTuple):
    cards: list[str]
    up: str
    rules: Rules
    unseen: list[int] | None
    known: dict[str, float]


def made_up() -> Iterator[Case]:
    chance = random.Random(1)
    for rules in (PRESETS["classic"], PRESETS["vegas"], PRESETS["arcade"], Rules(decks=8, dealer_hits_soft_17=True)):
        for up in VALUES:
            longer = [chance.sample(VALUES, 3) for _ in range(15)]
            for cards in (*map(list, combinations_with_replacement(VALUES, 2)), *longer):
                shoe = list((VALUES + "TTT") * 4 * rules.decks)
                for card in (*cards, up):
                    shoe.remove(card)
                left = chance.sample(shoe, len(shoe) // chance.choice((1, 2)))
                if total(cards) < 21:
                    yield Case(cards, up, rules, [left.count(value) for value in VALUES], {})


def listed(path: str) -> Iterator[Case]:
    for row in csv.DictReader(line for line in Path(path).read_text().splitlines() if not line.startswith("#")):
        rules = Rules(
            decks=int(row["decks"]),
            max_hands=int(row["max_hands"]),
            dealer_hits_soft_17=row["dealer_hits_soft_17"] == "true",
            double_after_split=row["double_after_split"] == "true",
            surrender=row["surrender"] == "true",
        )
        known = {move: float(row[move]) for move in ("stand", "hit", "double", "split") if row[move]}
        if rules.max_hands > 2 and row["best"] != "split":
            known.pop("split", None)  # The reference resplits even where that loses more.
        unseen = [int(copies) for copies in row.get("unseen", "").split()] or None
        yield Case(row["player"].split(), row["dealer_up"], rules, unseen, known)


def main() -> None:
    cases = [case for path in sys.argv[1:] if path != "--json" for case in listed(path)] or list(made_up())
    times: dict[str, list[float]] = {"wall": [], "CPU": []}
    errors = []
    for case in cases:
        wall, cpu = time.perf_counter(), time.thread_time()
        ev = expected_values(case.cards, case.up, case.rules, case.unseen)
        times["wall"].append(time.perf_counter() - wall)
        times["CPU"].append(time.thread_time() - cpu)
        errors += [abs(value - case.known[move]) for move, value in ev.items() if move in case.known]
    shares = {"median": 0.5, "p99": 0.99, "worst": 1}
    figures = {
        clock: {name: 1000 * sorted(seconds)[int(share * (len(cases) - 1))] for name, share in shares.items()}
        for clock, seconds in times.items()
    }
    if "--json" in sys.argv:
        print(json.dumps(figures["CPU"]))
        return
    print(f"{len(cases):,} decisions")
    for clock, ms in figures.items():
        print(f"{clock}: median {ms['median']:.2f} ms, p99 {ms['p99']:.1f} ms, worst {ms['worst']:.1f} ms")
    if errors:
        print(f"largest difference from {len(errors):,} known values: {max(errors):.7f}")


if __name__ == "__main__":
    main()
