"""All that a table message shows at one moment."""

import time
from dataclasses import dataclass
from hashlib import sha256

from msgspec.structs import replace

from blackjack_protocol import State
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.scene import Scene, scene_of

from ..binding import Binding
from .caption import caption
from .keyboard import OPEN_TABLE, Keyboard, amount_rows, button, move_rows


@dataclass(frozen=True)
class Content:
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


def content_of(
    binding: Binding, state: State, ended: State | None, last_round: int, held_seconds: float, app: str | None = None
) -> Content:
    """`ended` is the table as its latest round was settled, and `last_round` the round that was shown before.

    `app` is the link to the Mini App, where there is one.
    """
    table, users, waiting = binding.table or "", binding.seated_users(state), binding.promised(state).values()
    held = any(member.due > time.time() for member in waiting)
    opened = held or not state.round or last_round == state.round + 1 or any(seat.bet for seat in state.seats)
    round = state.round + (state.phase == "betting" and opened)
    shown = _with_leavers(state, ended) if ended and ended.round == round else state
    scene = scene_of(shown, round, {member.player: member.amount or 0 for member in waiting})

    prompts = {prompt.kind: prompt for prompt in (prompt_for(state, player) for player in users)}
    keyboard = move_rows(table, state.rules, prompts["move"]) if "move" in prompts else ()
    if "rebuy" in prompts:
        keyboard += ((button(table, "rebuy", state.round + 1),),)
    if binding.is_group or not any(seat.bet and seat.player in users for seat in state.seats):
        keyboard += ((button(table, "newgame", state.round + 1),),)
        if not state.turn:
            keyboard += amount_rows(table, state.rules, state.round + 1)
    if app:
        keyboard += (((OPEN_TABLE, app),),)

    text = caption(scene, state, users if binding.is_group else {}, held_seconds if held else None)
    turn = state.turn.turn if state.turn else 0
    return Content(table, scene, text, keyboard, turn, state.round + 1, not binding.anyone_playing(state))


def _with_leavers(state: State, ended: State) -> State:
    """A result keeps the hands of those who have got up since."""
    taken = {seat.seat for seat in state.seats}
    gone = [replace(seat, leaving=True) for seat in ended.seats if seat.hands and seat.seat not in taken]
    return replace(state, seats=tuple(sorted([*state.seats, *gone], key=lambda seat: seat.seat)))
