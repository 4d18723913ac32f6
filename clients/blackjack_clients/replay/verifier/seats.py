"""Checks on who sits, bets and leaves, and with how much."""

from blackjack_protocol import Refusal, State
from blackjack_protocol import events as e
from blackjack_protocol.game.bots import HOUSE_BOTS
from blackjack_protocol.game.hosting import idle_deadline, is_kicked, why_barred
from blackjack_protocol.game.ledger import Ledger, Record
from blackjack_protocol.game.moves import awaited, may_bet, may_rebuy
from blackjack_protocol.game.payouts import at_stake, bet_total
from blackjack_protocol.game.refusals import check_funds, check_spots, checked_side
from blackjack_protocol.game.state import Seat
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import show_money
from blackjack_protocol.wire.requests import ENTROPY

from .mismatch import has_passed, same, same_deadline, unexpected
from .reserve import surely_awaited

SeatEvent = e.BetPlaced | e.Joined | e.Left | e.Leaving | e.Rebought | e.SatOut | e.SeatPromised


def seat_in(state: State, event: SeatEvent | e.ReshuffleAsked | e.Planned) -> Seat:
    try:
        return state.seat(event.seat)
    except LookupError:
        raise unexpected(event, f"nothing from seat {event.seat}, which is empty") from None


class Seats:
    def __init__(self, ledger: Ledger) -> None:
        self.late: set[int] = set()
        """Seats that a deal went ahead without, and that have yet to be sat out."""
        self.passed_over: set[int] = set()
        """The same, with those that an older log need not have waited for."""
        self._records = ledger.records
        self._vacated: int | None = None
        self._heirs: dict[int, str] = {}

    def check(self, state: State, event: SeatEvent, at: int) -> None:
        if isinstance(event, e.Joined):
            return self._joined(state, event)
        seat = seat_in(state, event)
        match event:
            case e.BetPlaced():
                _check_bet(state, seat, event, at)
            case e.Left():
                self._left(state, seat, event, at)
            case e.Leaving():
                if state.phase != "playing" or not seat.bet:
                    raise unexpected(event, "Left, since the seat holds no cards in play")
            case e.SeatPromised():
                if not (seat.bot and seat.bet and state.turn) or (
                    event.to and why_barred(state, event.to.player, self._records)
                ):
                    raise unexpected(event, "a promise only of a bot's seat in mid-round, to someone who may sit")
                self._heirs[seat.seat] = event.to.player if event.to else ""
            case e.Rebought():
                if not may_rebuy(state, seat):
                    raise unexpected(event, "no rebuy by a player who has a stake or can pay the smallest bet")
                same(state.rules.starting_funds - seat.funds, event.amount, "Rebought.amount")
            case e.SatOut() if event.seat in self.passed_over:
                self.passed_over.remove(event.seat)
                self.late.discard(event.seat)
            case e.SatOut():
                if seat not in awaited(state):
                    raise unexpected(event, "only a seat whose bet is awaited to sit out")
                has_passed(state.bet_deadline, at, "SatOut")
        return None

    def owed(self, state: State) -> str | None:
        """What a commit may not end without."""
        self.passed_over.clear()
        if self.late:
            return f"SatOut for seat {min(self.late)}"
        if self._vacated:
            return f"Joined, by the newcomer who took seat {self._vacated}"
        if state.phase == "betting":
            for seat in state.seats:
                if seat.leaving:
                    return f"Left for seat {seat.seat}"
        return None

    def _joined(self, state: State, event: e.Joined) -> None:
        past_a_lock = event.player in HOUSE_BOTS or self._heirs.pop(event.seat, None) == event.player
        if is_kicked(state, event.player) if past_a_lock else why_barred(state, event.player, self._records):
            raise unexpected(event, "no seat for a player who is kicked, or for a newcomer to a locked table")
        if seat := state.seat_of(event.player):
            same(seat.seat, event.seat, "Joined.seat")
            funds, profit = seat.funds, seat.profit
        elif 1 <= event.seat <= state.rules.seats and all(seat.seat != event.seat for seat in state.seats):
            record = self._records.get(event.player) or Record(event.name, state.rules.starting_funds)
            funds, profit = record.funds, record.profit
            self._vacated = None
        else:
            raise unexpected(event, f"a free seat, from 1 to {state.rules.seats}")
        same(funds, event.funds, "Joined.funds")
        if event.profit is not None:
            same(profit, event.profit, "Joined.profit")

    def _left(self, state: State, seat: Seat, event: e.Left, at: int) -> None:
        if seat.bet and state.phase == "playing":
            raise unexpected(event, "the seat to stay until its hands are settled")
        if event.reason == "idle":
            if seat.bet or len(state.seats) < state.rules.seats:
                raise unexpected(event, "a seat to be taken away only at a full table, and with no stake")
            has_passed(idle_deadline(state, seat), at, "Left.reason")
            self._vacated = seat.seat
        same(seat.funds + at_stake(state, seat), event.funds, "Left.funds")


def _check_bet(state: State, seat: Seat, event: e.BetPlaced, at: int) -> None:
    rules = state.rules
    if not may_bet(state, seat):
        raise unexpected(event, "one bet from a seat, between rounds, if it can pay")
    if not rules.takes_bet(event.amount) or event.amount > seat.funds:
        raise unexpected(event, f"whole dollars, {show_stakes(rules)}, out of the seat's {show_money(seat.funds)}")
    try:
        check_spots(rules, event.spots)
        checked_side(rules, event.amount, event.side.stakes() if event.side else {})
        check_funds(state, seat, bet_total(event.amount, event.spots, event.side))
    except Refusal as refusal:
        raise unexpected(event, f"spots and side bets that the table takes: {refusal}") from None
    if event.entropy is not None and not ENTROPY.fullmatch(event.entropy):
        raise unexpected(event, "entropy of 1 to 64 lower-case hex digits")
    deadline = None
    waited = surely_awaited(state) if event.deadline is None else awaited(state)
    if not state.paused and any(other is not seat for other in waited):
        deadline = state.bet_deadline or at + rules.bet_seconds * 1000
    same_deadline(deadline, event.deadline, "BetPlaced.deadline")
