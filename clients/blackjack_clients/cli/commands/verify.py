import itertools
from typing import Annotated

from typer import Argument, Exit, Option

from blackjack_protocol import BadInput
from blackjack_server.store.backup.file_format import starts_backup

from ...replay import Mismatch, verify
from ...replay.read.steps import no_round
from ...replay.shared_round import NOT_REVEALED, verify_shared
from ..options import DataOption, RedisOption, ServerOption, chosen_store
from ..source import reading
from ..verifying import verify_backup, verify_store

PANEL = "Check a log"

_SOURCES = "A table, an invite, a round's link, a saved log, a backup, or - for standard input."


def command(
    source: Annotated[str | None, Argument(metavar="[SOURCE]", help=_SOURCES)] = None,
    everything: Annotated[bool, Option("--all", help="For the operator: every table in a store.")] = False,
    server: ServerOption = None,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Check every move, payout and card in a log, a backup or a whole store. Exits 1 if any is wrong."""
    if source is None:
        if not (redis or data or (everything and not server)):
            raise BadInput("Give a table, an invite or a file. For a whole store, give --all, or --redis or --data.")
        return verify_store(chosen_store(redis, data))
    try:
        with reading(source, server, redis, data) as log:
            if log.shared:
                return print(verify_shared(log.shared))
            opening = list(itertools.islice(log.lines, 1))
            while opening and not opening[-1] and (line := next(log.lines, None)) is not None:
                opening.append(line)
            lines = itertools.chain(opening, log.lines)
            if log.kind == "file" and opening and starts_backup(opening[-1]):
                return verify_backup(lines, log.bar)
            if everything:
                raise BadInput("--all is for a store or a backup, and this is one table's log. Leave one out.")
            verified = verify(lines)
    except Mismatch as mismatch:
        print(mismatch)
        raise Exit(1) from None
    print(verified)
    if log.linked and log.linked > verified.rounds:
        raise no_round(log.linked, verified.rounds)
    if log.linked:
        waits = log.linked > verified.rounds - verified.unchecked_rounds
        print(f"Round {log.linked}:", NOT_REVEALED if waits else "Its cards are among those that were checked.")
    return None
