import contextlib
import json
import secrets
import signal
import sys
from typing import Annotated

from typer import Exit, Option

from blackjack_protocol.wording import plural, preset_name
from blackjack_server.offline.simulation import Strategy, Totals, simulate

from ..options import RulesOption
from ..progress import Bar
from ..rules_file import chosen_rules

PANEL = "Learn"


def command(
    rounds: Annotated[int, Option(min=1, max=10**10, metavar="N", help="How many rounds to play.")] = 100_000,
    strategy: Annotated[
        Strategy,
        Option(case_sensitive=False, help="Follow the chart, the advice for the cards left, or the dealer's rule."),
    ] = Strategy.BASIC,
    seed: Annotated[int | None, Option(metavar="S", help="The same seed gives the same result.")] = None,
    rules: RulesOption = None,
    workers: Annotated[
        int | None, Option(min=1, max=256, metavar="N", help="Processes to use. By default, one for each core.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play many rounds on the real game, and measure the house edge."""
    chosen, totals, bar = chosen_rules(rules), Totals(), Bar("rounds")
    seed = secrets.randbelow(10**9) if seed is None else seed
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        contextlib.suppress(KeyboardInterrupt),
        contextlib.closing(simulate(chosen, rounds, strategy, seed, workers)) as running,
    ):
        bar.show(0, 0)
        for totals in running:
            bar.show(totals.rounds, totals.rounds / rounds)
    bar.hide()
    if totals.rounds:
        print(_json(totals, strategy, seed) if as_json else _report(totals, preset_name(chosen), strategy, seed))
    if totals.rounds < rounds:
        print(f"Stopped after {totals.rounds:,} of {plural(rounds, 'round')}.", file=sys.stderr)
        raise Exit(130)


def _report(totals: Totals, rules: str, strategy: Strategy, seed: int) -> str:
    edge, margin = totals.house_edge, totals.margin
    lines = [
        f"{plural(totals.rounds, 'round')} of {rules} rules, {strategy} strategy, seed {seed}.",
        f"House edge: {edge:z.3%} of the initial bet{' (the player came out ahead)' if edge < 0 else ''}.",
        "One round gives no confidence interval. Play more."
        if margin is None
        else f"95% confidence interval: {edge - margin:z.3%} to {edge + margin:z.3%}.",
    ]
    return "\n".join(lines)


def _json(totals: Totals, strategy: Strategy, seed: int) -> str:
    edge, margin = totals.house_edge, totals.margin
    interval = None if margin is None else [edge - margin, edge + margin]
    return json.dumps(
        {"rounds": totals.rounds, "strategy": strategy, "seed": seed, "house_edge": edge, "interval": interval}
    )
