"""Follows a table commit by commit, and hands each event to the check that it concerns."""

from msgspec.structs import replace

from blackjack_protocol import Commit, State, apply
from blackjack_protocol import events as e
from blackjack_protocol.game.ledger import COUNTED, Ledger
from blackjack_protocol.game.moves import awaited

from .hosts import Hosts
from .mismatch import Mismatch, Where, has_passed, same, unexpected
from .rounds import Rounds, dealer_must_act
from .seats import SeatEvent, Seats
from .shoes import ShoeEvent, Shoes


class Referee:
    def __init__(self) -> None:
        self.state = State()
        self.shoes = Shoes()
        self._ledger = Ledger()
        self.hosts = Hosts(self._ledger)
        self._seats = Seats(self._ledger)
        self._rounds = Rounds(self.shoes)
        self._at = 0

    def take(self, commit: Commit) -> None:
        """Raises `Mismatch`, after which the referee is of no further use but for its `state` and `shoes`."""
        if commit.at < self._at:
            raise Mismatch("the commit's time, 'at'", f"{self._at} or later", str(commit.at))
        self._at = commit.at
        if not commit.events:
            raise Mismatch("the commit's events", "at least one", "none")
        for event in commit.events:
            try:
                if self.hosts.skipping:
                    self.hosts.check_skipped(event)
                self._check(event, commit)
            except Mismatch as mismatch:
                mismatch.where = mismatch.where or self.where(mismatch.seat or getattr(event, "seat", None))
                raise
            if type(event) in COUNTED:
                self._ledger.follow(self.state, event)
            self.state = apply(self.state, self._with_time_out(event) if type(event) is e.Insured else event, commit.at)
        if owed := self._owed():
            raise Mismatch("the commit is cut short", owed, "the end of the commit")
        same(self.state.round, commit.round, "the commit's round")

    def where(self, seat: int | None = None) -> Where:
        """Between rounds, it is the round to come."""
        state = self.state
        return Where(state, state.round + (state.phase == "betting"), seat)

    def _check(self, event: e.Event, commit: Commit) -> None:
        state = self.state
        # The protocol leaves open whether late seats are sat out before the deal or after it.
        if dealer_must_act(state) and type(event) is not e.SatOut:
            self._rounds.check_dealer(state, event, commit)
        elif isinstance(event, e.MoveEvent):
            self._rounds.check_move(state, event, commit)
        elif isinstance(event, SeatEvent):
            if isinstance(event, e.BetPlaced) and not self.shoes.open:
                raise unexpected(event, "ShoeCommitted, before anyone bets")
            self._seats.check(state, event, commit.at)
        elif isinstance(event, e.Dealt):
            self.hosts.check_deal(state, event)
            self._rounds.check_deal(state, event, commit.seq)
            if late := awaited(state):
                has_passed(state.bet_deadline, commit.at, "a deal with bets still awaited")
                self._seats.late = {seat.seat for seat in late}
        elif isinstance(event, ShoeEvent):
            self.shoes.check(state, event)
        elif isinstance(event, e.TurnStarted):
            self._rounds.check_clock(state, event, commit)
        elif isinstance(event, e.HostEvent):
            self.hosts.check(state, event, commit)
        elif isinstance(event, e.NightEnded):
            self.hosts.check_ending(state, event)
        elif commit.seq > 1 or event is not commit.events[0]:
            raise unexpected(event, f"a move in turn {state.turn.turn}" if state.turn else "a bet or a change of seats")

    def _with_time_out(self, event: e.Insured) -> e.Insured:
        """`timed_out` is optional here, and a decline by the clock must not count as a sign of life."""
        deadline = self.state.deadline
        return replace(event, timed_out=True) if deadline and deadline <= self._at and not event.amount else event

    def _owed(self) -> str | None:
        state = self.state
        if dealer_must_act(state):
            return "the round to go on, to the next turn or to Settled"
        if state.turn:
            if state.turn.deadline is None and len(state.seats) > 1 and not state.paused:
                return "TurnStarted with a deadline, since the player has company"
        elif any(seat.bet for seat in state.seats) and not awaited(state):
            return "Dealt, since there is a bet and nobody to wait for"
        return self._seats.owed(state) or self.shoes.owed(state) or self.hosts.owed(state)
