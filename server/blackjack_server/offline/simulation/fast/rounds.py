"""Shoes played side by side, a round at a time, each to its cut card. A lane is one shoe's place in the arrays.

The order of the deal, the peek, the order of split hands and the cut are written here a second
time, so a test deals the same shoes through both engines. Each loop keeps only the lanes that
have something left to do.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack_protocol.game.counting import running_count
from blackjack_protocol.rules import DECK_PIPS, Rules

from .tables import Flags, Ints, Tables

Codes = NDArray[np.uint8]
Sums = NDArray[np.int16]


class Rounds(NamedTuple):
    """One round at each shoe that is still in play."""

    shoes: Ints
    """Where each shoe starts among the cards."""
    counts: Ints | None
    nets: Ints


class _Lanes(NamedTuple):
    """What a decision depends on, besides the hand."""

    context: Ints
    """Where this up card and number of hands start among the steps."""
    zero: Sums
    """The running sum of tags at which the count is 0, with the hole card allowed for. Empty if none is kept."""
    end: Ints
    """The place past the shoe's last card, and one more for the hole card."""


def cut_of(rules: Rules) -> int:
    """How many cards are dealt before the shoe is changed, unless it runs short."""
    return -(-rules.penetration * rules.decks * 52 // 100)


class Dealing:
    def __init__(self, tables: Tables, cards: Codes) -> None:
        """`cards` holds codes, with one to spare after the last shoe."""
        self._tables, self._cards = tables, cards
        self._pairs = cards[:-2] * np.uint8(16) + cards[2:]
        if tables.system:
            self._balanced = tables.system.balanced
            tags = np.frombuffer(cards.tobytes().translate(tables.half_tags.tobytes() * 16), dtype=np.int8)
            # Sums may wrap round, since only their differences within a shoe are used.
            self._sums = np.zeros(len(cards) + 1, dtype=np.int16)
            np.cumsum(tags, dtype=np.int16, out=self._sums[1:])

    def play(self, shoes: Ints) -> Iterator[Rounds]:
        rules = self._tables.rules
        top, spare = shoes.copy(), np.full(len(shoes), rules.decks * DECK_PIPS - (30 * rules.max_hands + 26))
        while len(shoes):
            counts, nets, top, pips = self._round(shoes, top)
            yield Rounds(shoes, counts, nets)
            spare -= pips
            if not (going := (top - shoes < cut_of(rules)) & (spare >= 0)).all():
                shoes, top, spare = shoes[going], top[going], spare[going]

    def _round(self, shoes: Ints, top: Ints) -> tuple[Ints | None, Ints, Ints, Ints]:
        """The counts before it, the nets, the new tops, and the pips that it took."""
        tables, player = self._tables, self._tables.player
        hand, theirs = player.opening.take(self._pairs.take(top)), self._pairs[1:].take(top).astype(np.intp)
        dealer, context = tables.dealer.opening.take(theirs), (theirs >> 4) * player.steps[0, 0].size
        counts, lanes = None, _Lanes(context, np.empty(0, np.int16), shoes)
        if tables.system:
            zero = self._sums.take(shoes) - np.int16(2 * running_count(tables.system, tables.rules.decks))
            end = shoes + 52 * tables.rules.decks
            counts = self._count(top, zero, end)
            lanes = _Lanes(context, zero + tables.half_tags.take(theirs & 15), end + 1)
        top = top + 4
        insured = self._insured(theirs, top, lanes)
        turns = np.flatnonzero(player.open.take(hand) & ~tables.dealer.ends_round.take(dealer))
        split, steps = self._play_out(turns, hand, top, lanes)
        owners, others = self._split(split, steps, hand, top, lanes)
        live, pips = player.live.take(hand), player.pips.take(hand)
        live[owners[player.live.take(others)]] = True
        self._draw(live, dealer, top)
        nets = tables.pays.take(hand * tables.pays.shape[1] + dealer)
        np.add.at(nets, owners, tables.pays[others, dealer[owners]])
        np.add.at(pips, owners, player.pips.take(others))
        nets[insured] += tables.insurance.take(theirs[insured])
        return counts, nets, top, pips + tables.dealer.pips.take(dealer)

    def _count(self, top: Ints, zero: Sums, end: Ints) -> Ints:
        halves = self._sums.take(top) - zero
        count: Ints = np.floor(halves * 26.0 / (end - top) if self._balanced else halves / 2).astype(np.intp)
        return count

    def _insured(self, theirs: Ints, top: Ints, lanes: _Lanes) -> Ints:
        if self._tables.insure_from is None:
            return top[:0]
        asked = np.flatnonzero(self._tables.insurance.astype(bool).take(theirs))
        return asked[self._count(top[asked], lanes.zero[asked], lanes.end[asked]) >= self._tables.insure_from]

    def _play_out(self, turns: Ints, hand: Ints, top: Ints, lanes: _Lanes) -> tuple[Ints, Ints]:
        """Play these lanes' hands to their end, in place. Those that stop to split are returned, with their steps."""
        player, counts = self._tables.player, self._tables.counts
        split, split_steps = [turns[:0]], [turns[:0]]
        hands, tops = hand.take(turns), top.take(turns)
        while len(turns):
            hands += lanes.context.take(turns)
            if len(counts) > 1:
                count = self._count(tops, lanes.zero.take(turns), lanes.end.take(turns)) - counts[0]
                hands += np.minimum(np.maximum(count, 0), len(counts) - 1) * player.steps[0].size
            steps = player.steps.take(hands)
            hands = player.following.take(steps + self._cards.take(tops))
            tops += steps < player.draws_below
            hand[turns], top[turns] = hands, tops
            going = player.open.take(hands)
            if len(splitting := (steps < player.splits_below).nonzero()[0]):
                split.append(turns.take(splitting))
                split_steps.append(steps.take(splitting))
                going[splitting] = False
            left = going.nonzero()[0]
            turns, hands, tops = turns.take(left), hands.take(left), tops.take(left)
        return np.concatenate(split), np.concatenate(split_steps)

    def _split(self, split: Ints, steps: Ints, hand: Ints, top: Ints, lanes: _Lanes) -> tuple[Ints, Ints]:
        """Play out the lanes that split, whose first new hand is in `hand`. Their last is left there.

        The result is every other hand, with its lane.
        """
        player = self._tables.player
        waiting, depth = np.empty((self._tables.rules.max_hands, len(hand)), np.intp), np.zeros(len(hand), np.intp)
        owners, others, busy = [split[:0]], [split[:0]], split
        while len(busy):
            waiting[depth[split], split] = player.following.take(steps + self._cards.take(top[split]))
            depth[split] += 1
            top[split] += 1
            lanes.context[split] += len(player.open)
            split, steps = self._play_out(busy[player.open.take(hand[busy])], hand, top, lanes)
            moving_on = depth[busy] > 0
            moving_on[busy.searchsorted(split)] = False
            done = busy[moving_on]
            owners.append(done)
            others.append(hand[done])
            depth[done] -= 1
            hand[done] = waiting[depth[done], done]
            busy = np.sort(np.concatenate([done, split]))
        return np.concatenate(owners), np.concatenate(others)

    def _draw(self, live: Flags, dealer: Ints, top: Ints) -> None:
        rule = self._tables.dealer
        drawing = (live & rule.draws.take(dealer)).nonzero()[0]
        hands, tops = dealer.take(drawing), top.take(drawing)
        while len(drawing):
            hands = rule.following.take(hands * 16 + self._cards.take(tops))
            tops += 1
            dealer[drawing], top[drawing] = hands, tops
            left = rule.draws.take(hands).nonzero()[0]
            drawing, hands, tops = drawing.take(left), hands.take(left), tops.take(left)
