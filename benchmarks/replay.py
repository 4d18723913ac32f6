"""How fast `blackjack verify` and `blackjack results` read a saved log, and in how much memory.

The log is a `classic` table of three players who split, double and hit below 17, written by the
real `decide`. Each command runs as its own process, so its start-up is included.
"""

import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import msgspec

from blackjack_protocol import total
from blackjack_protocol.game import moves
from blackjack_protocol.wire import requests
from blackjack_server.game import Player
from blackjack_server.offline import OfflineTable

SIZES = (100_000, 1_000_000)
COMMANDS = (("verify",), ("results",), ("results", "--summary"))


def commits():
    chance, ids = random.Random(1), map(str, itertools.count())
    table = OfflineTable("bench", lambda: chance.randbytes(32))
    players = [Player(f"{seat:032x}", name) for seat, name in enumerate(("North", "East", "South"))]

    def ask(player, kind, **fields):
        table.now += 1000
        return table.request(player, kind(next(ids), table.name, **fields))

    yield ask(players[0], requests.Create, rules={"starting_funds": 10**9})
    for player in players:
        yield ask(player, requests.Join)
    while True:
        state = table.game.state
        if turn := state.turn:
            points = total(state.seat(turn.seat).hands[turn.hand].cards)
            wanted = ("split", "double" if points in (10, 11) else "hit" if points < 17 else "stand", "hit")
            move = next(move for move in wanted if move in turn.moves)
            yield ask(players[turn.seat - 1], requests.MOVE_REQUESTS[move])
        else:
            seat = moves.awaited(state)[0].seat
            yield ask(players[seat - 1], requests.Bet, amount=1000, entropy=chance.randbytes(16).hex())


def measure(*args):
    """Wall seconds, CPU seconds and peak MiB."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "blackjack_clients.cli", *args], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"blackjack {args[0]} failed")
    peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - began, used.ru_utime + used.ru_stime, peak


def main():
    print(f"{'command':<18}{'commits':>10}{'a second':>10}{'a CPU second':>14}{'peak MiB':>10}")
    with tempfile.TemporaryDirectory() as folder:
        path, source, written = Path(folder) / "log.jsonl", commits(), 0
        for size in SIZES:
            with path.open("ab") as file:
                file.writelines(msgspec.json.encode(one) + b"\n" for one in itertools.islice(source, size - written))
            written = size
            for command in COMMANDS:
                wall, cpu, peak = measure(*command, path)
                print(
                    f"{' '.join(command):<18}{size:>10,}{size / wall:>10,.0f}{size / cpu:>14,.0f}{peak:>10.1f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
