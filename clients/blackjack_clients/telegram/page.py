"""All that a table message shows at one moment."""

import time
from dataclasses import dataclass
from hashlib import sha256

from msgspec.structs import replace

from blackjack_protocol import State

from ..messaging.scene import Scene, scene_of
from .caption import caption
from .keyboard import Keyboard, amount_rows, button, move_rows
from .store import Binding, Member


@dataclass(frozen=True)
class Page:
    table: str
    scene: Scene
    caption: str
    keyboard: Keyboard
    turn: int
    next_round: int
    for_onlookers: bool
    """Nobody in the chat is playing, so this is not worth a new message."""

    @property
    def digest(self) -> str:
        return sha256(repr((self.scene, self.caption, self.keyboard)).encode()).hexdigest()[:16]


def promised(binding: Binding, state: State) -> dict[int, Member]:
    """The members, by user, who have asked to play the next round and whose bets are not down yet."""
    seats = {seat.player: seat for seat in state.seats}
    return {
        user: member
        for user, member in binding.members.items()
        if member.round == state.round + 1
        and (seat := seats.get(member.player))
        and (state.phase == "playing" or not seat.bet)
    }


def seated_users(binding: Binding, state: State) -> dict[str, int]:
    """The chat's users who have a seat, by player."""
    players = {seat.player for seat in state.seats}
    return {member.player: user for user, member in binding.members.items() if member.player in players}


def anyone_playing(binding: Binding, state: State) -> bool:
    users = seated_users(binding, state)
    return any(seat.player in users and not seat.sitting_out for seat in state.seats)


def page_of(binding: Binding, state: State, ended: State | None, last_round: int, company: float) -> Page:
    """`ended` is the table as its latest round was settled, and `last_round` the round of the page before."""
    table, users, waiting = binding.table or "", seated_users(binding, state), promised(binding, state).values()
    held = any(member.due > time.time() for member in waiting)
    opened = held or not state.round or last_round == state.round + 1 or any(seat.bet for seat in state.seats)
    round = state.round + (state.phase == "betting" and opened)
    shown = _with_leavers(state, ended) if ended and ended.round == round else state
    scene = scene_of(shown, round, {member.player: member.amount or 0 for member in waiting})

    keyboard: Keyboard = ()
    if state.turn and state.seat(state.turn.seat).player in users:
        keyboard += move_rows(table, state.rules, state.turn)
    if any(seat.broke and seat.player in users for seat in scene.seats):
        keyboard += ((button(table, "rebuy", state.round + 1),),)
    if binding.is_group or not any(seat.bet and seat.player in users for seat in state.seats):
        keyboard += ((button(table, "newgame", state.round + 1),),)
        if not state.turn:
            keyboard += amount_rows(table, state.rules, state.round + 1)

    text = caption(scene, state, users if binding.is_group else {}, company if held else None)
    turn = state.turn.turn if state.turn else 0
    return Page(table, scene, text, keyboard, turn, state.round + 1, not anyone_playing(binding, state))


def _with_leavers(state: State, ended: State) -> State:
    """A result keeps the hands of those who have got up since."""
    taken = {seat.seat for seat in state.seats}
    gone = [replace(seat, leaving=True) for seat in ended.seats if seat.hands and seat.seat not in taken]
    return replace(state, seats=tuple(sorted([*state.seats, *gone], key=lambda seat: seat.seat)))
