"""A run's results, in words and as JSON."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from blackjack_protocol import Rules
from blackjack_protocol.game.counting import System, show_count
from blackjack_protocol.rules import preset_name, show_stakes
from blackjack_protocol.text import show_money
from blackjack_protocol.text.english import counted

from .plan import Engine, Strategy
from .ramp import Ramp
from .results import Tally, Totals, by_count

COUNT_HEADS = ("count", "rounds", "bet", "player's edge", "95% interval")
_RARE = 0.005
"""The share of rounds below which the outermost counts are shown together."""


class Trial(NamedTuple):
    """What was asked for."""

    rules: Rules
    strategy: Strategy
    engine: Engine
    seed: int
    chart: str | None
    """The file of one's own that is played."""
    system: System | None
    ramp: Ramp | None
    """Without one, only the edge is told."""
    bankroll: int | None


def summary(trial: Trial, tally: Tally) -> Iterator[str]:
    totals = Totals.of(tally, trial.ramp)
    edge, margin = totals.house_edge, totals.margin
    played = f"the chart in {trial.chart}" if trial.chart else f"{trial.strategy} strategy"
    yield f"{counted(totals.rounds, 'round')} of {preset_name(trial.rules)} rules, {played}, seed {trial.seed}."
    if not totals.bets:
        yield "The count never reached a bet of the ramp. Start it lower, or deal deeper."
        return
    yield f"House edge: {edge:z.3%} of the initial bet{' (the player came out ahead)' if edge < 0 else ''}."
    if margin is None:
        yield "One round gives no confidence interval. Play more."
        return
    yield f"95% confidence interval: {edge - margin:z.3%} to {edge + margin:z.3%}."
    if trial.ramp:
        yield ""
        yield from _money(trial, trial.ramp, totals)


def _money(trial: Trial, ramp: Ramp, totals: Totals) -> Iterator[str]:
    if trial.system:
        plays = "index plays" if trial.strategy == Strategy.COUNT and not trial.chart else "no index plays"
        kind = "true" if trial.system.balanced else "running"
        yield f"Count: {trial.system.title}, by the {kind} count, with {plays}."
        if not trial.rules.penetration:
            yield "This table shuffles every round, so there is nothing to count."
    yield f"Bets: {ramp.in_words()}. The mean is {_amount(totals.bets / totals.rounds)}."
    if not all(trial.rules.takes_bet(bet) for _, bet in ramp.steps if bet):
        yield f"A real table of these rules would take only {show_stakes(trial.rules)}."
    win, deviation = show_money(round(100 * totals.win), signed=True), math.sqrt(totals.variance)
    yield f"Win: {win} ± {_amount(100 * totals.win_margin)} for 100 rounds."
    yield f"Standard deviation: {_amount(deviation)} for a round, {_amount(10 * deviation)} for 100."
    if totals.win > totals.win_margin:
        yield f"The win passes one deviation after about {float(f'{(deviation / totals.win) ** 2:.2g}'):,.0f} rounds."
    yield _ruin(totals, trial.bankroll)


def _ruin(totals: Totals, bankroll: int | None) -> str:
    if totals.win + totals.win_margin <= 0:
        return "Risk of ruin: 100%. A player who loses on average goes broke in the end, with any bankroll."
    if bankroll is None:
        return "Give --bankroll for the risk of ruin."
    risk, least, most = (_percent(totals.risk_of_ruin(bankroll, side * totals.win_margin)) for side in (0, 1, -1))
    between = "" if least == most else f" (between {least} and {most})"
    return f"Risk of ruin: {risk} with {show_money(bankroll)}{between}."


def _amount(cents: float) -> str:
    return show_money(round(cents))


def _percent(risk: float) -> str:
    return "under 0.01%" if risk < 0.0001 else f"{risk:.2%}" if risk < 0.01 else f"{risk:.1%}"


def count_rows(tally: Tally, ramp: Ramp) -> Iterator[tuple[str, ...]]:
    """Under `COUNT_HEADS`: each count before the deal, with the edge of a flat bet there."""
    sizes = {count: part.total() for count, part in by_count(tally).items()}
    common = [count for count, size in sizes.items() if size >= _RARE * tally.total()]
    for count, part in by_count(tally, min(common), max(common)).items():
        counts, flat = sorted({count for count, _ in part}), Totals.of(part)
        beyond = " or less" * (counts[0] < count) + " or more" * (counts[-1] > count)
        bets = " to ".join(dict.fromkeys(show_money(ramp.bet(end)) for end in (counts[0], counts[-1])))
        interval = "" if flat.margin is None else f"± {flat.margin:.2%}"
        yield (
            show_count(count) + beyond,
            f"{flat.rounds / tally.total():.1%}",
            bets,
            f"{-flat.house_edge:+z.2%}",
            interval,
        )


def as_object(trial: Trial, tally: Tally) -> dict[str, object]:
    totals = Totals.of(tally, trial.ramp)
    found = {"rounds": totals.rounds, "strategy": trial.strategy, "seed": trial.seed, **_edge(totals)}
    found["engine"] = trial.engine
    if trial.chart:
        found["chart"] = trial.chart
    if trial.ramp:
        found |= {
            "ramp": [{"count": count, "bet": bet} for count, bet in trial.ramp.steps],
            "mean_bet": totals.bets / totals.rounds,
            "win": totals.win,
            "deviation": math.sqrt(totals.variance),
            "bankroll": trial.bankroll,
            "risk_of_ruin": None if trial.bankroll is None else totals.risk_of_ruin(trial.bankroll),
        }
    if trial.system:
        found["system"] = trial.system.name
        found["by_count"] = [
            {"count": count, "rounds": part.total(), **_edge(Totals.of(part))}
            for count, part in by_count(tally).items()
        ]
    return found


def _edge(totals: Totals) -> dict[str, object]:
    edge, margin = totals.house_edge, totals.margin
    return {"house_edge": edge, "interval": None if margin is None else [edge - margin, edge + margin]}
