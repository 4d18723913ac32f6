"""A run's results, in words and as JSON."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blackjack_protocol import Rules
from blackjack_protocol.cards import show_card
from blackjack_protocol.game.counting import System, show_count
from blackjack_protocol.game.strategy import Index
from blackjack_protocol.rules import preset_name, show_stakes
from blackjack_protocol.text import show_money
from blackjack_protocol.text.english import counted
from blackjack_protocol.view.side_bets import SIDE_BETS

from .best_ramp import Goal
from .plan import Engine, Strategy
from .ramp import Ramp
from .results import Tally, Totals, by_common_count, by_count, side_totals

COUNT_HEADS = ("count", "rounds", "bet", "player's edge", "95% interval")


class Known(NamedTuple):
    """The index plays that are made."""

    plays: Sequence[Index] = ()
    words: str = "no index plays"


class Trial(NamedTuple):
    """What was asked for."""

    rules: Rules
    strategy: Strategy
    engine: Engine
    seed: int
    players: int
    chart: str | None
    """The file of one's own that is played."""
    notes: Sequence[str]
    """What that file left unsaid."""
    system: System | None
    known: Known
    ramp: Ramp | None
    """Without one, only the edge is told."""
    goal: Goal | None
    """What the ramp was chosen for."""
    bankroll: int | None
    trip: int
    """Rounds."""


def summary(trial: Trial, tally: Tally) -> Iterator[str]:
    main = _main_bets(trial, tally)
    edge, margin = main.house_edge, main.margin
    played = f"the chart in {trial.chart}" if trial.chart else f"{trial.strategy} strategy"
    yield f"{counted(main.rounds, 'round')} of {preset_name(trial.rules)} rules, {played}, seed {trial.seed}."
    yield from trial.notes
    if trial.players > 1:
        yield f"You play last of {trial.players} players. The others follow the chart."
    if not main.bets:
        yield "The count never reached a bet of the ramp. Start it lower, or deal deeper."
        return
    yield f"House edge: {edge:z.3%} of the initial bet{' (the player came out ahead)' if edge < 0 else ''}."
    if margin is None:
        yield "One round gives no confidence interval. Play more."
        return
    yield f"95% confidence interval: {edge - margin:z.3%} to {edge + margin:z.3%}."
    yield from _side_bets(trial, tally)
    if trial.ramp:
        yield ""
        yield from _money(trial, trial.ramp, Totals.of(tally, trial.ramp))


def _main_bets(trial: Trial, tally: Tally) -> Totals:
    return Totals.of(tally, trial.ramp and trial.ramp._replace(side={}))


def _side_bets(trial: Trial, tally: Tally) -> Iterator[str]:
    from ...advisor.side_bets import side_values

    if trial.ramp and trial.ramp.side:
        for place, (name, stake) in enumerate(trial.ramp.side.items()):
            alone = side_totals(tally, place, trial.ramp)
            net = show_money(round(alone.win * stake), signed=True)
            yield (
                f"{SIDE_BETS[name].label}, {show_money(stake)} a round: house edge {alone.house_edge:z.2%} "
                f"± {alone.margin or 0:.2%}, or {net} for 100 rounds."
            )
    elif values := side_values(trial.rules):
        edges = ", ".join(f"{SIDE_BETS[name].label} {-value:.2%}" for name, value in values.items())
        yield f"Side bets were not played (--side). Their house edges from a full shoe: {edges}."


def _money(trial: Trial, ramp: Ramp, totals: Totals) -> Iterator[str]:
    if trial.system:
        kind = "true" if trial.system.balanced else "running"
        yield f"Count: {trial.system.title}, by the {kind} count, with {trial.known.words}."
        if not trial.rules.penetration:
            yield "This table shuffles every round, so there is nothing to count."
    if trial.goal:
        yield _verdict(trial.goal, totals)
    yield f"Bets: {ramp.in_words()}. The mean is {_amount(totals.bets / totals.rounds)}."
    if not all(trial.rules.takes_bet(bet) for _, bet in ramp.steps if bet):
        yield f"A real table of these rules would take only {show_stakes(trial.rules)}."
    win, deviation = show_money(round(100 * totals.win), signed=True), math.sqrt(totals.variance)
    yield f"Win: {win} ± {_amount(100 * totals.win_margin)} for 100 rounds{', side bets included' * bool(ramp.side)}."
    yield f"Standard deviation: {_amount(deviation)} for a round, {_amount(10 * deviation)} for 100."
    if totals.win > totals.win_margin:
        yield f"The win passes one deviation after about {float(f'{(deviation / totals.win) ** 2:.2g}'):,.0f} rounds."
    if totals.score():
        score, least, most = (f"{totals.score(side * totals.win_margin) or 0:.1f}" for side in (0, -1, 1))
        yield f"SCORE: {score} (between {least} and {most})."
    yield _ruin(totals, trial.bankroll)
    if trial.bankroll:
        risk = _percent(totals.trip_risk(trial.bankroll, trial.trip))
        yield f"Risk of ruin in a trip of {counted(trial.trip, 'round')}: {risk}."


def _verdict(goal: Goal, totals: Totals) -> str:
    spread, aim = (
        f"a spread of 1 to {goal.spread:.4g}",
        f"{show_money(goal.bankroll)} and a risk of {100 * goal.risk:g}%",
    )
    if totals.win <= 0:
        return f"No ramp with {spread} won at this table. Try a wider --spread, deeper dealing or better rules."
    if totals.risk_of_ruin(goal.bankroll) > goal.risk:
        return f"With {spread}, even these bets are too large for {aim}."
    return f"The best ramp with {spread}, for {aim}:"


def _ruin(totals: Totals, bankroll: int | None) -> str:
    if totals.win + totals.win_margin <= 0:
        return "Risk of ruin: 100%. A player who loses on average goes broke in the end, with any bankroll."
    if bankroll is None:
        return "Give --bankroll for the risk of ruin."
    risk, least, most = (_percent(totals.risk_of_ruin(bankroll, side * totals.win_margin)) for side in (0, 1, -1))
    between = "" if least == most else f" (between {least} and {most})"
    return f"Risk of ruin: {risk} with {show_money(bankroll)}{between}, playing for ever."


def _amount(cents: float) -> str:
    return show_money(round(cents))


def _percent(risk: float) -> str:
    return "under 0.01%" if risk < 0.0001 else f"{risk:.2%}" if risk < 0.01 else f"{risk:.1%}"


def count_rows(tally: Tally, ramp: Ramp) -> Iterator[tuple[str, ...]]:
    """Under `COUNT_HEADS`: each count before the deal, with the edge of a flat bet there."""
    for count, part in by_common_count(tally).items():
        counts, flat = sorted({outcome.before for outcome in part}), Totals.of(part)
        beyond = " or less" * (counts[0] < count) + " or more" * (counts[-1] > count)
        bets = " to ".join(dict.fromkeys(ramp.shown(end) for end in (counts[0], counts[-1])))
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
    found = {"rounds": totals.rounds, "strategy": trial.strategy, "seed": trial.seed}
    found |= {**_edge(_main_bets(trial, tally)), "engine": trial.engine, "players": trial.players}
    if trial.chart:
        found |= {"chart": trial.chart, "chart_notes": trial.notes}
    if trial.ramp:
        found |= {
            "ramp": [{"count": count, "bet": bet} for count, bet in trial.ramp.steps],
            "spots": [{"count": count, "spots": spots} for count, spots in trial.ramp.spots],
            "side_bets": {
                name: {"bet": stake, **_edge(side_totals(tally, place, trial.ramp))}
                for place, (name, stake) in enumerate(trial.ramp.side.items())
            },
            "mean_bet": totals.bets / totals.rounds,
            "win": totals.win,
            "deviation": math.sqrt(totals.variance),
            "score": totals.score(),
            "bankroll": trial.bankroll,
            "risk_of_ruin": None if trial.bankroll is None else totals.risk_of_ruin(trial.bankroll),
            "trip": trial.trip,
            "trip_risk_of_ruin": None if trial.bankroll is None else totals.trip_risk(trial.bankroll, trial.trip),
        }
    if trial.system:
        found["system"] = trial.system.name
        found["indices"] = [_play(play) for play in trial.known.plays]
        found["by_count"] = [
            {"count": count, "rounds": part.total(), **_edge(Totals.of(part))}
            for count, part in by_count(tally).items()
        ]
    return found


def _play(play: Index) -> dict[str, object]:
    hand, up = play.row.name if play.row else "any", show_card(play.up)
    return {"hand": hand, "up": up, "move": play.move, "otherwise": play.otherwise, "index": play.index}


def _edge(totals: Totals) -> dict[str, object]:
    edge, margin = totals.house_edge, totals.margin
    return {"house_edge": edge, "interval": None if margin is None else [edge - margin, edge + margin]}
