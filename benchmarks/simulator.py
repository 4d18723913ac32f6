"""The simulator's rounds a second, on one core and in CPU time, for the whole command with its start-up."""

import resource
import subprocess
import sys

ROUNDS = 50_000_000
COUNT = ("--ramp", "10-80")
GAMES = {
    "chart play": (),
    "a count and a ramp": COUNT,
    "four players and two spots": (*COUNT, "--players", "4", "--spots", "2 from +2"),
    "seven players and two spots": (*COUNT, "--players", "7", "--spots", "2 from +2"),
}


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


if __name__ == "__main__":
    for game, flags in GAMES.items():
        command = ("simulate", "--workers", "1", "--seed", "1", "--rounds", str(ROUNDS), *flags)
        began = cpu_seconds()
        subprocess.run([sys.executable, "-m", "blackjack_clients.cli", *command], check=True, stdout=subprocess.DEVNULL)
        print(f"{game}: {ROUNDS / (cpu_seconds() - began):,.0f} rounds a second")
