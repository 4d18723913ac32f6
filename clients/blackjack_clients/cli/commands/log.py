import sys
from collections.abc import Iterator
from typing import Annotated

from typer import Option

from ...replay.read.commits import read_commits
from ...replay.read.salvage import salvaged
from ...replay.read.steps import Folded, of_round
from ...replay.report.history import hand_history
from ...replay.report.players import of_player
from ..options import DataOption, RedisOption, ServerOption
from ..source import PlayerOption, Source, SourceArgument, reading

PANEL = "Check a log"


def command(
    source: SourceArgument,
    round: Annotated[int | None, Option(min=1, metavar="N", help="Only this round.")] = None,
    player: PlayerOption = None,
    follow: Annotated[bool, Option("--follow", "-f", help="Go on printing as the table is played.")] = False,
    json: Annotated[bool, Option("--json", help="The public commits, one a line. This is the saved format.")] = False,
    server: ServerOption = None,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Print a table's hand history, or save its log with --json."""
    with reading(source, server, redis, data, follow=follow, bar=not (follow or sys.stdout.isatty())) as log:
        chosen = _warning_once(salvaged(log.lines)) if log.kind == "store" else log.steps()
        if round := round or log.linked:
            chosen = of_round((not follow and log.round(round)) or chosen, round)
        chosen = of_player(chosen, player) if player else chosen
        if not json:
            log.bar.print(hand_history(chosen, player), at_once=follow)
            return
        lines = (step.json for step in chosen if step.in_play or not round) if round or player else _whole(log)
        for line in lines:
            sys.stdout.buffer.write(line + b"\n")
            if follow:
                sys.stdout.buffer.flush()


def _whole(log: Source) -> Iterator[bytes]:
    """A table is saved as it is, even with events that are unknown here. A file has to be a log."""
    return (line for _, line, _ in read_commits(log.lines)) if log.kind == "file" else log.lines


def _warning_once(salvage: Iterator[Folded]) -> Iterator[Folded]:
    warned = False
    for step in salvage:
        if step.notes and not warned:
            warned = True
            print(f"This log is damaged or newer from seq {step.commit.seq}. See the lines marked !.", file=sys.stderr)
        yield step
