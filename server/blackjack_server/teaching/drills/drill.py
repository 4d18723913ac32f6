"""What the drills have in common: their shape, dealing a hand for a cell, and reading a move."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, permutations
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.cards import DECK, PIPS, Card, show_card, total
from blackjack_protocol.errors import quoted
from blackjack_protocol.events import Move
from blackjack_protocol.game.moves import surrenders_early
from blackjack_protocol.game.strategy import UP_CARDS, Row, hands_of, row_of
from blackjack_protocol.text import Lazy, lazy_tr, one_of, sentences, tr
from blackjack_protocol.view.moves import MOVES, typed_move
from blackjack_protocol.view.wording import show_hand
from blackjack_protocol.wire.drills import Answer, Feedback, Grid, Question
from blackjack_protocol.wire.progress import Topic

T = TypeVar("T")


class Exercise(NamedTuple):
    question: Question
    mark: Callable[[str], tuple[Feedback, int]]
    """With the loss at a table, in hundredths of the bet. Raises `BadInput` for what is no answer at all."""


class Drill(Protocol):
    topic: str
    title: str
    spaced: bool
    """Facts are spaced. Skills are not: they only get harder."""
    in_order: bool
    """Whether new subjects come in the order of `weights`, and not by chance."""

    def weights(self) -> Mapping[str, float]:
        """How much each subject deserves asking, of those that the drill teaches."""

    def fact_of(self, subject: str) -> str | None:
        """What there is to learn of a subject under these rules, if anything."""

    def exercise(self, fact: str, level: int, chance: Random) -> Exercise | None:
        """None if these rules have no such fact."""

    def grids(self, topic: Topic) -> tuple[Grid, ...]: ...


def deals(row: Row, up: Card, rules: Rules, chance: Random, size: int) -> Iterator[tuple[tuple[Card, ...], Card]]:
    """A few hands of so many cards in this cell, each with its up card, so that the rule is learnt and not the hand."""
    hands = _three_card_hands(row, up in "789TA") if size == 3 else hands_of(row, size)
    hands = [hand for hand in hands if max(map((*hand, up).count, hand)) <= 4]  # They are dealt from one deck.
    for hand in chance.sample(hands, min(len(hands), 8)):
        deck, cards = chance.sample(DECK, len(DECK)), list[Card]()
        for rank in (*(chance.sample(hand, 2) if size == 2 else hand), up):
            twin = cards[0][0] if row.kind == "pair" and len(cards) == 1 and rules.split_by == "rank" else ""
            cards.append(next(c for c in deck if PIPS[c] == PIPS[rank] and c.startswith(twin) and c not in cards))
        yield tuple(cards[:-1]), cards[-1]


@cache
def _three_card_hands(row: Row, strong_dealer: bool) -> list[tuple[Card, ...]]:
    """Those whose first two cards a player might well have hit."""
    hard = (*range(5, 9), *(range(12, 17) if strong_dealer else ()))
    starts = [two for two in permutations(UP_CARDS, 2) if total(two) in (range(13, 17) if "A" in two else hard)]
    return [(*two, third) for two in starts for third in UP_CARDS if row_of((*two, third)) == row]


def decision(rules: Rules, cards: tuple[Card, ...], up: Card, legal: Sequence[Move], setting: str = "") -> Question:
    early = "surrender" in legal and surrenders_early(rules, up) and tr("Surrender holds even against a blackjack.")
    setting = sentences(setting, early, "insure" in legal and tr("Insurance is offered."))
    choices = tuple(Answer(move, MOVES[move].key, str(MOVES[move].label)) for move in legal)
    words = tr("{hand} against the dealer's {card}.", hand=show_hand(cards), card=show_card(up))
    return Question("", words, setting, cards=cards, dealer=up, choices=choices)


def given_move(text: str, legal: Sequence[Move]) -> Move:
    move = typed_move({"yes": "insure", "no": "decline"}.get(text.strip().lower(), text))
    if move and move in legal:
        return move
    keys = Lazy(one_of, [lazy_tr("{key} for {move}", key=MOVES[one].key, move=MOVES[one].label) for one in legal])
    problem = lazy_tr("{text} is no move.", text=quoted(text.strip()))
    if move:
        problem = lazy_tr("{move} is not open here.", move=MOVES[move].label)
    raise BadInput(problem, lazy_tr("Type {keys}.", keys=keys))


def on_move(given: Move, right: Move, reasons: Sequence[str]) -> Feedback:
    if given == right:
        return Feedback(True, right, tr("Right: {answer}.", answer=MOVES[right].label), ())
    words = tr("Wrong: the answer is {answer}, not {given}.", answer=MOVES[right].label, given=MOVES[given].label)
    return Feedback(False, right, words, tuple(reasons))


def spans(value: Callable[[Card], T]) -> Iterator[tuple[T, list[str]]]:
    """The up cards in runs of one value, where three or more read `4 to 6`."""
    for key, run in groupby(UP_CARDS, value):
        ups = [show_card(up) for up in run]
        yield key, [tr("{first} to {last}", first=ups[0], last=ups[-1])] if len(ups) > 2 else ups
