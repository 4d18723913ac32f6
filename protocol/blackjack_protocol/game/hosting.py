"""What a host may do, and what that does to the clocks and the door. The game and `verify` share it."""

from collections.abc import Container, Mapping

from msgspec.structs import asdict, replace

from ..errors import Refusal, did_you_mean
from ..rules import MAX_AMOUNT, RULE_NAMES, Rules, make_rules, no_rule
from ..text import Lazy, lazy_money, lazy_tr
from .state import Seat, State

CHANGEABLE = ("min_bet", "max_bet", "bet_choices", "turn_seconds", "bet_seconds", "idle_seconds", "advice")
MOST_ROUNDS = 100
MOST_KICKED = 100
"""They are named in every snapshot."""

KICKED = lazy_tr("You have been removed from this table. You can watch, and its host can let you back.")
LOCKED = lazy_tr(
    "This table is locked to all but those who have played here. You can watch, and its host can unlock it."
)


def is_kicked(state: State, player: str | None) -> bool:
    return any(person.player == player for person in state.kicked)


def why_barred(state: State, player: str, played: Container[str]) -> Lazy | None:
    """Why this player may neither sit down nor speak, if so."""
    if is_kicked(state, player):
        return KICKED
    if state.locked and player != state.host and player not in played and not state.seat_of(player):
        return LOCKED
    return None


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
