"""The host's acts, which the operator of the store may make too, and the end of a night."""

import copy
from collections.abc import Sequence
from typing import assert_never

from blackjack_protocol import Refusal, State
from blackjack_protocol import events as e
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.hosting import (
    MOST_KICKED,
    NOBODY,
    bet_is_down,
    changed_rules,
    clock_is_open,
    fresh_deadline,
    is_admin,
    is_kicked,
    may_resume,
    rules_after,
    takes_over_at,
)
from blackjack_protocol.game.ledger import Ledger
from blackjack_protocol.game.people import meant_by, present, told_apart
from blackjack_protocol.game.state import BOT_MARK, Person
from blackjack_protocol.rules import CHANGEABLE
from blackjack_protocol.text import Lazy, lazy_tr, lazy_trn, listed
from blackjack_protocol.text.names import shown_name
from blackjack_protocol.wire import requests

from . import seating, turns
from .betting import close_betting
from .draft import OPERATOR, Draft, Player


def act(draft: Draft, player: Player, request: requests.HostRequest, visitors: Sequence[Person]) -> None:
    """`visitors` are watchers and speakers, of whom the log knows nothing."""
    state, by = draft.state, None if player is OPERATOR else player.id
    if by is not None:
        _check_power(draft, player, request)
    match request:
        case requests.Pause():
            if not state.paused:
                draft.emit(e.Paused(by))
        case requests.Resume():
            if state.paused:
                draft.emit(e.Resumed(by, fresh_deadline(state, draft.now)))
        case requests.Skip():
            _skip(draft, by, request)
        case requests.SetRules():
            _set_rules(draft, by, request)
        case requests.Kick():
            _kick(draft, by, _named(draft, by, request.player, visitors))
            if request.lock and not state.locked:
                draft.emit(e.Locked(by))
        case requests.Pardon():
            kicked = _one_of(state, by, request.player, state.kicked)
            if kicked:
                draft.emit(e.Pardoned(by, kicked.player, kicked.name))
            else:
                _named(draft, by, request.player, visitors)
        case requests.Lock():
            if not state.locked:
                draft.emit(e.Locked(by))
        case requests.Unlock():
            if state.locked:
                draft.emit(e.Unlocked(by))
        case requests.HandOver() if by is None and request.player.lower() == NOBODY:
            if not state.hostless:
                draft.emit(e.HostRemoved(by))
        case requests.HandOver() if by not in (None, state.host):
            draft.emit(e.HandedOver(by, player.id, (state.seat_of(by) or player).name))
        case requests.HandOver():
            _hand_over(draft, by, _named(draft, by, request.player, visitors))
        case requests.Finish():
            nothing_to_end = state.ended and not request.rounds and state.last_round is None
            if state.last_round != state.round + request.rounds and not nothing_to_end:
                draft.emit(e.FinishCalled(by, request.rounds))
        case requests.CancelFinish():
            if state.last_round is not None:
                draft.emit(e.FinishCancelled(by))
        case _:
            assert_never(request)


def _check_power(draft: Draft, sender: Player, request: requests.HostRequest) -> None:
    state, player = draft.state, sender.id
    if player == state.host:
        return
    since = takes_over_at(state, player)
    if isinstance(request, requests.HandOver) and since is not None and _is_self(state, sender, request.player):
        if since > draft.now:
            minutes = -((draft.now - since) // 60_000)
            wait = lazy_trn("You can take over in {count} minute.", "You can take over in {count} minutes.", minutes)
            raise Refusal("not_allowed", lazy_tr("The host was here a moment ago."), wait)
        return
    if isinstance(request, requests.Resume):
        if not may_resume(state, player):
            raise Refusal("not_allowed", lazy_tr("Only the host, or someone who has a seat, can resume the game."))
    elif state.hostless:
        raise Refusal("not_allowed", lazy_tr("This table is kept without a host."))
    elif state.host:
        name = shown_name(state.host_name) or state.host[:6]
        raise Refusal("not_allowed", lazy_tr("Only the host, {name}, can do that.", name=name))
    else:
        raise Refusal("not_allowed", lazy_tr("This table has no host yet. The next player to sit down will be."))


def _is_self(state: State, sender: Player, text: str) -> bool:
    return bool(meant_by(text, state, [Person(sender.id, (state.seat_of(sender.id) or sender).name)]))


def name_admins(draft: Draft, player: Player, admins: Sequence[Person]) -> None:
    state = draft.state
    if not state.private or player.id != draft.game.opener:
        raise Refusal("not_allowed", lazy_tr("Only whoever opened a private table can name its admins."))
    if tuple(admins) != state.admins:
        draft.emit(e.AdminsNamed(tuple(admins)))


def close_clock(draft: Draft) -> None:
    """What happens when the open clock runs out."""
    if turn := draft.state.turn:
        turns.time_out(draft, turn)
    else:
        close_betting(draft)


def _skip(draft: Draft, by: str | None, request: requests.Skip) -> None:
    state = draft.state
    stale_turn = request.turn is not None and (state.turn is None or state.turn.turn != request.turn)
    if stale_turn or request.round not in (None, state.round + 1):
        raise Refusal("stale_turn", lazy_tr("The game has moved on, so nobody was skipped."))
    if not clock_is_open(state):
        alone = lazy_tr("A player who is alone has no clock, so there is nobody to skip.")
        raise Refusal(
            "wrong_phase", alone if state.turn else lazy_tr("Nobody has bet yet, so there is nobody to skip.")
        )
    draft.emit(e.Skipped(by))
    close_clock(draft)


def _set_rules(draft: Draft, by: str | None, request: requests.SetRules) -> None:
    coming = rules_after(draft.state.rules, draft.state.queued)
    if (rules := changed_rules(coming, request.rules)) != coming:
        change = e.RulesQueued if bet_is_down(draft.state) else e.RulesChanged
        draft.emit(change(by, *(getattr(rules, name) for name in CHANGEABLE)))


def _named(draft: Draft, by: str | None, text: str, visitors: Sequence[Person]) -> Person:
    """A name means someone who is here, if it can, and otherwise someone who was."""
    state, records = draft.state, draft.game.ledger.records
    here = [
        *present(state, visitors),
        *state.kicked,
        *(admin for admin in state.admins if not state.seat_of(admin.player)),
    ]
    if state.host and not state.seat_of(state.host):
        here.append(Person(state.host, state.host_name))
    if text in records and not state.seat_of(text):
        return Person(text, records[text].name)
    gone = (Person(player, record.name) for player, record in records.items())
    if person := _one_of(state, by, text, here) or _one_of(state, by, text, list(gone)):
        return person
    raise Refusal(
        "not_allowed",
        lazy_tr("Nobody at this table is {typed}. Give a name, a seat or a player's id.", typed=quoted(text)),
    )


def _one_of(state: State, by: str | None, text: str, people: Sequence[Person]) -> Person | None:
    found = meant_by(text, state, people)
    if len(found) > 1:
        found = [person for person in found if person.player != by]
    if len(found) > 1:
        some = Lazy(listed, [told_apart(state, person) for person in found[:7]])
        raise Refusal("not_allowed", lazy_tr("{typed} could be {some}. Say which.", typed=quoted(text), some=some))
    return found[0] if found else None


def _kick(draft: Draft, by: str | None, person: Person) -> None:
    state = draft.state
    if person.player == by:
        raise Refusal("not_allowed", lazy_tr("You cannot kick yourself. Hand the table over, or just leave."))
    if by is not None and is_admin(state, person.player):
        raise Refusal(
            "not_allowed", lazy_tr("This is {name}'s table, so they cannot be removed.", name=shown_name(person.name))
        )
    if is_kicked(state, person.player):
        return
    if len(state.kicked) >= MOST_KICKED:
        raise Refusal(
            "limit_reached",
            lazy_tr("A table keeps out {most_kicked} people at most. Pardon one, or lock it.", most_kicked=MOST_KICKED),
        )
    draft.emit(e.Kicked(by, person.player, person.name))
    if person.player == state.host:
        for heir in state.seats:
            if not (heir.leaving or heir.bot or is_kicked(draft.state, heir.player)):
                draft.emit(e.HandedOver(by, heir.player, heir.name))
                break
    if seat := state.seat_of(person.player):
        seating.leave(draft, seat)


def _hand_over(draft: Draft, by: str | None, person: Person) -> None:
    state, name = draft.state, shown_name(person.name)
    if person.player == state.host:
        return
    if is_kicked(state, person.player):
        raise Refusal("not_allowed", lazy_tr("{name} has been kicked. Pardon them first.", name=name))
    if person.name.endswith(BOT_MARK):
        raise Refusal("not_allowed", lazy_tr("A bot cannot be the host. Choose a person."))
    if not (
        state.seat_of(person.player) or is_admin(state, person.player) or person.player in draft.game.ledger.records
    ):
        raise Refusal(
            "not_allowed", lazy_tr("{name} is only watching. A host must have a seat, or have played here.", name=name)
        )
    draft.emit(e.HandedOver(by, person.player, person.name))


def end_night(draft: Draft) -> None:
    """The ledger follows stored commits only, so a copy takes in this one. A night ends seldom."""
    ledger = Ledger(night=copy.deepcopy(draft.game.ledger.night))
    for event in draft.events:
        ledger.follow(draft.game.state, event)
    draft.emit(ledger.night.ending(draft.state))
