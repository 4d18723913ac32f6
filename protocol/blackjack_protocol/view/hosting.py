"""What everyone sees of the host: who it is, what they have set, and what they have just done."""

from typing import assert_never

from .. import events as e
from ..game.moves import awaited
from ..game.people import seat_name
from ..game.state import State
from ..rules import Rules, show_stakes
from ..text.names import likeness, marked, shown_name
from ..wire.scenes import Hosting
from .controls import skip_control
from .wording import in_words, last_rounds, listed


def hosting_of(state: State) -> Hosting | None:
    """None from a server that has no hosts."""
    if state.host is None:
        return None
    countdown = _countdown(state)
    notices = tuple(filter(None, ("Paused" * state.paused, countdown, "Locked" * state.locked)))
    name = _name(state, state.host, state.host_name) if state.host else ""
    return Hosting(state.host, name, notices, state.paused, state.locked, countdown, skip_control(state))


def hosting_news(state: State, me: str | None) -> list[str]:
    """The same in sentences, for someone who has just arrived."""
    if (hosting := hosting_of(state)) is None:
        return []
    host = "You are the host." if me == hosting.host else f"{hosting.name} is the host."
    paused, locked = "The game is paused: no clock runs.", "The table is locked."
    said = ((host, hosting.host), (paused, state.paused), (locked, state.locked))
    return [words for words, true in (*said, (f"{hosting.countdown}.", hosting.countdown)) if true]


def _countdown(state: State) -> str:
    if state.last_round is None:
        return ""
    left = state.last_round - state.round
    if left > 0 and state.phase == "playing":
        return f"{in_words(left).capitalize()} more round{'s' * (left > 1)}"
    return last_rounds(max(left, 1)).capitalize()


def _name(state: State, player: str, name: str) -> str:
    if seat := state.seat_of(player):
        return seat_name(state, seat.seat)
    name = shown_name(name)
    taken = {likeness(seat.name) for seat in state.seats} | {"you", "dealer", "the operator"}
    return marked(name, player[:6], likeness(name) in taken)


def tell_act(before: State, event: e.HostEvent, after: State, me: str | None) -> str:
    by_me = event.by is not None and event.by == me
    who = "You" if by_me else "The operator" if event.by is None else _name(before, event.by, before.host_name)

    def does(verb: str) -> str:
        return f"{who} {verb}{'' if by_me else 's'}"

    def whom(player: str, name: str) -> str:
        return "you" if player == me else _name(before, player, name)

    match event:
        case e.Paused():
            return f"{does('pause')} the game: no clock runs."
        case e.Resumed():
            return f"{does('resume')} the game."
        case e.Skipped():
            slow = [before.seat(before.turn.seat)] if before.turn else awaited(before)
            return f"{does('skip')} {listed([whom(seat.player, seat.name) for seat in slow]) or 'the wait'}."
        case e.RulesChanged():
            return f"{does('change')} the rules: {'; '.join(_changes(before.rules, after.rules)) or 'nothing is new'}."
        case e.Kicked():
            return f"{does('remove')} {whom(event.player, event.name)} from the table."
        case e.Pardoned():
            return f"{does('let')} {whom(event.player, event.name)} back."
        case e.Locked():
            return f"{does('lock')} the table: no newcomer can sit down or chat."
        case e.Unlocked():
            return f"{does('unlock')} the table."
        case e.HandedOver():
            return f"{does('make')} {whom(event.player, event.name)} the host."
        case e.FinishCalled():
            playing = before.phase == "playing"
            if event.rounds:
                return f"{does('call')} the {last_rounds(event.rounds)}{', after this one' * playing}."
            return f"{does('end')} the night{' after this round' * playing}."
        case _:
            assert_never(event)


def _changes(old: Rules, new: Rules) -> list[str]:
    def topics(rules: Rules) -> tuple[str, ...]:
        return (
            f"bets are {show_stakes(rules)}",
            f"{rules.turn_seconds} s for a move",
            f"{rules.bet_seconds} s to bet",
            f"an idle seat can be taken after {rules.idle_seconds} s",
            f"advice is {'on' if rules.advice else 'off'}",
        )

    return [now for was, now in zip(topics(old), topics(new), strict=True) if was != now]
