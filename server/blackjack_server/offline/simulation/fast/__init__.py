"""Thousands of shoes stepped together through NumPy tables that the game's own rule functions fill."""

from collections import Counter

import numpy as np

from ..ramp import MOST_COUNT
from ..results import BET, Outcome, Tally
from .rounds import cut_of, play_shoes
from .shoes import shuffled
from .tables import Tables

_MOST_SHOES = 48_000
"""More would spill out of the processor's caches, and fewer would leave the time to NumPy's calls."""
_CARDS_A_HAND, _LONGEST_HAND = 2.75, 21
_MOST_NET, _LEAST_COIN = 30 * BET, BET // 10
_NETS, _COUNTS = 2 * _MOST_NET // _LEAST_COIN, 2 * MOST_COUNT + 1


def play_batch(tables: Tables, seed: int, rounds: int) -> Tally:
    source, kinds, rules = np.random.default_rng(seed), Counter[int](), tables.rules
    pack, hands = np.tile(tables.pack, rules.decks), tables.plan.others + int(tables.spots.max())
    rows = min(cut_of(rules) + _LONGEST_HAND * (hands * rules.max_hands + 1), len(pack))
    a_shoe = cut_of(rules) / _CARDS_A_HAND / (hands + 1) + 1
    while rounds:
        cards = shuffled(source, pack, rows, min(int(rounds / a_shoe * 1.03) + 9, _MOST_SHOES))
        played = list(play_shoes(tables, cards, source.random))
        places = np.concatenate(
            [
                (sides * _COUNTS + counts + MOST_COUNT) * _NETS + (nets + _MOST_NET) // _LEAST_COIN
                for _, counts, nets, sides in played
            ],
            dtype=np.int32,
        )
        a_shoe = len(places) / cards.shape[1]
        if len(places) > rounds:
            # Whole shoes are left out, since dropping the last rounds of each would lose the counts that stray.
            owners = np.concatenate([step.starts for step in played]) % cards.shape[1]
            last = np.partition(owners, rounds)[rounds]
            places = np.concatenate([places[owners < last], places[owners == last]])[:rounds]
        found, times = np.unique(places, return_counts=True)
        kinds.update(dict(zip(found.tolist(), times.tolist(), strict=True)))
        rounds -= len(places)
    return Counter({_outcome(tables, place): times for place, times in kinds.items()})


def _outcome(tables: Tables, place: int) -> Outcome:
    side, count, net = place // _NETS // _COUNTS, place // _NETS % _COUNTS, place % _NETS
    return Outcome(count - MOST_COUNT, net * _LEAST_COIN - _MOST_NET, int(tables.spots[count]), tables.side_nets[side])
