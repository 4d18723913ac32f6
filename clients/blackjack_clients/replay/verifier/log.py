"""Checking a log against the rules, in one pass and with no help from the server."""

import contextlib
import itertools
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from blackjack_protocol import Commit, State, apply
from blackjack_protocol import events as e
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.ledger import COUNTED, Ledger
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.rules import RULE_NAMES
from blackjack_protocol.text.english import counted
from blackjack_protocol.text.names import printable

from ..read.commits import UPGRADE, decode_envelope, read_commits
from ..read.lines import Damage
from .hosts import Hosts
from .mismatch import Mismatch, Where, has_passed, same, unexpected
from .reserve import surely_awaited
from .rounds import Rounds, dealer_must_act
from .seats import SeatEvent, Seats
from .shoes import ShoeEvent, Shoes


@dataclass(frozen=True, kw_only=True)
class Verified:
    """What was checked in a sound log. As text, it is the report that `blackjack verify` prints."""

    table: str
    practice: bool
    commits: int
    rounds: int
    retired_shoes: int
    checked_cards: int
    unasked_shoes: int
    """Retired shoes that neither the rules nor a player called for."""
    unchecked_rounds: int
    """Rounds of the open shoe, whose cards cannot be checked until its secret is revealed."""
    host_acts: int = 0
    operator_acts: int = 0
    """Those of the `host_acts` that were made from the store, and not by a player."""

    def __str__(self) -> str:
        lines = [
            f"OK: table {printable(self.table)}, {counted(self.commits, 'commit')}, {counted(self.rounds, 'round')}.",
            "The sequence is whole, and every move, dealer's draw, payout and balance follows the rules.",
        ]
        if self.retired_shoes:
            cards, shoes = counted(self.checked_cards, "card"), counted(self.retired_shoes, "retired shoe")
            lines.append(f"All {cards} of {shoes} follow from the commitments and the players' entropy.")
        if self.unchecked_rounds:
            lines.append(
                f"The cards of {counted(self.unchecked_rounds, 'round')} in the open shoe cannot be checked yet. "
                "To open them, ask for a reshuffle from a seat: that retires the shoe and reveals its secret. "
                "Then verify the table again."
            )
        else:
            lines.append("The open shoe has dealt 0 rounds, so no card is waiting for a reshuffle to be checked.")
        if self.unasked_shoes:
            lines.append(
                f"The server retired {counted(self.unasked_shoes, 'shoe')} early and unasked. "
                "It should do that only after a restore or an erased name, or when its store may have lost commits."
            )
        if self.host_acts:
            operator = f", {self.operator_acts:,} of them by the store's operator" if self.operator_acts else ""
            lines.append(f"Each act of a host was theirs to make: {self.host_acts:,} in all{operator}.")
        if self.practice:
            lines.append("This is a practice table: whoever opened it chose its cards or its seed.")
        return "\n".join(lines)


class Referee:
    """Follows a table commit by commit, and hands each event to the check that it concerns."""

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
            self._seats.passed_over = {seat.seat for seat in awaited(state)}
            if late := surely_awaited(state):
                has_passed(state.bet_deadline, commit.at, "a deal with bets still awaited")
                self._seats.late = {seat.seat for seat in late}
        elif isinstance(event, ShoeEvent):
            self.shoes.check(state, event)
        elif isinstance(event, e.TurnStarted):
            self._rounds.check_clock(state, event, commit)
        elif isinstance(event, e.HostEvent):
            self.hosts.check(state, event, commit)
            if isinstance(event, e.ShoeCalled):
                self.shoes.asked(state)
        elif isinstance(event, e.Planned):
            self._rounds.check_plan(state, event)
        elif isinstance(event, e.AdminsNamed):
            if not state.private:
                raise unexpected(event, "admins only at a private table")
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


def verify(lines: Iterable[bytes]) -> Verified:
    """Check the JSON of a table's commits, from its first. Raises `Mismatch`, or `Damage` if it cannot be read."""
    referee, read = Referee(), read_commits(lines)
    for number, line, commit in read:
        if commit.seq == 1:
            _refuse_unknown_rules(number, line)
        try:
            referee.take(commit)
        except Mismatch as mismatch:
            mismatch.seq = mismatch.seq or commit.seq
            mismatch.where = mismatch.where or Where(referee.state, max(referee.state.round, 1))
            rest = itertools.chain([commit], (later for _, _, later in read))
            card = _wrong_card(referee, rest) or referee.shoes.extra_card(referee.state)
            raise (card if card and card.seq <= mismatch.seq else mismatch) from None
    state, shoes = referee.state, referee.shoes
    if extra := shoes.extra_card(state):
        raise extra
    return Verified(
        table=commit.table,
        practice=state.practice,
        commits=commit.seq,
        rounds=state.round,
        retired_shoes=shoes.retired,
        checked_cards=shoes.cards,
        unasked_shoes=shoes.unasked,
        unchecked_rounds=shoes.rounds,
        host_acts=referee.hosts.acts,
        operator_acts=referee.hosts.operator_acts,
    )


class _Opened(msgspec.Struct):
    rules: dict[str, msgspec.Raw]


def _refuse_unknown_rules(number: int, line: bytes) -> None:
    """A rule that is not known here could make an honest table look crooked."""
    for rule in msgspec.json.decode(decode_envelope(line).events[0], type=_Opened).rules:
        if rule not in RULE_NAMES:
            raise Damage(number, f"This table has the rule {quoted(rule)}, from a newer format. {UPGRADE}")


def _wrong_card(referee: Referee, rest: Iterable[Commit]) -> Mismatch | None:
    """A false card often shows first as a wrong total, commits later. The shoe's secret finds the card itself."""
    with contextlib.suppress(Damage, Mismatch):
        for commit in rest:
            for event in commit.events:
                if isinstance(event, e.ShoeRetired) and event.shoe >= referee.state.shoe.number:
                    return referee.shoes.wrong_card(referee.state, event)
    return None
