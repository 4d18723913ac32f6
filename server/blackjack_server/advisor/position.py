"""A decision as the advisor sees it. Counts are by value: A, 2 to 9, then all the tens."""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from blackjack_protocol import BadInput, Rules, State, total
from blackjack_protocol.cards import PIPS, RANKS, Card, parse_card, parse_cards, show_card, show_cards
from blackjack_protocol.events import Move
from blackjack_protocol.game.moves import legal_moves, surrenders_early
from blackjack_protocol.text import lazy_tr, lazy_trn
from blackjack_protocol.text.english import counted

AMPLE = 8
"""More stakes than any run of splits and doubles can use."""


class Position(NamedTuple):
    rules: Rules
    cards: tuple[Card, ...]
    up: int
    unseen: tuple[float, ...]
    """The hole card is among them. Only a mean shoe has fractions."""
    twins: float
    """How many unseen cards would make a pair with the hand's first."""
    hands: int = 1
    """How many hands the deal has become by splitting."""
    spare: float = AMPLE
    """The player's funds, in units of this hand's bet."""
    opening: bool = True
    """Whether the hand holds its spot's opening stake, as the first of a split does."""
    refill: tuple[Card, ...] | None = None
    """Where the round may outlast the shoe: the cards that would stay out of the next one."""

    @property
    def moves(self) -> tuple[Move, ...]:
        """A hand that gets no turn can only stand."""
        if total(self.cards) == 21 or len(self.cards) == self.rules.charlie:
            return ("stand",)
        return legal_moves(self.rules, self.cards, self.hands, self.spare >= 1, RANKS[self.up - 1])

    @property
    def early(self) -> bool:
        """Whether the hand is offered surrender in a turn of its own, before the peek."""
        dealt = len(self.cards) == 2 and self.hands == 1 and total(self.cards) < 21
        return dealt and self.rules.peek and surrenders_early(self.rules, RANKS[self.up - 1])

    @property
    def insurable(self) -> bool:
        return self.rules.insurance and self.up == 1 and len(self.cards) == 2 and self.hands == 1

    @property
    def pips(self) -> float:
        """What the hand, the up card and the unseen cards add up to, with aces as 1."""
        unseen: float = sum(map(operator.mul, self.unseen, range(1, 11)))
        return unseen + self.up + sum(PIPS[card] for card in self.cards)


def position_of(state: State, index: int | None = None) -> Position:
    """The decision of a table's open turn, or of another hand of that seat's."""
    if state.turn is None:
        raise BadInput("No turn is open, so there is nothing to advise on.")
    seat, index = state.seat(state.turn.seat), state.turn.hand if index is None else index
    hand = seat.hands[index]
    unseen, twins = _left(state.rules, state.cards_out, hand.cards[0])
    ranks, up = tuple(card[0] for card in hand.cards), PIPS[state.dealer[0]]
    spare, opening = min(seat.funds / hand.bet, AMPLE), not index or seat.hands[index - 1].spot != hand.spot
    return Position(
        state.rules, ranks, up, unseen, twins, seat.hands_with(index), spare, opening, _refill(state, unseen)
    )


def _refill(state: State, unseen: Sequence[int]) -> tuple[Card, ...] | None:
    """With aces as 1, a player's hand ends on at most 30, and the dealer's on 26."""
    shoe = state.shoe
    if shoe.dealt >= 52 * state.rules.decks:
        return ()
    hands = [hand.cards for seat in state.seats for hand in seat.hands if hand.status == "open"]
    left = sum(map(operator.mul, unseen, range(1, 11)))
    if left >= 26 + 30 * len(hands):
        return None
    wanted = 26 + 30 * len(hands) - sum(PIPS[card] for cards in (state.dealer, *hands) for card in cards)
    return shoe.seen[shoe.start :] if left < wanted else None


def refilled(position: Position, seen: Sequence[Card]) -> Position:
    """The position with a shoe that lacks only these cards."""
    unseen, twins = _left(position.rules, seen, position.cards[0])
    return position._replace(unseen=unseen, twins=twins, refill=())


def first_rules(rules: Rules, up: Card) -> Rules:
    """The rules under which one decision holds all of a dealt hand's choices, early surrender among them."""
    return _unpeeked(rules) if rules.peek and surrenders_early(rules, up) else rules


@lru_cache(256)
def _unpeeked(rules: Rules) -> Rules:
    """A natural that the peek finds takes the opening stake alone, just as with original bets only."""
    return replace(rules, peek=False, original_bets_only=True, surrender=False)


def typed_position(
    cards: str | Iterable[str],
    dealer_up: str,
    rules: Rules,
    unseen: Iterable[int] | None = None,
    seen: str | Iterable[str] = (),
    hands: int = 1,
    spare: float | None = None,
) -> Position:
    """A decision as a person or a program gives it. Raises `BadInput` if no table could reach it."""
    hand, up, others = tuple(parse_cards(cards)), parse_card(str(dealer_up)), parse_cards(seen)
    if len(hand) < 2:
        raise BadInput(lazy_tr("A hand has at least two cards. Give them all, such as A 7."))
    if total(hand) > 21:
        shown = show_cards(hand[:22]) + " ..." * (len(hand) > 22)
        bust = lazy_tr("The hand {cards} is already bust, on {total}.", cards=shown, total=total(hand))
        raise BadInput(bust, lazy_tr("Give one of 21 or less."))
    if rules.charlie and len(hand) > rules.charlie:
        raise BadInput(
            lazy_tr("Under these rules a hand wins at card {number}, and takes no more.", number=rules.charlie)
        )
    if not 1 <= hands <= rules.max_hands:
        raise BadInput(f"hands must be from 1 to {rules.max_hands} under these rules, not {hands}.")
    if spare is not None and not spare >= 0:
        raise BadInput(f"spare is the player's funds divided by the bet, so it cannot be {spare}.")
    _check_copies([*hand, up, *others], rules.decks)
    if unseen is None:
        counts, twins = _left(rules, [*hand, up, *others], hand[0])
    else:
        if others:
            raise BadInput("Give the cards seen or the counts of those unseen, not both.")
        counts = _checked_counts(unseen, rules.decks)
        twins = counts[PIPS[hand[0]] - 1]
        if PIPS[hand[0]] == 10 and rules.split_by == "rank":
            twins //= 4  # The counts do not tell a king from a queen.
    return Position(rules, hand, PIPS[up], counts, twins, hands, AMPLE if spare is None else min(spare, AMPLE))


def unseen_counts(rules: Rules, seen: Iterable[Card]) -> tuple[int, ...]:
    return _left(rules, seen, "A")[0]


def _left(rules: Rules, seen: Iterable[Card], first: Card) -> tuple[tuple[int, ...], int]:
    """The unseen counts, and the twins of `first` among them."""
    gone = "".join(seen)
    ranks = [4 * rules.decks - gone.count(rank) for rank in RANKS]
    counts = (*ranks[:9], sum(ranks[9:]))
    return counts, ranks[RANKS.index(first[0])] if rules.split_by == "rank" else counts[PIPS[first] - 1]


def _check_copies(cards: Sequence[Card], decks: int) -> None:
    if len(cards) <= decks:
        return
    suited = Counter(card for card in cards if len(card) == 2)
    for copies, most in ((suited, decks), (Counter(card[0] for card in cards), 4 * decks)):
        for card, given in copies.items():
            if given > most:
                name = show_card(card)
                raise BadInput(
                    lazy_trn("That is {count} copy of {card}.", "That is {count} copies of {card}.", given, card=name),
                    lazy_tr("The shoe holds only {most}. Check the cards, or use rules with more decks.", most=most),
                )


def _checked_counts(unseen: Iterable[int], decks: int) -> tuple[int, ...]:
    try:
        counts = tuple(map(operator.index, unseen))
    except TypeError:
        counts = ()
    if len(counts) != 10 or min(counts) < 0:
        raise BadInput("unseen must be ten whole numbers, none below 0: the counts of A, 2 to 9, and the tens.")
    for rank, copies in zip(RANKS, counts, strict=False):
        if copies > (most := decks * (16 if rank == "T" else 4)):
            raise BadInput(
                f"unseen counts {copies} copies of {show_card(rank)}, but a shoe of {counted(decks, 'deck')} holds "
                f"only {most}. Check the counts, or use rules with more decks."
            )
    return counts
