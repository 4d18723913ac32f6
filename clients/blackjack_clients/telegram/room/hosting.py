"""The host's powers in a chat: its admins share them at its own table, and whoever leaves the group is kicked."""

import contextlib

from msgspec.structs import replace

from blackjack_protocol import Refusal, State
from blackjack_protocol.errors import ignoring
from blackjack_protocol.events import Person
from blackjack_protocol.game.hosting import REMOVED, is_admin, is_kicked
from blackjack_protocol.game.people import meant_by, present
from blackjack_protocol.text import lazy_tr, sentences, tr, trc
from blackjack_protocol.typed.orders import USAGE, parse_order
from blackjack_protocol.view.controls import steady_controls
from blackjack_protocol.view.hosting import hosting_news
from blackjack_protocol.wire.orders import Order

from ..botapi.updates import User
from ..markup import code, named
from ..render.keyboard import menu
from .notes import Note
from .room import Room
from .services import BRIDGE

_GONE = lazy_tr("You are no longer in this group, so you cannot play at its table.")


async def decides(room: Room, user: User) -> bool:
    """Whether this is the table's host or one of the chat's admins."""
    is_host = room.watched and room.watched.state.host == room.services.player(user.id)
    return is_host or user.id in await room.standing.chats_admins()


async def give_order(room: Room, user: User, text: str) -> None:
    """Every order is sent on its giver's own connection, so the log names them."""
    watched, me = await room.table(), room.services.player(user.id)
    state = watched.state
    order = parse_order(text, state)
    if order.type == "pardon" and await _lift_kick(room, user, order.player or ""):
        return
    members = {member.player: room.players.name(user) for user, member in room.binding.members.items()}
    people = present(state, [*map(Person, members, members.values()), Person(me, user.name)])
    meant = [person.player for person in meant_by(order.player or "", state, people)]
    if (order.type == "resume" and state.seat_of(me)) or (order.type == "hand_over" and me in (order.player, *meant)):
        await room.standing.name_admins(watched, user.id)
        await (await room.table_of(user)).host(order)
        return
    # A lock would shut out the rest of the group too, and a member cannot come back there as a new player.
    spares_group = order.lock and room.binding.is_group and not set(meant).isdisjoint(members)
    async with room.standing.as_host(watched, user.id) as table:
        await table.host(replace(order, lock=None) if spares_group else order)
    if spares_group:
        offer = tr("Also lock the table, so that they cannot come back as a new player")
        room.notes.add(Note(offer, menu({trc("button", "Lock"): "/lock"})))


async def _lift_kick(room: Room, user: User, name: str) -> bool:
    """Pardon someone whom only the chat keeps out, since they were kicked at an earlier table."""
    found = meant_by(name, State(), room.binding.kicked)
    if not (found and user.id in await room.standing.chats_admins()):
        return False
    room.binding.pardon(found[0].player)
    room.services.store.save(room.binding)
    room.notes.add("👑 " + named(tr("{host} lets {name} back.", host=user.name, name=found[0].name)))
    return True


async def take_charge(room: Room, user: User) -> None:
    """Before an invite goes out, so that a guest who sits down first is not above whoever invited them."""
    watched = await room.table()
    state = await room.standing.name_admins(watched, user.id)
    if not (state.host or state.hostless) and is_admin(state, room.services.player(user.id)):
        async with room.standing.as_host(watched, user.id):
            pass


async def show_controls(room: Room, user: User, key: str) -> None:
    """The host's buttons or, given the key of one, its choices. Whether a press counts is judged when it comes."""
    state = (await room.table()).state
    if state.hostless:
        raise Refusal("not_allowed", lazy_tr("This table is kept without a host."))
    if not state.host:
        raise Refusal("not_allowed", lazy_tr("This table has no host yet. The next player to sit down will be."))
    player = room.services.player(user.id)
    # An admin may kick the host too, so the choices are those of a host who is none of the players.
    controls = steady_controls(replace(state, host=" "), " ")
    controls += tuple(one for one in steady_controls(state, player) if one.key == "o" and one.order)
    if chosen := next((control for control in controls if control.key == key and control.options), None):
        usage = next(usage for usage in USAGE if usage.startswith(chosen.typed)).replace("hand over", "handover")
        options = {option.label: _typed(option.order) for option in chosen.options}
        guests = chosen.lock and {seat.player for seat in state.seats} - room.binding.seated_users(state).keys()
        lock = guests and tr("That locks the table too, unless you type {command}.", command=code("/kick NAME only"))
        text = sentences(chosen.asks, lock, tr("You can also type it: {command}", command=code("/" + usage)))
        return room.notes.add(Note(text, menu(options, 1)))
    buttons = {one.label: _typed(one.order) if one.order else f"/host {one.key}" for one in controls}
    me = None if room.binding.is_group else player
    admins = room.binding.is_group and room.binding.at_own_table and tr("This group's admins have the same powers.")
    text = f"{named(sentences(*hosting_news(state, me), admins))}\n/skip · {USAGE['skip']}"
    return room.notes.add(Note(text, menu(buttons)))


def _typed(order: Order) -> str:
    """The command that gives this order, for a button's data."""
    if order.rules and "min_bet" in order.rules:
        return f"/stakes {order.rules['min_bet'] // 100} {order.rules['max_bet'] // 100}"
    if order.rules:
        pairs = (f"{name}={value}" for name, value in order.rules.items())
        return f"/set {' '.join(pairs).lower()}"
    return f"/{order.type} {order.player or ('' if order.rounds is None else order.rounds)}".strip()


async def remove(room: Room, user: User) -> None:
    """At the chat's own table they are kicked too, since its name would let them back in from elsewhere."""
    binding, table = room.binding, await room.table()
    player = room.services.player(user.id)
    if user.id not in binding.members or user.id in binding.removed or is_kicked(table.state, player):
        return
    binding.removed.append(user.id)
    room.held_bets.withdraw(binding.members[user.id], table.state.round)
    with contextlib.suppress(Refusal):
        if binding.at_own_table:
            async with room.standing.as_host(table, BRIDGE) as host:
                await host.host("kick", player=player)
    with contextlib.suppress(Refusal):
        await (await room.players.caught_up(table, user.id)).leave()


async def readmit(room: Room, user: User) -> None:
    binding, player = room.binding, room.services.player(user.id)
    if user.id in binding.removed:
        table = await room.table()
        if binding.at_own_table and is_kicked(table.state, player):
            with ignoring("not_allowed"):
                async with room.standing.as_host(table, BRIDGE) as host:
                    await host.host("pardon", player=player)
        binding.removed.remove(user.id)
        binding.pardon(player)
        room.services.store.save(binding)


async def check_member(room: Room, user: User) -> None:
    """Refuse someone who has left the group or been kicked from it, unless they are back or now an admin.

    Their old buttons still reach the bot, and Telegram does not always say when either happens.
    """
    binding, player = room.binding, room.services.player(user.id)
    if not (binding.is_group and binding.table):
        return
    if user.id in binding.removed:
        if (await room.services.api.member(binding.chat, user.id)).is_gone:
            raise Refusal("not_allowed", _GONE)
        await readmit(room, user)
    if binding.at_own_table:
        watched = await room.table()
        state = watched.state
        if is_kicked(state, player) or binding.keeps_out(player) or (state.locked and not state.seat_of(player)):
            # The chat's watch may not yet have the pardon that the bridge has just given.
            state = await room.standing.name_admins(await room.players.caught_up(watched, BRIDGE), user.id)
        if is_kicked(state, player):
            raise Refusal("not_allowed", REMOVED)
    if binding.keeps_out(player) and user.id not in await room.standing.chats_admins():
        raise Refusal("not_allowed", REMOVED)


async def recheck_admins(room: Room) -> None:
    await room.standing.name_admins(await room.table())
