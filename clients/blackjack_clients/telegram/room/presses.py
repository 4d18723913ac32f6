"""What a pressed button means."""

from collections.abc import Awaitable, Callable

from blackjack_protocol import Refusal
from blackjack_protocol.view.moves import MOVES

from ..binding import Shown
from ..botapi.updates import User
from ..render.keyboard import Data, table_tag
from . import actions
from .room import Room

OUTDATED = "That button is out of date. Use the latest table message, or send /play."


async def once(room: Room, user: User, arrived: float, work: Callable[[], Awaitable[str]]) -> str:
    """The second half of a double tap lands on whatever has taken the button's place, so it does nothing."""
    since = arrived - room.services.timings.double_tap
    room.last_press = {other: at for other, at in room.last_press.items() if at > since}
    if user.id in room.last_press:
        raise Refusal("stale_turn", "That was a double tap, so it counted once.")
    told = await work()
    room.last_press[user.id] = arrived
    return told


async def press(room: Room, user: User, data: Data, shown: Shown | None) -> str:
    """`shown` is what the pressed message showed when the press arrived, if it is the chat's table message."""
    table = await room.table()
    shown = shown if shown and shown.table == table.name else None
    if data.number is not None and data.table == table_tag(table.name):
        turn = round = data.number
    elif data.number is None and shown:
        turn, round = shown.turn, shown.next_round
    else:
        raise Refusal("stale_turn", OUTDATED)

    for move in MOVES:
        if move == data.word:
            return await actions.move(room, user, move, turn)
    if data.word == "hint":
        return await actions.hint(room, user, turn)
    if data.word == "rebuy":
        return await actions.rebuy(room, user)
    if data.word not in ("newgame", "bet"):
        raise Refusal("bad_request", OUTDATED)

    state, member = table.state, room.binding.members.get(user.id)
    # The watcher may be a moment behind a bet that this user has just made.
    if member and member.round == round and (await room.table_of(user.id, user.name)).state.round >= round:
        raise Refusal("stale_turn", f"Round {round} has already been dealt.")
    # Someone who missed a deal still means to play, and so does an onlooker whose message lags behind the table.
    missed = shown or (round == state.round and state.phase == "playing")
    if round != state.round + 1 and not (missed and (not member or member.round < round)):
        room.refresh()
        raise Refusal("stale_turn", OUTDATED)
    return await actions.new_game(room, user, data.amount)
