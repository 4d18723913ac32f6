"""A round that can be played again without the log before it, since its deal names its players."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from .. import events as e
from ..cards import Card
from ..rules import Rules
from .folding import apply
from .moves import EARLY_MOVES, INSURANCE_MOVES, move_of, moves_of, next_offer
from .payouts import at_stake
from .state import Seat, Shoe, State, Turn

Chooser = Literal["player", "clock", "leaving"]


class Decision(NamedTuple):
    state: State
    move: e.Move
    by: Chooser

    @property
    def chosen(self) -> bool:
        return self.by == "player"


class Round(NamedTuple):
    seen: tuple[Card, ...]
    """The cards of this shoe that were seen before the deal."""
    dealt: e.Dealt
    moves: list[tuple[e.MoveEvent, Chooser]]
    brought: dict[int, int]
    """Each seat's funds before it staked anything."""
    settled: e.Settled | None

    def hand_of(self, player: str) -> e.DealtHand | None:
        return next((hand for hand in self.dealt.hands if hand.player == player), None)

    def result_of(self, seat: int) -> e.SettledSeat:
        return {result.seat: result for result in (self.settled.seats if self.settled else ())}[seat]

    def opening(self, table: State) -> State:
        """`table` with this round's players seated and their bets down, ready for `dealt`."""
        seats = {seat.seat: seat for seat in table.seats}
        spots = Counter(hand.seat for hand in self.dealt.hands)
        for hand in reversed(self.dealt.hands):
            seat = Seat(hand.seat, hand.player, hand.name, 0, hand.bet, spots=spots[hand.seat], side=hand.side)
            seats[hand.seat] = replace(seat, funds=self.brought[hand.seat] - at_stake(State(), seat))
        return replace(table, round=self.dealt.round - 1, seats=tuple(seats[number] for number in sorted(seats)))

    def decisions(self, rules: Rules, seat: int) -> Iterator[Decision]:
        state = apply(self.opening(State(rules, shoe=Shoe(seen=self.seen))), self.dealt, 0)
        for event, by in self.moves:
            if event.seat == seat:
                # A leaver's moves, and planned ones, have no turn in the log.
                if isinstance(event, e.Insured):
                    turn = Turn(0, seat, 0, INSURANCE_MOVES, None)
                elif (offer := next_offer(state)) and offer[2] == EARLY_MOVES:
                    turn = Turn(0, seat, event.hand, EARLY_MOVES, None)
                else:
                    turn = Turn(0, seat, event.hand, moves_of(state, state.seat(seat), event.hand), None)
                yield Decision(replace(state, turn=turn), move_of(event), by)
            state = apply(state, event, 0)


def rounds_of(
    commits: Iterable[e.Commit], seen: tuple[Card, ...] | None = None, latest: State | None = None
) -> Iterator[Round]:
    """The commits may start anywhere. Without the cards `seen` before them, rounds count from the first new shoe.

    A round that is still being played is given only with `latest`, the state after the last of the commits.
    """
    dealt: e.Dealt | None = None
    moves: list[tuple[e.MoveEvent, Chooser]] = []
    leaving: dict[int, bool] = {}
    for event in (event for commit in commits for event in commit.events):
        if isinstance(event, e.MoveEvent):
            late = isinstance(event, e.Stood | e.Insured | e.Declined) and event.timed_out
            moves.append((event, "clock" if late else "leaving" if leaving.get(event.seat) else "player"))
        elif isinstance(event, e.Dealt):
            dealt, moves, leaving = event, [], {}
        elif isinstance(event, e.Settled) and dealt and seen is not None:
            yield Round(seen, dealt, moves, {seat.seat: seat.funds - seat.net for seat in event.seats}, event)
            dealt, seen = None, (*seen, *event.dealer_cards, *(card for hand in event.hands for card in hand.cards))
        elif isinstance(event, e.ShoeCommitted):
            seen = ()
        elif isinstance(event, e.Leaving | e.Joined):
            leaving[event.seat] = isinstance(event, e.Leaving)
    if latest and dealt and seen is not None:
        yield Round(seen, dealt, moves, {seat.seat: seat.funds + at_stake(latest, seat) for seat in latest.seats}, None)
