import io
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, TypeVar

from msgspec import Struct
from typer import Option

from blackjack_protocol import BadInput
from blackjack_protocol.view.closing import ASCII_BLOCKS, BLOCKS

from ...machine.text import shows_unicode
from ...replay.read.spans import within
from ...replay.report.players import of_player
from ..options import DataOption, RedisOption, ServerOption
from ..source import NightOption, PlayerOption, RoundsOption, SourceArgument, reading

PANEL = "Check a log"

Row = TypeVar("Row", bound=Struct)


def command(
    source: SourceArgument,
    summary: Annotated[bool, Option("--summary", help="Each player's totals, and a sparkline of their funds.")] = False,
    review: Annotated[bool, Option("--review", help="The costliest mistakes, as the advisor prices them.")] = False,
    top: Annotated[int, Option(min=1, metavar="N", help="How many mistakes --review lists.")] = 10,
    player: PlayerOption = None,
    night: NightOption = None,
    rounds: RoundsOption = None,
    csv: Annotated[bool, Option("--csv", help="Print CSV, with money in cents.")] = False,
    json: Annotated[bool, Option("--json", help="Print a JSON array, with money in cents.")] = False,
    server: ServerOption = None,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """List the result of every hand, each player's totals, or the costliest mistakes."""
    from ...replay.report import formats
    from ...replay.report import results as hands
    from ...replay.report import summary as totals
    from ...replay.report.review import Mistake, Review

    if (csv and json) or (summary and review):
        raise BadInput(f"Choose one of {'--csv and --json' if csv and json else '--summary and --review'}.")
    if (csv or json) and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")

    def shown(kind: type[Row], rows: Iterable[Row], table: Callable[[Iterable[Row]], Iterator[str]]) -> Iterator[str]:
        return formats.as_csv(kind, rows) if csv else formats.as_json(rows) if json else table(rows)

    with reading(source, server, redis, data) as log:
        played = within(log.steps(), night, rounds or (str(log.linked) if log.linked and not night else None))
        played = of_player(played, player) if player else played
        if review:
            from blackjack_server.advisor import advise_turn

            judge = Review(advise_turn, top, player)
            lines = shown(Mistake, judge.costliest(played), judge.table)
        elif summary:
            blocks = BLOCKS if csv or json or shows_unicode(sys.stdout) else ASCII_BLOCKS
            lines = shown(totals.Totals, totals.summary(played, player, blocks), totals.summary_table)
        else:
            lines = shown(hands.Result, hands.results(played, player), lambda _: hands.results_table(played, player))
        log.bar.print(lines)
