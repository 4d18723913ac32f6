"""A progress bar on standard error, and output that keeps clear of it."""

import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_BATCH = 1000
_FRAME_SECONDS = 0.1


class Bar:
    """Drawn only on a terminal, and only once there has been something to wait for."""

    def __init__(self, unit: str = "commits", *, wanted: bool = True) -> None:
        self._unit = unit
        self.wanted = wanted and bool(sys.stderr and sys.stderr.isatty())
        self._progress: Progress | None = None
        self._due = 0.0

    def show(self, done: int, share: float | None) -> None:
        if not self.wanted or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _FRAME_SECONDS
        if self._progress is None:
            from rich import console, progress

            self._progress = progress.Progress(
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TextColumn("{task.description}"),
                progress.TimeRemainingColumn(),
                console=console.Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
            )
            self._progress.add_task("", total=None if share is None else 1)
        self._progress.update(self._progress.task_ids[0], completed=share, description=f"{done:,} {self._unit}")
        self._progress.start()
        self._progress.refresh()

    def hide(self) -> None:
        if self._progress and self._progress.live.is_started:
            self._progress.stop()

    def print(self, lines: Iterable[str], *, at_once: bool = False) -> None:
        """Print all the lines that come, even if they end in an error."""
        batch: list[str] = []
        try:
            for line in lines:
                batch.append(line + "\n")
                if at_once or len(batch) == _BATCH:
                    self._write(batch)
        finally:
            self._write(batch)

    def _write(self, batch: list[str]) -> None:
        if sys.stdout.isatty():
            self.hide()
        text = "".join(batch)
        batch.clear()
        print(text, end="", flush=True)
