"""Thousands of shoes stepped together through NumPy tables that the game's own rule functions fill."""

from collections import Counter

import numpy as np

from blackjack_protocol.cards import DECK

from ..ramp import MOST_COUNT
from ..results import BET, Tally
from .hands import code_of
from .rounds import Codes, Dealing, cut_of
from .tables import Ints, Tables

_MOST_SHOES = 12_000
"""More would spill out of the processor's caches, and fewer would leave the time to NumPy's calls."""
_SORTED_AT_ONCE = 50_000
_CARDS_A_ROUND = 5.5
_PAST_THE_CUT = 8
_MOST_NET, _LEAST_COIN = 10 * BET, BET // 10
_NETS = 2 * _MOST_NET // _LEAST_COIN


def play_batch(tables: Tables, seed: int, rounds: int) -> Tally:
    source, cells = np.random.SFC64(seed), np.zeros((2 * MOST_COUNT + 1) * _NETS, dtype=np.intp)
    a_shoe = cut_of(tables.rules) / _CARDS_A_ROUND + 1
    while rounds:
        cards, shoes = shuffled(
            source, tables.rules.decks, cut_of(tables.rules), min(int(rounds / a_shoe * 1.1) + 9, _MOST_SHOES)
        )
        played = list(Dealing(tables, cards).play(shoes))
        places = np.concatenate(
            [
                (nets + _MOST_NET) // _LEAST_COIN
                + (MOST_COUNT + (0 if counts is None else counts.clip(-MOST_COUNT, MOST_COUNT))) * _NETS
                for _, counts, nets in played
            ]
        )
        a_shoe = len(places) / len(shoes)
        if len(places) > rounds:
            # Whole shoes are left out, since dropping the last rounds of each would lose the counts that stray.
            owners = np.concatenate([step.shoes for step in played])
            last = np.partition(owners, rounds)[rounds]
            places = np.concatenate([places[owners < last], places[owners == last]])[:rounds]
        cells += np.bincount(places, minlength=len(cells))
        rounds -= len(places)
    found = {divmod(place, _NETS): int(cells[place]) for place in np.flatnonzero(cells).tolist()}
    return Counter(
        {(count - MOST_COUNT, net * _LEAST_COIN - _MOST_NET): times for (count, net), times in found.items()}
    )


def shuffled(source: np.random.BitGenerator, decks: int, cut: int, wanted: int) -> tuple[Codes, Ints]:
    """Cards, and where at least `wanted` shoes start among them.

    A shuffled pack is as well shuffled when it is cut anywhere, so a table that deals little of it gets several
    shoes from one. Sorting on 28 random bits is twice as fast as NumPy's shuffle.
    """
    pack = np.array([code_of(card) for card in DECK] * decks, dtype=np.uint32)
    cuts = np.arange(max(len(pack) // (cut + _PAST_THE_CUT), 1)) * (cut + _PAST_THE_CUT)
    packs, laps, at_once = -(-wanted // len(cuts)), min(len(cuts), 2), _SORTED_AT_ONCE // len(pack)
    cards = np.zeros((packs + 1, laps, len(pack)), dtype=np.uint8)
    for first in range(0, packs, at_once):
        keys = source.random_raw((min(at_once, packs - first), len(pack) // 2)).view(np.uint32)
        keys <<= 4
        keys |= pack
        keys.sort()
        cards[first : first + len(keys)] = keys[:, None]
    cards &= 15
    return cards.ravel(), np.add.outer(np.arange(packs) * cards[0].size, cuts).ravel()
