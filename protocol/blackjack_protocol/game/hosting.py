"""What a host may do, and what that does to the clocks and the door. The game and `verify` share it."""

from collections.abc import Container, Mapping

from msgspec.structs import asdict, replace

from ..errors import Refusal, did_you_mean
from ..events import RulesChanged, RulesQueued
from ..rules import CHANGEABLE, MAX_AMOUNT, RULE_NAMES, Rules, make_rules, no_rule
from ..text import Lazy, lazy_money, lazy_tr
from .state import Seat, State

NOBODY = "nobody"
"""The operator hands a table over to this name to keep it without a host."""
MOST_ROUNDS = 100
MOST_KICKED = 100
"""They are named in every snapshot."""

KICKED = lazy_tr("You have been removed from this table. You can watch, and its host can let you back.")
LOCKED = lazy_tr(
    "This table is locked to all but those who have played here. You can watch, and its host can unlock it."
)
REMOVED = lazy_tr("The host removed you from this table.")
SHUT = lazy_tr("The host has locked this table to all but those who have played here.")


def is_kicked(state: State, player: str | None) -> bool:
    return any(person.player == player for person in state.kicked)


def is_admin(state: State, player: str | None) -> bool:
    return any(admin.player == player for admin in state.admins) and not is_kicked(state, player)


def why_barred(state: State, player: str, played: Container[str], now: int = 0) -> Lazy | None:
    """Why this player may neither sit down nor speak, if so. At a private table they may not read either."""
    if is_kicked(state, player):
        return REMOVED if state.private else KICKED
    if is_locked(state, now) and not (player == state.host or player in played or is_admin(state, player)):
        return None if state.seat_of(player) or promised_seat(state, player) else SHUT if state.private else LOCKED
    return None


def is_locked(state: State, now: int) -> bool:
    """At a public table, a lock lapses when nothing has been dealt for a while."""
    return state.locked and (state.private or now < state.dealt_at + 1000 * state.rules.idle_seconds)


def has_people(state: State) -> bool:
    return any(seat.heir or not seat.bot for seat in state.seats)


def promised_seat(state: State, player: str | None) -> Seat | None:
    return next((seat for seat in state.seats if seat.heir and seat.heir.player == player), None)


def takes_over_at(state: State, player: str | None) -> int | None:
    """From when this player may make themselves the host, if they may at all."""
    seat, hosts = state.seat_of(player), state.seat_of(state.host)
    if state.hostless or player == state.host or is_kicked(state, player) or (seat and seat.bot):
        return None
    if is_admin(state, player) or (seat and (not state.host or (hosts and hosts.bot))):
        return 0
    return state.host_at + 1000 * state.rules.idle_seconds if seat and not hosts else None


def may_call_shoe(state: State, player: str, played: Container[str], now: int) -> bool:
    """Whether someone without a seat may ask for a new shoe: the host, or once play has stopped anyone who played."""
    stopped = now >= state.dealt_at + 1000 * state.rules.idle_seconds
    return player == state.host or (stopped and player in played and not is_kicked(state, player))


def may_resume(state: State, player: str | None) -> bool:
    return bool(player) and (player == state.host or bool(state.seat_of(player) and not is_kicked(state, player)))


def bet_is_down(state: State) -> bool:
    return any(seat.bet for seat in state.seats)


def clock_is_open(state: State) -> bool:
    """Whether a clock is running, or would be but for a pause."""
    if not state.paused:
        return state.deadline is not None
    return len(state.seats) > 1 if state.turn else bet_is_down(state)


def fresh_deadline(state: State, now: int) -> int | None:
    if not clock_is_open(state):
        return None
    return now + 1000 * (state.rules.turn_seconds if state.turn else state.rules.bet_seconds)


def idle_deadline(state: State, seat: Seat) -> int | None:
    """From when a newcomer to a full table may take this seat. That clock too stops in a pause, and starts afresh."""
    return None if state.paused else max(seat.active_at, state.resumed_at) + state.rules.idle_seconds * 1000


def rules_after(rules: Rules, change: RulesChanged | RulesQueued | None) -> Rules:
    return replace(rules, **{name: getattr(change, name) for name in CHANGEABLE}) if change else rules


def changed_rules(rules: Rules, changes: Mapping[str, object]) -> Rules:
    """A table's rules after a host's changes. Raises `Refusal`."""
    for name in changes:
        if name not in CHANGEABLE:
            near = lazy_tr("A host can change {rules}.", rules=", ".join(CHANGEABLE))
            if name in RULE_NAMES:
                raise Refusal("bad_rules", lazy_tr("{rule} is fixed when a table opens.", rule=name), near)
            raise Refusal("bad_rules", no_rule(name), did_you_mean(name, CHANGEABLE) or near)
    # With funds that cover any bet, the last check is left to the lines below, which can say what a host can do.
    changed = make_rules(None, asdict(rules) | dict(changes) | {"starting_funds": MAX_AMOUNT})
    if changed.smallest_bet > rules.starting_funds:
        most = lazy_money(rules.starting_funds)
        raise Refusal(
            "bad_rules",
            lazy_tr("A newcomer or a rebuy gets {most} here, so the smallest bet can be {most} at most.", most=most),
        )
    return replace(changed, starting_funds=rules.starting_funds)
