"""One row for each settled hand and side bet."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from blackjack_protocol.cards import show_cards
from blackjack_protocol.events import Dealt, Left, Outcome, Settled
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.game.payouts import Wager, side_wagers
from blackjack_protocol.game.people import Names
from blackjack_protocol.text import show_money
from blackjack_protocol.view.side_bets import show_line
from blackjack_protocol.view.wording import show_outcome, show_side_outcome

from ..read.steps import Folded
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


def results(steps: Iterable[Folded], player: str | None = None) -> Iterator[Result]:
    for _, settled, seated in _settlements(steps, player):
        for hand in (hand for hand in settled.hands if hand.seat in seated):
            cards = " ".join(hand.cards)
            yield Result(settled.round, seated[hand.seat], cards, hand.total, hand.outcome, hand.bet, hand.net)
        for seat in (seat for seat in settled.seats if seat.side and seat.seat in seated):
            for side in seat.side:
                outcome: Outcome = "player_wins" if side.net > 0 else "dealer_wins"
                yield Result(settled.round, seated[seat.seat], side.name, 0, outcome, side.bet, side.net)


def results_table(steps: Iterable[Folded], player: str | None = None) -> Iterator[str]:
    """For reading, each side wager gets a row of its own, so that a player's rows add up to what they won."""
    rows = (row for settlement in _settlements(steps, player) for row in _cells(*settlement))
    return as_table(Result.__struct_fields__, rows, "><<><>>")


def _settlements(steps: Iterable[Folded], player: str | None) -> Iterator[tuple[Folded, Settled, dict[int, str]]]:
    """Each with the names of the seats that are wanted."""
    names, seated = Names(), dict[int, str]()
    for step in steps:
        for event in step.commit.events:
            if type(event) is Dealt:
                seated = {
                    hand.seat: names.of(hand.player, hand.name) for hand in event.hands if is_player(hand, player)
                }
            elif type(event) is Settled:
                yield step, event, seated


def _cells(step: Folded, settled: Settled, seated: dict[int, str]) -> Iterator[tuple[str, ...]]:
    for seat in (seat.seat for seat in settled.seats if seat.seat in seated):
        who = str(settled.round), seated[seat]
        for hand in (hand for hand in settled.hands if hand.seat == seat):
            money = show_money(hand.bet), show_money(hand.net, signed=True)
            yield *who, show_cards(hand.cards), str(hand.total), show_outcome(hand), *money
        for wager in settled_beside(step, settled, seat):
            money = show_money(wager.stake), show_money(wager.net, signed=True)
            words = show_side_outcome(wager)
            yield *who, show_line(wager.line or ""), "", words[0].upper() + words[1:], *money


def settled_beside(step: Folded, settled: Settled, seat: int) -> list[Wager]:
    """A seat's side wagers. The commit is folded again only if it goes on to clear them away."""
    state = step.after
    if state.settled is not settled or state.phase == "playing" or Left in map(type, step.commit.events):
        state = next(after for _, event, after in transitions(step.before, step.commit) if event is settled)
    return side_wagers(state, state.seat(seat))
