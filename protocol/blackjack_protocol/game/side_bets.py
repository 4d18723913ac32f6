"""The side bets' pay tables. Each goes by the first spot's first two cards and the up card, and pays its best line."""

from collections.abc import Mapping, Sequence

from ..cards import RANKS, Card, total
from ..rules import SideBet

PAYS: Mapping[SideBet, Mapping[str, int]] = {
    "perfect_pairs": {"perfect_pair": 25, "coloured_pair": 12, "mixed_pair": 6},
    "21+3": {"suited_trips": 100, "straight_flush": 40, "three_of_a_kind": 30, "straight": 10, "flush": 5},
    "lucky_lucky": {
        "suited_777": 200,
        "suited_678": 100,
        "777": 50,
        "678": 30,
        "suited_21": 15,
        "21": 3,
        "20": 2,
        "19": 2,
    },
}
"""The odds to 1 of each line, best first."""

_STRAIGHTS = {frozenset((RANKS + "A")[low : low + 3]) for low in range(12)}


def best_line(bet: SideBet, cards: Sequence[Card], up: Card) -> tuple[str | None, int]:
    """The line that pays and its odds, or None and -1."""
    first, second = cards
    ranks, suited = first[0] + second[0] + up[0], first[1] == second[1] == up[1]
    if bet == "perfect_pairs":
        pair = first[0] == second[0]
        made = [first == second, pair and (first[1] in "HD") == (second[1] in "HD"), pair]
    elif bet == "21+3":
        trips, straight = len(set(ranks)) == 1, frozenset(ranks) in _STRAIGHTS
        made = [trips and suited, straight and suited, trips, straight, suited]
    else:
        sevens, run, points = ranks == "777", set(ranks) == set("678"), total(ranks)
        made = [
            sevens and suited,
            run and suited,
            sevens,
            run,
            points == 21 and suited,
            *(points == n for n in (21, 20, 19)),
        ]
    return next((line for line, holds in zip(PAYS[bet].items(), made, strict=True) if holds), (None, -1))
