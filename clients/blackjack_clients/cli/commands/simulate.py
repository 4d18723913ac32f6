import contextlib
import json
import secrets
import signal
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from blackjack_protocol import BadInput
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.counting import system_named
from blackjack_protocol.game.strategy import Cells
from blackjack_protocol.text.english import counted
from blackjack_protocol.text.names import printable
from blackjack_protocol.typed.bets import parse_money
from blackjack_server.offline.simulation.chart_file import parse_chart
from blackjack_server.offline.simulation.plan import Engine, Strategy, make_plan
from blackjack_server.offline.simulation.ramp import Ramp, parse_ramp, usual_ramp
from blackjack_server.offline.simulation.report import COUNT_HEADS, Trial, as_object, count_rows, summary
from blackjack_server.offline.simulation.results import Tally
from blackjack_server.offline.simulation.running import simulate

from ...machine.text import columns, decode
from ..options import RulesOption, SystemOption
from ..progress import Bar
from ..rules_file import chosen_rules

PANEL = "Learn"

_ROUNDS = {Engine.FAST: 20_000_000, Engine.GAME: 100_000}
_MOST_CHART_BYTES = 256 * 1024


def command(
    rounds: Annotated[
        int | None,
        Option(min=1, max=10**10, metavar="N", help="By default 20 million, or 100,000 on the real game."),
    ] = None,
    strategy: Annotated[
        Strategy | None,
        Option(
            case_sensitive=False,
            help="Follow the chart (the default), a count with its index plays and a ramp, the advice for the cards "
            "left, or the dealer's rule.",
        ),
    ] = None,
    system: SystemOption = "",
    ramp: Annotated[
        str | None,
        Option(metavar="BETS", help='Dollars by count: "1:10, 2:20, 3:40", a list 10,20,40, or a spread 10-80.'),
    ] = None,
    bankroll: Annotated[str | None, Option(metavar="DOLLARS", help="For the risk of ruin.")] = None,
    chart: Annotated[
        str | None, Option(metavar="FILE", help="Play your own chart, in the CSV that `blackjack chart --csv` writes.")
    ] = None,
    engine: Annotated[
        Engine | None,
        Option(case_sensitive=False, help="Tables made from the rules (the default), or the real game, far slower."),
    ] = None,
    seed: Annotated[int | None, Option(metavar="S", help="The same seed gives the same result.")] = None,
    rules: RulesOption = None,
    workers: Annotated[
        int | None, Option(min=1, max=256, metavar="N", help="Processes to use. By default, one for each core.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play many rounds, and measure the house edge, or a counter's win and risk of ruin."""
    chosen, counting = chosen_rules(rules), bool(system) or ramp is not None or strategy == Strategy.COUNT
    strategy = strategy or (Strategy.COUNT if counting and chart is None else Strategy.BASIC)
    engine = engine or (Engine.GAME if strategy == Strategy.EXACT else Engine.FAST)
    if (strategy, engine) == (Strategy.EXACT, Engine.FAST):
        raise BadInput("Exact play asks the advisor at every turn, which the fast engine cannot. Leave out --engine.")
    if chart is not None and strategy in (Strategy.EXACT, Strategy.DEALER):
        raise BadInput(f"--chart is a strategy of its own, so it cannot go with --strategy {strategy}. Give one.")
    own, kept = None if chart is None else _read_chart(chart), system_named(system or "hi-lo") if counting else None
    funds = None if bankroll is None else _bankroll(bankroll)
    seed = secrets.randbelow(10**9) if seed is None else seed
    bets = Ramp(((0, chosen.smallest_bet),)) if funds else None
    if kept:
        bets = usual_ramp(chosen, kept) if ramp is None else parse_ramp(ramp, chosen, kept)
    trial = Trial(chosen, strategy, engine, seed, chart and printable(chart), kept, bets, funds)
    rounds = rounds or _ROUNDS[engine]
    tally = _run(trial, own, rounds, workers)
    if tally and as_json:
        print(json.dumps(as_object(trial, tally)))
    elif tally:
        print(*summary(trial, tally), sep="\n")
        if kept and bets:
            print("", *columns(COUNT_HEADS, count_rows(tally, bets), "<>>>>"), sep="\n")
    if tally.total() < rounds:
        print(f"Stopped after {tally.total():,} of {counted(rounds, 'round')}.", file=sys.stderr)
        raise Exit(130)


def _run(trial: Trial, own: Cells | None, rounds: int, workers: int | None) -> Tally:
    """All the rounds, or those played before Ctrl-C."""
    tally: Tally = Counter()
    bar = Bar("rounds")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            bar.show(0, 0)
            plan = make_plan(trial.rules, trial.strategy, trial.engine, trial.system, own)
            with contextlib.closing(simulate(trial.rules, plan, rounds, trial.seed, trial.engine, workers)) as running:
                for tally in running:
                    bar.show(tally.total(), tally.total() / rounds)
    finally:
        bar.hide()
    return tally


def _bankroll(text: str) -> int:
    with contextlib.suppress(BadInput):
        if cents := parse_money(text):
            return cents
    raise BadInput(f"{quoted(text)} is no bankroll. Give a number of dollars above 0, such as 10000 or $10,000.")


def _read_chart(path: str) -> Cells:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(_MOST_CHART_BYTES + 1)
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise BadInput("It is a spreadsheet's own file. Save it as CSV.")
        if len(data) > _MOST_CHART_BYTES:
            raise BadInput(f"It is over {_MOST_CHART_BYTES // 1024} KiB, which is too long for a chart.")
        return parse_chart(decode(data))
    except OSError as error:
        cause = f"{error.strerror}. Check the path."
    except BadInput as error:
        cause = str(error)
    raise BadInput(printable(f"Cannot use the chart in {path}: {cause}"))
