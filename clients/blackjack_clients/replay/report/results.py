"""One row for each settled hand."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from blackjack_protocol.cards import show_cards
from blackjack_protocol.events import Dealt, Outcome, Settled
from blackjack_protocol.money import show_money
from blackjack_protocol.view.standings import Names
from blackjack_protocol.wording import OUTCOMES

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
    names, seated = Names(), dict[int, str]()
    for step in steps:
        for event in step.commit.events:
            if type(event) is Dealt:
                seated = {
                    hand.seat: names.of(hand.player, hand.name) for hand in event.hands if is_player(hand, player)
                }
            elif type(event) is Settled:
                for hand in (hand for hand in event.hands if hand.seat in seated):
                    cards = " ".join(hand.cards)
                    yield Result(event.round, seated[hand.seat], cards, hand.total, hand.outcome, hand.bet, hand.net)


def results_table(rows: Iterable[Result]) -> Iterator[str]:
    cells = (
        (
            str(row.round),
            row.player,
            show_cards(row.hand.split()),
            str(row.score),
            OUTCOMES[row.result],
            show_money(row.bet),
            show_money(row.net, signed=True),
        )
        for row in rows
    )
    return as_table(Result.__struct_fields__, cells, "><<><>>")
