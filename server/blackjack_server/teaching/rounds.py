"""A log cut into finished rounds, each of which can be played again without the rest."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from blackjack_protocol import Commit, Rules, State, apply
from blackjack_protocol import events as e
from blackjack_protocol.cards import Card
from blackjack_protocol.events import Move
from blackjack_protocol.game.moves import INSURANCE_MOVES, chosen_move, move_of, moves_of
from blackjack_protocol.game.state import Seat, Shoe, Turn


class Decision(NamedTuple):
    state: State
    move: Move
    chosen: bool
    """False for a move that the clock or leaving made."""


class Round(NamedTuple):
    seen: tuple[Card, ...]
    """The cards of this shoe that were seen before the deal."""
    dealt: e.Dealt
    moves: list[tuple[e.MoveEvent, bool]]
    settled: e.Settled

    def hand_of(self, player: str) -> e.DealtHand | None:
        return next((hand for hand in self.dealt.hands if hand.player == player), None)

    def result_of(self, seat: int) -> e.SettledSeat:
        return {result.seat: result for result in self.settled.seats}[seat]

    def decisions(self, rules: Rules, seat: int) -> Iterator[Decision]:
        state = apply(State(rules, seats=self._seats(), shoe=Shoe(seen=self.seen)), self.dealt, 0)
        for event, chosen in self.moves:
            if event.seat == seat:
                # A leaver's moves have no turn in the log.
                if isinstance(event, e.Insured):
                    turn = Turn(0, seat, 0, INSURANCE_MOVES, None)
                else:
                    turn = Turn(0, seat, event.hand, moves_of(state, state.seat(seat), event.hand), None)
                yield Decision(replace(state, turn=turn), move_of(event), chosen)
            state = apply(state, event, 0)

    def _seats(self) -> tuple[Seat, ...]:
        """As they were at the deal, which the settlement tells."""
        results = [(hand, self.result_of(hand.seat)) for hand in self.dealt.hands]
        return tuple(
            Seat(hand.seat, hand.player, hand.name, result.funds - result.net - hand.bet, hand.bet)
            for hand, result in results
        )


def rounds_of(commits: Iterable[Commit], seen: tuple[Card, ...] | None = None) -> Iterator[Round]:
    """The commits may start anywhere. Without the cards `seen` before them, rounds count from the first new shoe."""
    dealt: e.Dealt | None = None
    moves: list[tuple[e.MoveEvent, bool]] = []
    for commit in commits:
        for event in commit.events:
            if isinstance(event, e.MoveEvent):
                moves.append((event, event is commit.events[0] and chosen_move(commit) is not None))
            elif isinstance(event, e.Dealt):
                dealt, moves = event, []
            elif isinstance(event, e.Settled) and dealt and seen is not None:
                yield Round(seen, dealt, moves, event)
                seen = (*seen, *event.dealer_cards, *(card for hand in event.hands for card in hand.cards))
            elif isinstance(event, e.ShoeCommitted):
                seen = ()
