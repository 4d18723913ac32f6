"""Checks on a round, from the deal to the settlement. What is legal or due comes from `blackjack_protocol`."""

from msgspec.structs import replace

from blackjack_protocol import State
from blackjack_protocol import events as e
from blackjack_protocol.cards import is_natural
from blackjack_protocol.game import moves
from blackjack_protocol.game.payouts import settlement
from blackjack_protocol.game.state import Seat, Turn
from blackjack_protocol.view.wording import show_hand

from .mismatch import Mismatch, Where, has_passed, same, same_deadline, unexpected
from .seats import seat_in
from .shoes import Shoes


def dealer_must_act(state: State) -> bool:
    """Whether the round is waiting for nobody, so that the rules alone say what comes next."""
    return state.phase == "playing" and (state.turn is None or state.seat(state.turn.seat).leaving)


class Rounds:
    def __init__(self, shoes: Shoes) -> None:
        self._shoes = shoes
        self._played = False

    def check_deal(self, state: State, event: e.Dealt, seq: int) -> None:
        betting = [seat for seat in state.seats if seat.bet for _ in range(seat.spots)]
        if state.phase != "betting" or not betting:
            raise unexpected(event, "a deal only between rounds, and with a bet down")
        same(state.round + 1, event.round, "Dealt.round")
        same([seat.seat for seat in betting], [hand.seat for hand in event.hands], "the seats dealt in")
        for index, (seat, hand) in enumerate(zip(betting, event.hands, strict=True)):
            if len(hand.cards) != 2:
                raise unexpected(event, "two cards for each seat")
            side = seat.side if betting.index(seat) == index else None
            same(
                e.DealtHand(seat.seat, seat.player, seat.name, seat.bet, hand.cards, side),
                hand,
                f"Dealt.hands[{index}]",
            )
        self._shoes.check_deal(state, event)
        cards = [hand.cards[0] for hand in event.hands] + [event.dealer_up] + [hand.cards[1] for hand in event.hands]
        seats = [seat.seat for seat in betting]
        for place, (card, owner) in enumerate(zip(cards, [*seats, None, *seats], strict=True), state.shoe.dealt):
            self._shoes.show(seq, place, card, Where(state, event.round, owner))
        self._played = False

    def check_move(self, state: State, event: e.MoveEvent, commit: e.Commit) -> None:
        turn, move = state.turn, moves.move_of(event)
        if turn is None:
            raise unexpected(event, "no move, since no turn is open")
        hand = turn.hand if isinstance(event, e.Insured) else event.hand
        if event.seat != turn.seat or hand != turn.hand:
            raise unexpected(event, f"a move by seat {turn.seat} on hand {turn.hand}, whose turn it is")
        if move not in turn.moves or (isinstance(event, e.Insured) != ("insure" in turn.moves)):
            raise unexpected(event, f"a legal move: {', '.join(turn.moves)}")
        match event:
            case e.Stood() | e.Insured() | e.Declined() if event.timed_out:
                has_passed(turn.deadline, commit.at, f"{type(event).__name__}.timed_out")
                if isinstance(event, e.Insured):
                    same(0, event.amount, "Insured.amount")
            case e.Hit() | e.Doubled():
                self._shoes.show(commit.seq, state.shoe.dealt, event.card, Where(state, state.round, turn.seat))
            case e.Split():
                for place, card in enumerate(event.cards, state.shoe.dealt):
                    self._shoes.show(commit.seq, place, card, Where(state, state.round, turn.seat))
            case e.Insured() if event.amount:
                same(moves.insurance_price(state.seat(turn.seat)), event.amount, "Insured.amount")

    def check_plan(self, state: State, event: e.Planned) -> None:
        if not moves.may_plan(state, seat_in(state, event)) or event.move in moves.INSURANCE_MOVES:
            raise unexpected(event, "a plan only for a first move that is still to come")

    def check_clock(self, state: State, event: e.TurnStarted, commit: e.Commit) -> None:
        """A turn is issued again only to give it a clock, when someone sits down or finds the table full."""
        turn = state.turn
        company = len(state.seats) == state.rules.seats or any(type(other) is e.Joined for other in commit.events)
        if turn is None or turn.deadline is not None or state.paused or not company:
            raise unexpected(event, f"a move in turn {turn.turn}" if turn else "no turn between rounds")
        _same_turn(replace(turn, deadline=commit.at + state.rules.turn_seconds * 1000), event)

    def check_dealer(self, state: State, event: e.Event, commit: e.Commit) -> None:
        """`event` must be the one thing that the rules now call for."""
        hole = state.shoe.hole
        if hole is None:
            self._check_finish(state, event, commit.seq)
        elif offer := moves.next_offer(state):
            self._check_due(state, event, commit, *offer)
        elif isinstance(event, e.DealerRevealed):
            self._shoes.show(commit.seq, hole, event.card, Where(state, state.round))
            peeked = state.rules.peek and is_natural((*state.dealer, event.card))
            if peeked and self._played:
                raise Mismatch("the peek", "a dealer natural to end the round at once", "that hands were played first")
            if not peeked and (due := moves.next_to_play(state)):
                raise unexpected(event, f"a turn for seat {due[0].seat} first")
        elif due := moves.next_to_play(state):
            self._played = True
            self._check_due(state, event, commit, *due, moves.moves_of(state, *due))
        else:
            raise unexpected(event, "DealerRevealed, since no hand has a decision left")

    def _check_due(
        self, state: State, event: e.Event, commit: e.Commit, seat: Seat, hand: int, legal: tuple[e.Move, ...]
    ) -> None:
        if seat.leaving:
            same(moves.passing(seat.seat, hand, legal), event)
        elif planned := moves.planned_move(seat, hand, legal):
            if not isinstance(event, e.MoveEvent):
                raise unexpected(event, f"the move that seat {seat.seat} planned, {planned}")
            self.check_move(replace(state, turn=Turn(0, seat.seat, hand, (planned,), None)), event, commit)
        else:
            _check_turn(state, event, commit.at, seat, hand, legal)

    def _check_finish(self, state: State, event: e.Event, seq: int) -> None:
        if moves.dealer_draws(state):
            if not isinstance(event, e.DealerDrew):
                raise unexpected(event, f"the dealer to draw to {show_hand(state.dealer)}")
            self._shoes.show(seq, state.shoe.dealt, event.card, Where(state, state.round))
        elif isinstance(event, e.Settled):
            same(settlement(state), event)
            self._shoes.spent = moves.shoe_is_spent(state)
        else:
            raise unexpected(event, f"Settled, since the dealer stops at {show_hand(state.dealer)}")


def _check_turn(state: State, event: e.Event, at: int, seat: Seat, hand: int, legal: tuple[e.Move, ...]) -> None:
    if not isinstance(event, e.TurnStarted):
        raise unexpected(event, f"TurnStarted for seat {seat.seat}, hand {hand}")
    deadline = at + state.rules.turn_seconds * 1000 if len(state.seats) > 1 and not state.paused else None
    _same_turn(Turn(state.last_turn + 1, seat.seat, hand, legal, deadline), event)


def _same_turn(turn: Turn, event: e.TurnStarted) -> None:
    legal = event.moves if sorted(turn.moves) == sorted(event.moves) else turn.moves
    same(e.TurnStarted(turn.turn, turn.seat, turn.hand, legal, event.deadline), event)
    same_deadline(turn.deadline, event.deadline, "TurnStarted.deadline")
