"""One row for each settled hand."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from blackjack_protocol.cards import show_cards
from blackjack_protocol.events import Dealt, Outcome, Settled
from blackjack_protocol.text import show_money
from blackjack_protocol.view.standings import Names
from blackjack_protocol.view.wording import show_outcome

from ..read.steps import Step
from .formats import as_table
from .players import is_player


class Result(Struct, frozen=True, gc=False):
    round: int
    player: str
    hand: str
    score: int
    result: Outcome
    bet: int
    net: int


def results(steps: Iterable[Step], player: str | None = None) -> Iterator[Result]:
    for settled, seated in _settlements(steps, player):
        for hand in (hand for hand in settled.hands if hand.seat in seated):
            cards = " ".join(hand.cards)
            yield Result(settled.round, seated[hand.seat], cards, hand.total, hand.outcome, hand.bet, hand.net)


def results_table(steps: Iterable[Step], player: str | None = None) -> Iterator[str]:
    """For reading, insurance gets a row of its own, so that a player's rows add up to what they won."""
    rows = (row for settled, seated in _settlements(steps, player) for row in _cells(settled, seated))
    return as_table(Result.__struct_fields__, rows, "><<><>>")


def _settlements(steps: Iterable[Step], player: str | None) -> Iterator[tuple[Settled, dict[int, str]]]:
    """Each with the names of the seats that are wanted."""
    names, seated = Names(), dict[int, str]()
    for step in steps:
        for event in step.commit.events:
            if type(event) is Dealt:
                seated = {
                    hand.seat: names.of(hand.player, hand.name) for hand in event.hands if is_player(hand, player)
                }
            elif type(event) is Settled:
                yield event, seated


def _cells(settled: Settled, seated: dict[int, str]) -> Iterator[tuple[str, ...]]:
    for seat in (seat for seat in settled.seats if seat.seat in seated):
        who, cover = (str(settled.round), seated[seat.seat]), seat.net
        for hand in (hand for hand in settled.hands if hand.seat == seat.seat):
            cover -= hand.net
            money = show_money(hand.bet), show_money(hand.net, signed=True)
            yield *who, show_cards(hand.cards), str(hand.total), show_outcome(hand), *money
        if cover:
            how, stake = ("Insurance pays", cover // 2) if cover > 0 else ("Insurance lost", -cover)
            yield *who, "", "", how, show_money(stake), show_money(cover, signed=True)
