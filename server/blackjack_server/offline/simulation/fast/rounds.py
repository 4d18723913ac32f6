"""Shoes played side by side, a round at a time, each to its cut card.

The order of the deal, the peek, the order of split hands, original bets only, the cut and the refill are written here
a second time, so a test deals the same shoes through both engines. Each loop keeps only the lanes that have something
left to do.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack_protocol.rules import Rules

from ..ramp import MOST_COUNT
from ..results import BET
from .shoes import Refilled, Shoes
from .tables import Choices, Codes, Flags, Ints, Tables


class Rounds(NamedTuple):
    """One round at each shoe that is still in play."""

    starts: Ints
    """The tops before the deal."""
    counts: Ints
    nets: Ints
    sides: Ints
    """Places in `Tables.side_nets`."""


def cut_of(rules: Rules) -> int:
    """How many cards are dealt before the shoe is changed."""
    return -(-rules.penetration * rules.decks * 52 // 100)


def play_shoes(
    tables: Tables, cards: Codes, random: Callable[[tuple[int, ...]], NDArray[np.float64]]
) -> Iterator[Rounds]:
    """`random` gives numbers below 1, which order the discards for a round that runs out of cards."""
    shoes = Shoes(tables, cards)
    tops = np.arange(shoes.lanes)
    while len(tops):
        dealt = _Round(tables, shoes, tops)
        played = dealt.play()
        if len(dry := (dealt.top >= cards.size).nonzero()[0]):
            discards, lanes = np.divmod(tops[dry], shoes.lanes)
            refilled = Refilled(tables, cards[:, lanes], discards, random((len(cards), len(dry))))
            again = _Round(tables, refilled, discards * len(dry) + np.arange(len(dry))).play()
            played.nets[dry], played.sides[dry] = again.nets, again.sides
        yield played
        tops = dealt.top[dealt.top < cut_of(tables.rules) * shoes.lanes]


class _Round:
    def __init__(self, tables: Tables, shoes: Shoes, starts: Ints) -> None:
        """Deal to the others, and then to the player's spots."""
        self._tables, self._shoes, self._starts = tables, shoes, starts
        plan, row = tables.plan, shoes.lanes
        self._counts = shoes.count(starts).clip(-MOST_COUNT, MOST_COUNT) if plan.system else np.zeros_like(starts)
        spots = tables.spots.take(self._counts + MOST_COUNT) if len(plan.spots) > 1 else tables.spots[:1]
        lap = (plan.others + spots + 1) * row
        self._up_at = starts + (lap - row)
        self._hands = [
            tables.player.opening.take(first * np.uint8(16) + second)
            for first, second in (self._dealt(shoes.cards, seat) for seat in range(plan.others + spots.max()))
        ]
        for spot in range(spots.min(), spots.max()):
            self._hands[plan.others + spot][spots <= spot] = tables.player.no_hand
        self.top = self._up_at + lap
        self._up, self._hole = self._card(self._up_at), self._card(self.top)
        self.top += row

    def play(self) -> Rounds:
        tables, others = self._tables, self._tables.plan.others
        theirs = (self._up * np.uint8(16) + self._hole).astype(np.intp)
        dealer = tables.dealer.opening.take(theirs)
        seats = [(hand, tables.company if seat < others else tables.own) for seat, hand in enumerate(self._hands)]
        self._surrender_early(seats)
        nets, live, played = self._insurance(theirs), np.zeros(len(theirs), np.bool_), []
        against = tables.dealer.against.take(theirs).astype(np.int16) << 8
        for hand, choices in seats:
            owners, rest = self._play_spot(choices, hand, against)
            live |= tables.player.live.take(hand)
            live[owners[tables.player.live.take(rest)]] = True
            played.append((hand, owners, rest))
        self._draw(live, dealer)
        for hand, owners, rest in played[others:]:
            net = tables.pays.take(hand * tables.pays.shape[1] + dealer)
            np.add.at(net, owners, tables.pays[rest, dealer[owners]])
            if tables.rules.original_bets_only:
                np.maximum(net, -BET, out=net, where=tables.dealer.natural.take(dealer))
            nets += net
        return Rounds(self._starts, self._counts, nets, self._sides())

    def _dealt(self, cards: Codes, seat: int) -> tuple[Codes, Codes]:
        """A spot's first two cards."""
        return cards[seat:].take(self._starts, mode="wrap"), cards[seat + 1 :].take(self._up_at, mode="wrap")

    def _card(self, tops: Ints) -> Codes:
        cards: Codes = self._shoes.cards.take(tops, mode="wrap")
        return cards

    def _count(self, lanes: Ints, tops: Ints, counts: range) -> Ints | int:
        """The place of the nearest of `counts`."""
        if len(counts) == 1:
            return 0
        return np.minimum(np.maximum(self._shoes.count(tops, self._hole.take(lanes)) - counts[0], 0), len(counts) - 1)

    def _sides(self) -> Ints:
        if not self._tables.plan.side_bets:
            return np.zeros(len(self.top), np.intp)
        suited = self._shoes.suited
        first, second = self._dealt(suited, self._tables.plan.others)
        sides: Ints = self._tables.sides[first, second, suited.take(self._up_at, mode="wrap")]
        return sides

    def _surrender_early(self, seats: list[tuple[Ints, Choices]]) -> None:
        if self._tables.asks_early.any():
            asked = self._tables.asks_early.take(self._up).nonzero()[0]
            for hand, choices in seats:
                count = self._count(asked, self.top[asked], choices.counts)
                hand[asked] = choices.early[count, self._up[asked], hand[asked]]

    def _insurance(self, theirs: Ints) -> Ints:
        """Its net. It covers each spot that was not given up."""
        tables, chart, nets = self._tables, self._tables.plan.chart, np.zeros_like(theirs)
        if chart and chart.insure_from is not None:
            asked = tables.insurance.astype(bool).take(theirs).nonzero()[0]
            taken = asked[self._shoes.count(self.top[asked], self._hole[asked]) >= chart.insure_from]
            for hand in self._hands[tables.plan.others :]:
                nets[taken] += tables.insurance.take(theirs[taken]) * tables.player.insurable.take(hand[taken])
        return nets

    def _play_spot(self, choices: Choices, hand: Ints, against: NDArray[np.int16]) -> tuple[Ints, Ints]:
        """Play one spot in place, and leave its last hand in `hand`. The result is every other hand, with its lane.

        `against` is the up card as it indexes `Choices.leaps`, shifted past the next two cards.
        """
        player, top, row = self._tables.player, self.top, self._shoes.lanes
        hand <<= 12
        hand += against + self._shoes.pairs.take(top, mode="wrap")
        leaps = choices.leaps.take(hand)
        hand[:] = leaps >> 3
        top += (leaps & 3) * np.int32(row)
        turns = ((leaps & 4) > 0).nonzero()[0]
        hands, context = hand.take(turns), (against.take(turns) >> 8).astype(np.intp) * choices.steps[0, 0].size
        split, steps = self._play_out(choices, turns, hands, context, np.arange(len(turns)))
        waiting, depth = np.empty((self._tables.rules.max_hands, len(turns)), np.intp), np.zeros_like(turns)
        owners, rest, busy = [split[:0]], [split[:0]], split
        while len(busy):
            waiting[depth[split], split] = player.following.take(steps + self._card(top[turns[split]]))
            depth[split] += 1
            top[turns[split]] += row
            context[split] += len(player.open)
            split, steps = self._play_out(choices, turns, hands, context, busy[player.open.take(hands[busy])])
            moving_on = depth[busy] > 0
            moving_on[busy.searchsorted(split)] = False
            done = busy[moving_on]
            owners.append(done)
            rest.append(hands[done])
            depth[done] -= 1
            hands[done] = waiting[depth[done], done]
            busy = np.sort(np.concatenate([done, split]))
        hand[turns] = hands
        return turns.take(np.concatenate(owners)), np.concatenate(rest)

    def _play_out(self, choices: Choices, lanes: Ints, hand: Ints, context: Ints, turns: Ints) -> tuple[Ints, Ints]:
        """Play these `turns` to their end, in place. Those that stop to split are returned, with their steps.

        A turn is a place in the other arrays. `context` is where its up card and number of hands start among the steps.
        """
        player, row = self._tables.player, self._shoes.lanes
        split, split_steps = [turns[:0]], [turns[:0]]
        while len(turns):
            theirs = lanes.take(turns)
            tops, places = self.top.take(theirs), hand.take(turns) + context.take(turns)
            if len(choices.counts) > 1:
                places += self._count(theirs, tops, choices.counts) * choices.steps[0].size
            steps = choices.steps.take(places)
            hand[turns] = hands = player.following.take(steps + self._card(tops))
            self.top[theirs] = tops + (steps < player.draws_below) * row
            going = player.open.take(hands)
            if len(splitting := (steps < player.splits_below).nonzero()[0]):
                split.append(turns.take(splitting))
                split_steps.append(steps.take(splitting))
                going[splitting] = False
            turns = turns.take(going.nonzero()[0])
        return np.concatenate(split), np.concatenate(split_steps)

    def _draw(self, live: Flags, dealer: Ints) -> None:
        rule = self._tables.dealer
        drawing = (live & rule.draws.take(dealer)).nonzero()[0]
        hands, tops = dealer.take(drawing), self.top.take(drawing)
        while len(drawing):
            hands = rule.following.take(hands * 16 + self._card(tops))
            tops += self._shoes.lanes
            dealer[drawing], self.top[drawing] = hands, tops
            left = rule.draws.take(hands).nonzero()[0]
            drawing, hands, tops = drawing.take(left), hands.take(left), tops.take(left)
