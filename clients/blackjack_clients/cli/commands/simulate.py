import contextlib
import json
import secrets
import signal
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Exit, Option

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.counting import System, system_named
from blackjack_protocol.text.english import counted
from blackjack_protocol.text.names import printable
from blackjack_protocol.typed.bets import parse_money
from blackjack_server.offline.simulation.best_ramp import best_ramp, parse_goal
from blackjack_server.offline.simulation.files.chart import parse_chart
from blackjack_server.offline.simulation.files.indices import parse_indices
from blackjack_server.offline.simulation.plan import Chart, Engine, Plan, Strategy, make_chart
from blackjack_server.offline.simulation.ramp import ONE_SPOT, Ramp, parse_ramp, parse_side, parse_spots, usual_ramp
from blackjack_server.offline.simulation.report import COUNT_HEADS, Known, Trial, as_object, count_rows, summary
from blackjack_server.offline.simulation.results import Tally
from blackjack_server.offline.simulation.running import simulate

from ...machine.text import columns, decode
from ..options import RulesOption, SystemOption
from ..progress import Bar
from ..rules_file import chosen_rules

PANEL = "Learn"

_ROUNDS = {Engine.FAST: 20_000_000, Engine.GAME: 100_000}
_MOST_FILE_BYTES = 256 * 1024
_INDICES_ARE = " --indices also takes all, none, or a number such as 18."

T = TypeVar("T")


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
    indices: Annotated[
        str | None,
        Option(
            metavar="all|none|N|FILE",
            help="The index plays that you know: the best N, or a file as `blackjack chart --indices --csv` writes. "
            "By default, those that the drill teaches.",
        ),
    ] = None,
    ramp: Annotated[
        str | None,
        Option(metavar="BETS", help='Dollars by count: "1:10, 2:20, 3:40", a list 10,20,40, a spread 10-80, or best.'),
    ] = None,
    spread: Annotated[
        str | None, Option(metavar="1-N", help="For --ramp best. By default 1-12, or 1-8 with one or two decks.")
    ] = None,
    risk: Annotated[
        str | None, Option(metavar="PERCENT", help="The risk of ruin that --ramp best may run. By default 5%.")
    ] = None,
    bankroll: Annotated[str | None, Option(metavar="DOLLARS", help="For the risk of ruin.")] = None,
    trip: Annotated[int, Option(min=1, max=10**10, metavar="ROUNDS", help="For a trip's risk of ruin.")] = 10_000,
    players: Annotated[
        int, Option(min=1, max=7, metavar="N", help="The seats in play. The others follow the chart.")
    ] = 1,
    spots: Annotated[str | None, Option(metavar="N", help='The hands that you play: 2, or "2 from +3".')] = None,
    side: Annotated[str | None, Option(metavar="BETS", help='Side bets in dollars: "PP 5, 21+3 5, LL 1".')] = None,
    chart: Annotated[
        str | None, Option(metavar="FILE", help="Play a chart in CSV, such as `blackjack chart --csv` writes.")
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
    if ramp is None and (spread or risk):
        ramp = "best"
    best, hands = (ramp or "").strip().lower() == "best", ONE_SPOT if spots is None else parse_spots(spots)
    if (spread or risk) and not best:
        raise BadInput("--spread and --risk choose a ramp, so they cannot go with one of your own. Give --ramp best.")
    chosen = chosen_rules(rules)
    counting = bool(system or hands[1:]) or ramp is not None or indices is not None or strategy == Strategy.COUNT
    strategy = strategy or (Strategy.COUNT if counting and chart is None else Strategy.BASIC)
    engine = engine or (Engine.GAME if strategy == Strategy.EXACT else Engine.FAST)
    if (strategy, engine) == (Strategy.EXACT, Engine.FAST):
        raise BadInput("Exact play asks the advisor at every turn, which the fast engine cannot. Leave out --engine.")
    if chart is not None and strategy in (Strategy.EXACT, Strategy.DEALER):
        raise BadInput(f"--chart is a strategy of its own, so it cannot go with --strategy {strategy}. Give one.")
    own, notes = (None, []) if chart is None else _read(chart, "chart", lambda text: parse_chart(text, chosen))
    kept = system_named(system or "hi-lo") if counting else None
    funds = _bankroll(bankroll) if bankroll is not None else 1_000_000 if best else None
    goal = parse_goal(funds, spread, risk, chosen) if best and funds else None
    bets = Ramp(((0, chosen.smallest_bet),)) if funds or spots or side is not None else None
    if kept:
        bets = usual_ramp(chosen, kept) if ramp is None or best else parse_ramp(ramp, chosen, kept)
    if bets:
        if spots and bets.spots != ONE_SPOT:
            raise BadInput("The ramp already says how many spots to play. Leave out --spots.")
        bets = Ramp(bets.steps, hands if spots else bets.spots, {} if side is None else parse_side(side))
    known = _known(indices, chosen, kept, strategy, own) if kept else Known()
    seed = secrets.randbelow(10**9) if seed is None else seed
    name, rounds = chart and printable(chart), rounds or _ROUNDS[engine]
    trial = Trial(chosen, strategy, engine, seed, players, name, notes, kept, known, bets, goal, funds, trip)
    tally = _run(trial, own, rounds, workers)
    if tally and goal and bets:
        bets = best_ramp(tally, goal, bets)
        trial = trial._replace(ramp=bets)
    if tally and as_json:
        print(json.dumps(as_object(trial, tally)))
    elif tally:
        print(*summary(trial, tally), sep="\n")
        if kept and bets:
            print("", *columns(COUNT_HEADS, count_rows(tally, bets), "<>>>>"), sep="\n")
    if tally.total() < rounds:
        print(f"Stopped after {tally.total():,} of {counted(rounds, 'round')}.", file=sys.stderr)
        raise Exit(130)


def _run(trial: Trial, own: Chart | None, rounds: int, workers: int | None) -> Tally:
    """All the rounds, or those played before Ctrl-C."""
    tally: Tally = Counter()
    bar = Bar("rounds")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            bar.show(0, 0)
            bets = trial.ramp or Ramp(())
            theirs = make_chart(trial.rules, Strategy.BASIC) if trial.players > 1 else None
            chart = make_chart(trial.rules, trial.strategy, trial.known.plays, own)
            plan = Plan(chart, trial.system, bets.spots, tuple(bets.side), trial.players - 1, theirs)
            with contextlib.closing(simulate(trial.rules, plan, rounds, trial.seed, trial.engine, workers)) as running:
                for tally in running:
                    bar.show(tally.total(), tally.total() / rounds)
    finally:
        bar.hide()
    return tally


def _known(indices: str | None, rules: Rules, system: System, strategy: Strategy, own: Chart | None) -> Known:
    from blackjack_server.advisor.indices import insurance_index
    from blackjack_server.advisor.worth import best_indices, taught_indices

    word = None if indices is None else indices.strip().lower()
    if word in ("none", "0") or (word is None and strategy != Strategy.COUNT):
        return Known()
    if word is not None and (own or strategy != Strategy.COUNT):
        other = "--chart" if own else f"--strategy {strategy}"
        raise BadInput(f"--indices changes the computed chart, so it cannot go with {other}. Give one.")
    if own:
        insurance = insurance_index(rules, system)
        return Known([insurance], "no index play but insurance") if insurance else Known()
    if indices is None or word is None:
        plays, words = taught_indices(rules, system), "the {plays} that the drill teaches"
    elif word == "all":
        plays, words = best_indices(rules, system), "all {plays}"
    elif word.isdecimal() and len(word) < 10:
        plays, words = best_indices(rules, system, int(word)), "the best {plays}"
    else:
        plays = _read(indices, "indices", lambda text: parse_indices(text, rules, system), _INDICES_ARE)
        words = "the {plays} in {file}"
    return Known(plays, words.format(plays=counted(len(plays), "index play"), file=printable(indices or "")))


def _bankroll(text: str) -> int:
    with contextlib.suppress(BadInput):
        if cents := parse_money(text):
            return cents
    raise BadInput(f"{quoted(text)} is no bankroll. Give a number of dollars above 0, such as 10000 or $10,000.")


def _read(path: str, what: str, parse: Callable[[str], T], forms: str = "") -> T:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(_MOST_FILE_BYTES + 1)
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise BadInput("It is a spreadsheet's own file. Save it as CSV.")
        if len(data) > _MOST_FILE_BYTES:
            raise BadInput(f"It is over {_MOST_FILE_BYTES // 1024} KiB, which is too long.")
        return parse(decode(data))
    except OSError as error:
        cause = f"{error.strerror}. Check the path.{forms}"
    except BadInput as error:
        cause = str(error)
    raise BadInput(printable(f"Cannot use the {what} in {path}: {cause}"))
