"""Checks on the host's acts, and on the end of a night."""

from typing import assert_never

from msgspec.structs import astuple

from blackjack_protocol import Refusal, State
from blackjack_protocol import events as e
from blackjack_protocol.game import hosting
from blackjack_protocol.game.ledger import Ledger, night_is_due
from blackjack_protocol.game.state import Person
from blackjack_protocol.rules import CHANGEABLE

from .mismatch import Mismatch, same, same_deadline, shown, unexpected


class Hosts:
    def __init__(self, ledger: Ledger) -> None:
        self.acts = self.operator_acts = 0
        self.skipping = False
        self._ledger = ledger

    def check(self, state: State, event: e.HostEvent, commit: e.Commit) -> None:
        if not self._has_power(state, event, commit.at):
            raise Mismatch(f"{type(event).__name__}.by", f"the host, {shown(state.host or None)}", shown(event.by))
        if objection := self._objection(state, event):
            raise unexpected(event, objection)
        if isinstance(event, e.Resumed):
            same_deadline(hosting.fresh_deadline(state, commit.at), event.deadline, "Resumed.deadline")
        if isinstance(event, e.Kicked | e.HandedOver) and (seat := state.seat_of(event.player)):
            same(seat.name, event.name, f"{type(event).__name__}.name")
        self.skipping = isinstance(event, e.Skipped)
        if not (getattr(event, "lapsed", False) or (isinstance(event, e.RulesChanged) and state.queued)):
            self.acts += 1
            self.operator_acts += event.by is None

    def _has_power(self, state: State, event: e.HostEvent, at: int) -> bool:
        match event:
            case e.Unlocked(lapsed=True) | e.Resumed(lapsed=True):
                quiet = isinstance(event, e.Unlocked) and not hosting.is_locked(state, at)
                return not state.private and (quiet or not hosting.has_people(state))
            case e.RulesChanged() if state.queued:
                return astuple(event) == astuple(state.queued)
            case _ if event.by is None:
                return True
            case e.HostRemoved():
                return False
            case e.Resumed():
                return hosting.may_resume(state, event.by)
            case e.ShoeCalled(by=str(by)):
                return hosting.may_call_shoe(state, by, self._ledger.records, at)
            case e.HandedOver() if event.by == event.player:
                return (since := hosting.takes_over_at(state, event.by)) is not None and since <= at
        return bool(state.host) and event.by == state.host

    def _objection(self, state: State, event: e.HostEvent) -> str | None:
        """What was expected instead, unless the act fits the table as it stands."""
        match event:
            case e.Paused():
                fits, expected = not state.paused, "no pause, since the game is paused"
            case e.Resumed():
                fits, expected = state.paused, "a pause first"
            case e.Locked():
                fits, expected = not state.locked, "no lock, since the table is locked"
            case e.Unlocked():
                fits, expected = state.locked, "a lock first"
            case e.Skipped():
                fits, expected = hosting.clock_is_open(state), "no skip, since no clock is open"
            case e.RulesChanged() | e.RulesQueued():
                try:
                    hosting.changed_rules(state.rules, {name: getattr(event, name) for name in CHANGEABLE})
                except Refusal as refusal:
                    return f"rules that a table can have: {refusal}"
                fits = hosting.bet_is_down(state) == isinstance(event, e.RulesQueued)
                expected = "no change of rules with a bet down, and none put off without one"
            case e.Kicked():
                fits = event.player != event.by and not hosting.is_kicked(state, event.player)
                fits &= event.by is None or not hosting.is_admin(state, event.player)
                expected = "a kick of someone else, who is not kicked already and is no admin"
            case e.Pardoned():
                fits = Person(event.player, event.name) in state.kicked
                expected = "a pardon only for someone who is kicked"
            case e.HandedOver():
                known = bool(state.seat_of(event.player)) or event.player in self._ledger.records
                fits = (
                    (known or hosting.is_admin(state, event.player))
                    and event.player != state.host
                    and not hosting.is_kicked(state, event.player)
                )
                expected = "a new host who has a seat or has played here, and is not kicked"
            case e.FinishCalled():
                fits, expected = 0 <= event.rounds <= hosting.MOST_ROUNDS, f"0 to {hosting.MOST_ROUNDS} more rounds"
            case e.FinishCancelled():
                fits, expected = state.last_round is not None, "a finish to be called first"
            case e.HostRemoved():
                fits, expected = not state.hostless, "a table that may have a host"
            case e.ShoeCalled():
                fits, expected = bool(state.shoe.dealt), "a call for a new shoe only when this one is used"
            case _:
                assert_never(event)
        return None if fits else expected

    def check_skipped(self, event: e.Event) -> None:
        self.skipping = False
        if not (
            isinstance(event, e.SatOut) or (isinstance(event, e.Stood | e.Insured | e.Declined) and event.timed_out)
        ):
            raise unexpected(event, "a time-out, after Skipped")

    def check_deal(self, state: State, event: e.Dealt) -> None:
        if night_is_due(state):
            raise unexpected(event, "NightEnded, since the last round has been played")

    def check_ending(self, state: State, event: e.NightEnded) -> None:
        if not night_is_due(state):
            raise unexpected(event, "a night to end only after the last round that its host has called")
        same(self._ledger.night.ending(state), event)

    def owed(self, state: State) -> str | None:
        """What a commit may not end without."""
        if self.skipping:
            return "a time-out, after Skipped"
        if state.queued and not hosting.bet_is_down(state):
            return "RulesChanged, since no bet is down"
        for person in state.kicked:
            if (seat := state.seat_of(person.player)) and not seat.leaving:
                return f"Left or Leaving for seat {seat.seat}, whose player is kicked"
        return "NightEnded, since the last round has been played" if night_is_due(state) else None
