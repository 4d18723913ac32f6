import asyncio
from collections.abc import Iterator
from json import dumps
from typing import Annotated

import msgspec
from typer import Option

from blackjack_protocol import BadInput

from ...library.updates import Resynced
from ...replay.case import Case, as_case, extract_round
from ...replay.read.lines import Damage, UntilError
from ...replay.read.seekable import SeekableLog
from ...replay.read.steps import Folded, no_round, of_round
from ...replay.report.history import hand_history
from ...terminal.plain.narration import tell
from ...terminal.tty import full_screen_possible, on_a_terminal
from ..options import DataOption, RedisOption, ServerOption
from ..servers import chosen_server
from ..source import SourceArgument, reading

PANEL = "Check a log"


def command(
    source: SourceArgument,
    round: Annotated[int | None, Option(min=1, metavar="N", help="Start at this round, or take only this one.")] = None,
    at: Annotated[int | None, Option(min=1, metavar="SEQ", help="Start at this commit, or take only this one.")] = None,
    plain: Annotated[bool, Option("--plain", help="Print text, as when piped.")] = False,
    json: Annotated[bool, Option("--json", help="Print the state at --at, after --round, or at the end.")] = False,
    practice: Annotated[bool, Option("--practice", help="Deal --round again, and play every seat.")] = False,
    case: Annotated[bool, Option("--case", help="Print --round as a test case.")] = False,
    server: ServerOption = None,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Step through a logged game, play a round of it again, or turn one into a test case."""
    if round and at:
        raise BadInput("Give --round or --at, not both.")
    if practice + case > 1 or (json and (plain or practice)):
        raise BadInput("Choose one of --plain, --json, --practice and --case.")
    if practice and source == "-":
        raise BadInput("--practice reads your moves from standard input. Save the log to a file, and give that.")
    extracted = None
    with reading(source, server, redis, data) as log:
        round = round or (None if at else log.linked)
        if (practice or case) and not round:
            raise BadInput("Say which round, with --round N. 'blackjack results SOURCE' lists them.")
        # The state sums up the whole log before it, so --json must read that.
        near = log.round(round) if round and (case or not json) else None
        played = iter(near) if near else log.steps()
        if round and (practice or case):
            extracted = extract_round(played, round)
        elif json or plain or not full_screen_possible():
            chosen = of_round(played, round) if round else played
            log.bar.print(_state_lines(chosen, at, json) if json or at else hand_history(chosen))
        else:
            shown = SeekableLog(played)
            log.bar.wanted = False
            log.bar.hide()
            _step_through(shown, round, at, log.steps() if near else None)
    if extracted and case:
        print(as_case(extracted))
    elif extracted:
        asyncio.run(_practise(extracted))


def _state_lines(played: Iterator[Folded], at: int | None, json: bool) -> Iterator[str]:
    with UntilError(played, Damage) as sound:
        step = None
        for step in sound:
            if step.commit.seq == at:
                break
        if step is None or (at and step.commit.seq != at):
            raise sound.error or _no_commit(at or 0, step.commit.seq if step else 0)
        # ASCII JSON reads the same whatever the terminal's encoding.
        yield from [dumps(msgspec.to_builtins(step.after))] if json else tell(Resynced(step.after), "")


def _no_commit(at: int, last: int) -> BadInput:
    return BadInput(f"There is no commit {at}: this log ends at seq {last}.")


def _step_through(whole: SeekableLog, round: int | None, at: int | None, rest: Iterator[Folded] | None) -> None:
    from ...replay.screen import ReplayApp

    start = whole.deal_of(round) if round else at or whole.deal_of(1) or 1
    if start is None:
        raise whole.damage or no_round(round or 0, whole.rounds)
    if start > whole.last:
        raise whole.damage or _no_commit(start, whole.last)
    app = ReplayApp(whole, start, rest)
    asyncio.run(app.run_to_end())
    if app.steps.damage:
        raise app.steps.damage


async def _practise(played: Case) -> None:
    from ...replay.practice import practise

    async with chosen_server(None) as chosen:
        await practise(played, chosen.url, at_keyboard=on_a_terminal())
