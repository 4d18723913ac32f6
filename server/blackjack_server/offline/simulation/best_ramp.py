"""The ramp that wins most for a bankroll, a spread and a risk of ruin.

Every round is bet, in proportion to its count's edge over its variance, with the edges smoothed by a parabola.
The ramp's shape is the one with the highest SCORE, and its size is the largest that keeps to the risk.
"""

import itertools
import re
from typing import NamedTuple

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.errors import quoted

from .ramp import Ramp
from .results import BET, Tally, Totals, by_common_count

_MOST_SPREAD = 1000


class Goal(NamedTuple):
    bankroll: int
    spread: float
    """The largest bet over the smallest."""
    risk: float
    least: int | None = None
    """The smallest bet, if it was given."""


def parse_goal(bankroll: int, spread: str | None, risk: str | None, rules: Rules) -> Goal:
    """A spread is `12`, `1-12` or, in dollars, `10-120`. A risk is `5`, `5%` or `0.05`."""
    typed = (spread or ("8" if rules.decks <= 2 else "12")).replace(",", "").lower()
    found = re.fullmatch(r"\s*(?:(\$?)(\d{1,6})\s*(?:[-–—:]|to)\s*)?\$?(\d{1,7}(?:\.\d\d?)?)x?\s*", typed)
    least = int(found[2] or 1) if found else 0
    if not (found and least and 1 <= float(found[3]) / least <= _MOST_SPREAD):
        raise BadInput(f"{quoted(spread)} is no spread. Give one such as 1-12, up to 1-{_MOST_SPREAD}, or 10-120.")
    number = re.fullmatch(r"\s*(\d{0,2}[.,]?\d{1,6})\s*(%?)\s*", risk or "5")
    chance = float(number[1].replace(",", ".")) if number else 0
    if not (number and 0 < chance < 100):
        raise BadInput(f"{quoted(risk)} is no risk of ruin. Give a percentage between 0 and 100, such as 5%.")
    chance = chance if chance < 1 and not number[2] else chance / 100
    return Goal(bankroll, float(found[3]) / least, chance, 100 * least if least > 1 or found[1] else None)


def best_ramp(tally: Tally, goal: Goal, base: Ramp) -> Ramp:
    """`base` has the spots and the side bets. If no ramp keeps to the risk, this is the safest, from $1."""
    parts = by_common_count(tally)
    units = dict(zip(parts, _best_shape(parts, goal.spread), strict=True))

    def sized(least: int) -> Ramp:
        most = max(int(least * goal.spread) // 100 * 100, least)
        bets = {
            count: most if n > max(0.93 * goal.spread, 1) else min(max(_chips(least * n), least), most)
            for count, n in units.items()
        }
        steps = [next(alike) for _, alike in itertools.groupby(bets.items(), key=lambda step: step[1])]
        return base._replace(steps=((steps[1][0] - 1 if steps[1:] else 0, steps[0][1]), *steps[1:]))

    if goal.least:
        return sized(goal.least)
    # Ruin falls as the bets do, but for their rounding, so bisection ends on a size that keeps to the risk.
    safe, risky = 100, max(goal.bankroll, 200)
    while safe < (least := _chips((safe + risky) / 2)) < risky:
        keeps = Totals.of(tally, sized(least)).risk_of_ruin(goal.bankroll) <= goal.risk
        safe, risky = (least, risky) if keeps else (safe, least)
    return sized(safe)


def _best_shape(parts: dict[int, Tally], spread: float) -> list[float]:
    """Each count's bet, in smallest bets: in proportion to its win over its variance, within the spread."""
    import numpy as np

    counts, flat = np.array(list(parts)), [Totals.of(part) for part in parts.values()]
    rounds, bets, nets, squares = np.array(flat, dtype=float).T
    # A count's own edge is too noisy to bet by, so the edges are taken from a curve through them all.
    curve = np.polyfit(counts, nets / bets, min(2, len(counts) - 1), w=np.sqrt(rounds))
    nets = np.polyval(curve, counts) * bets
    leans = np.maximum.accumulate(nets * BET / np.maximum(squares, 1))
    shapes = np.clip(np.geomspace(1, 2000 * spread, 400)[:, None] * leans, 1, spread)
    best: list[float] = shapes[np.argmax(shapes @ nets / np.sqrt(shapes**2 @ squares + 1))].tolist()
    return best


def _chips(cents: float) -> int:
    """The nearest bet that is easy to make: whole dollars, fives from $25, and so on."""
    chip = 100 if cents < 2500 else 500 if cents < 25_000 else 2500
    return round(cents / chip) * chip
