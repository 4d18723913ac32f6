"""How soon the full screen appears, and what it costs while nothing happens. Linux only: it reads /proc.

The real command runs on a pseudo-terminal and brings its own server, whose CPU time is counted too.
"""

import contextlib
import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from pathlib import Path

BLACKJACK = Path(sys.executable).with_name("blackjack")
STARTS = 9
IDLE_SECONDS = 12


class Terminal:
    def __init__(self, descriptor: int, pid: int) -> None:
        self._descriptor, self._pid = descriptor, pid

    def read(self, seconds: float, until: str | None = None) -> None:
        output, end = b"", time.monotonic() + seconds
        while select.select([self._descriptor], [], [], max(end - time.monotonic(), 0))[0]:
            output += os.read(self._descriptor, 65536)
            if until and until.encode() in output:
                return
        if until:
            raise TimeoutError(f"{until!r} never appeared")

    def type(self, keys: str) -> None:
        os.write(self._descriptor, keys.encode())

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self._pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextlib.contextmanager
def running(*args: str, size: tuple[int, int] = (80, 24)) -> Iterator[Terminal]:
    """The command as a new player meets it, with nothing stored yet."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
    with tempfile.TemporaryDirectory() as home:
        env = {name: value for name, value in os.environ.items() if not name.startswith("BLACKJACK_")}
        env |= {"BLACKJACK_HOME": home, "TERM": "xterm-256color"}
        with subprocess.Popen([BLACKJACK, *args], stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
            try:
                yield Terminal(ours, process.pid)
            finally:
                process.kill()
                os.close(ours)
                os.close(theirs)


def first_screen() -> None:
    waits, costs = [], []
    for _ in range(STARTS):
        began = time.monotonic()
        with running() as terminal:
            terminal.read(30, until="Your bet")
            waits.append(time.monotonic() - began)
            costs.append(terminal.cpu_seconds())
    print(
        f"First screen: median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s of {STARTS} starts"
        f" ({statistics.median(costs):.2f} s of CPU)"
    )


def idle(label: str, *args: str, size: tuple[int, int] = (80, 24), bet: bool = False) -> None:
    with running(*args, size=size) as terminal:
        terminal.read(30, until="Your bet")
        if bet:
            terminal.type("10\r")
            terminal.read(30, until="recommended")
        terminal.read(2)
        before = terminal.cpu_seconds()
        terminal.read(IDLE_SECONDS)
        print(f"Idle, {label}: {100 * (terminal.cpu_seconds() - before) / IDLE_SECONDS:.1f}% of a core")


if __name__ == "__main__":
    first_screen()
    idle("alone at 80x24")
    seven = ("--bots", "6", "--cards", "9 K K K K K K 6 7 Q Q Q Q Q Q")
    idle("seven seats at 160x48", *seven, size=(160, 48))
    idle("seven seats at 160x48, turn clock running", *seven, size=(160, 48), bet=True)
