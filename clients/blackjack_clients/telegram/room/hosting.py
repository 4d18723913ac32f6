"""The host's powers in a chat: its admins share them at its own table, and whoever leaves the group is kicked."""

import contextlib

from blackjack_protocol import Refusal
from blackjack_protocol.errors import ignoring
from blackjack_protocol.game.hosting import is_kicked
from blackjack_protocol.game.people import meant_by, present
from blackjack_protocol.game.state import Person
from blackjack_protocol.text import lazy_tr, sentences, tr
from blackjack_protocol.typed.orders import USAGE, parse_order
from blackjack_protocol.view.controls import steady_controls
from blackjack_protocol.view.hosting import hosting_news
from blackjack_protocol.wire.orders import Order

from ...library.client import Table
from ..botapi.updates import User
from ..markup import code, named
from ..render.keyboard import menu
from .notes import Note
from .room import Room
from .services import BRIDGE

_GONE = lazy_tr("You are no longer in this group, so you cannot play at its table.")


async def is_admin(room: Room, user: User | None) -> bool:
    """None is an anonymous admin. A private chat's one person counts too."""
    binding = room.binding
    return user is None or not binding.is_group or (await room.services.api.member(binding.chat, user.id)).is_admin


async def give_order(room: Room, user: User | None, text: str) -> None:
    """The server knows one host, so an admin's order is sent as the host's own."""
    state = (await room.table()).state
    order, me = parse_order(text, state), room.services.player(user.id if user else BRIDGE)
    resumes = order.type == "resume" and state.seat_of(me)
    host = None if me == state.host or resumes else await hosts_table(room)
    if not (host and await is_admin(room, user)):
        await (await room.table_of(user.id if user else BRIDGE, user.name if user else "Telegram")).host(order)
        return
    hosting = Person(state.host or "", state.host_name)
    meant = meant_by(order.player or "", state, present(state, [hosting]))
    if order.type == "kick" and [person.player for person in meant] == [state.host]:
        host, order = await _depose(room, host, me), Order("kick", state.host)
    room.news.admin, seq = Person(me, user.name if user else tr("An admin")), host.seq
    try:
        await host.host(order)
    finally:
        if host.seq == seq:
            room.news.admin = None


async def hosts_table(room: Room) -> Table | None:
    """The chat's own table on its host's connection, unless the host does not play through this chat."""
    binding, state = room.binding, (await room.table()).state
    for user in (binding.host, *binding.members, BRIDGE) if binding.at_own_table else ():
        if room.services.player(user) == state.host:
            return await room.players.table(binding.table or "", user, state.host_name)
    return None


async def keep_host(room: Room) -> None:
    """Before an invite goes out: a guest who sat down first would be a host that the admins cannot act for."""
    if room.binding.at_own_table and (await room.table()).state.host == "":
        await _sit_briefly(await room.table())


async def _depose(room: Room, host: Table, heir: str | None = None) -> Table:
    """A host cannot kick themselves, so the table passes to `heir`, or else to anyone of the chat, or to the bridge."""
    state = host.state
    users = {player: user for player, user in room.binding.seated_users(state).items() if player != state.host}
    heir = heir if heir in users else next(iter(users), None)
    if heir:
        await host.host("hand_over", player=heir)
        return await room.players.table(host.name, users[heir], room.binding.members[users[heir]].name)
    bridge = await room.players.table(host.name, BRIDGE, "Telegram")
    await host.host("unlock")
    await _sit_briefly(bridge, host)
    if state.locked:
        await bridge.host("lock")
    return bridge


async def _sit_briefly(bridge: Table, host: Table | None = None) -> None:
    """Only someone with a seat can become the host."""
    await bridge.join()
    try:
        if host:
            await host.host("hand_over", player=bridge.client.player)
    finally:
        await bridge.leave()


async def show_controls(room: Room, user: User | None, key: str) -> None:
    """The host's buttons or, given the key of one, its choices. Whether a press counts is judged when it comes."""
    state = (await room.table()).state
    if not state.host:
        raise Refusal("not_allowed", lazy_tr("This table has no host yet. The next player to sit down will be."))
    controls = steady_controls(state, state.host)
    if chosen := next((control for control in controls if control.key == key and control.options), None):
        usage = next(usage for usage in USAGE if usage.startswith(chosen.typed)).replace("hand over", "handover")
        options = {option.label: _typed(option.order) for option in chosen.options}
        text = sentences(chosen.asks, tr("You can also type it: {command}", command=code("/" + usage)))
        return room.notes.add(Note(text, menu(options, 1)))
    buttons = {one.label: _typed(one.order) if one.order else f"/host {one.key}" for one in controls}
    me = room.services.player(user.id) if user and not room.binding.is_group else None
    admins = room.binding.is_group and room.binding.at_own_table and tr("This group's admins have the same powers.")
    text = f"{named(sentences(*hosting_news(state, me), admins))}\n/skip · {USAGE['skip']}"
    return room.notes.add(Note(text, menu(buttons)))


def _typed(order: Order) -> str:
    """The command that gives this order, for a button's data."""
    if order.rules:
        pairs = (f"{name}={'null' if value is None else value}" for name, value in order.rules.items())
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
        if host := await hosts_table(room):
            await (await _depose(room, host) if host.state.host == player else host).host("kick", player=player)
    with ignoring("not_seated"):
        await (await room.table_of(user.id, user.name)).leave()


async def readmit(room: Room, user: User) -> None:
    if user.id in room.binding.removed:
        if host := await hosts_table(room):
            with ignoring("not_allowed"):
                await host.host("pardon", player=room.services.player(user.id))
        room.binding.removed.remove(user.id)
        room.services.store.save(room.binding)


async def check_member(room: Room, user: User) -> None:
    """Their old buttons still reach the bot, and Telegram does not always say when someone is back."""
    if user.id in room.binding.removed:
        if (await room.services.api.member(room.binding.chat, user.id)).is_gone:
            raise Refusal("not_allowed", _GONE)
        await readmit(room, user)
