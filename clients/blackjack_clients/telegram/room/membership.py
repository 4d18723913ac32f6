"""A player who is no longer in a group no longer plays at its table."""

import contextlib

from blackjack_protocol import Refusal
from blackjack_protocol.errors import ignoring
from blackjack_protocol.game.hosting import is_kicked

from ..botapi.updates import User
from .hosting import hosts_table, kick
from .room import Room


async def remove(room: Room, user: User) -> None:
    """At the chat's own table they are kicked too, since its name would let them back in from elsewhere."""
    binding, table = room.binding, await room.table()
    player = room.services.player(user.id)
    if user.id not in binding.members or user.id in binding.removed or is_kicked(table.state, player):
        return
    binding.removed.append(user.id)
    room.held_bets.withdraw(binding.members[user.id], table.state.round)
    with contextlib.suppress(Refusal):
        await kick(room, player)
    with ignoring("not_seated"):
        await (await room.table_of(user.id, user.name)).leave()


async def readmit(room: Room, user: User) -> None:
    if user.id in room.binding.removed:
        if host := await hosts_table(room):
            with ignoring("not_allowed"):
                await host.host("pardon", player=room.services.player(user.id))
        room.binding.removed.remove(user.id)
        room.services.store.save(room.binding)


async def check(room: Room, user: User) -> None:
    """Their old buttons still reach the bot, and Telegram does not always say when someone is back."""
    if user.id in room.binding.removed:
        if (await room.services.api.member(room.binding.chat, user.id)).is_gone:
            raise Refusal("not_allowed", "You are no longer in this group, so you cannot play at its table.")
        await readmit(room, user)
