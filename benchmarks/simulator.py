"""The simulator's rounds a second, on one core and in CPU time, for the whole command with its start-up."""

import resource
import subprocess
import sys

ROUNDS = 50_000_000
GAMES = {"chart play": (), "a count and a ramp": ("--strategy", "count", "--ramp", "10-80")}


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


if __name__ == "__main__":
    for game, flags in GAMES.items():
        command = ("simulate", "--workers", "1", "--seed", "1", "--rounds", str(ROUNDS), *flags)
        began = cpu_seconds()
        subprocess.run([sys.executable, "-m", "blackjack_clients.cli", *command], check=True, stdout=subprocess.DEVNULL)
        print(f"{game}: {ROUNDS / (cpu_seconds() - began):,.0f} rounds a second")
