"""Choosing a chat's table and its company: /join, /tables, /new, /bots and /invite. Replies are Telegram HTML."""

from html import escape

from blackjack_protocol import PRESETS, BadInput, Refusal, Rules
from blackjack_protocol.errors import quoted
from blackjack_protocol.typed.rules import EXAMPLES, parse_rules
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.view.wording import plural
from blackjack_protocol.wire.names import web_address

from ...bots import shortfall
from ...library.addresses import server_url, table_or_invite
from ...library.client import Table
from ..botapi.updates import User
from ..render.keyboard import menu
from .hosting import is_admin, keep_host
from .notes import Note
from .room import Room
from .typed import START_LINK

_LISTED = 8
_MOST_BOTS = 6


async def join(room: Room, user: User | None, argument: str) -> str:
    """An invite lends only its table's name: the bridge connects to no server but its own."""
    if not argument:
        back = f" This chat's own table is <code>{room.binding.own}</code>." if room.binding.own else ""
        return f"Send /join with a table's name or an invite, as in /join friday, or see /tables.{back}"
    link = START_LINK.search(argument)
    server, name = table_or_invite(
        link[1] if link else next((word for word in argument.split() if "/t/" in word), argument)
    )
    if name is None:
        raise BadInput("That names no table. Send /join with a table's name or a whole invite.")
    try:
        table, told = await _move(room, user, name)
    except Refusal as refusal:
        if refusal.code != "no_such_table":
            raise
        raise BadInput(f"There is no table '{name}' on this bot's server. Check the name.") from None
    if server and server not in (room.services.server, server_url(table.invite)):
        told += f" That invite has another address than this bot's server. This is the table '{name}' on the bot's."
    return told.strip()


async def new_table(room: Room, user: User | None, argument: str) -> str:
    if not argument:
        choices = menu({name.capitalize(): f"/new {name}" for name in PRESETS}, 3)
        how = f"Choose the rules, or send /new with {escape(EXAMPLES, quote=False)}."
        room.notes.add(Note(f"A new table starts everyone afresh. {how}", choices))
        return ""
    rules, remarks = parse_rules(argument)
    table, told = await _move(room, user, rules)
    words = escape("\n".join([*remarks, *describe_rules(table.state.rules)]), quote=False)
    return f"<b>A new table</b>\n{words}\n\n{told}".strip()


async def _move(room: Room, user: User | None, to: str | Rules) -> tuple[Table, str]:
    """The new table, and what became of the seats at the old one."""
    binding, told = room.binding, ""
    if binding.table and binding.table != to:
        old = await room.table()
        seats = [seat for seat in old.state.seats if seat.player in binding.seated_users(old.state)]
        others = [seat for seat in seats if not user or seat.player != room.services.player(user.id)]
        if others:
            await _check_decides(room, user, "move the chat while others have seats")
        if any(seat.bet for seat in others):
            raise Refusal("wrong_phase", "Bets are down at this table. Send that again when the round is over.")
        hand = "Your hand there was stood. " * any(seat.bet and old.state.phase == "playing" for seat in seats)
        if seats or (isinstance(to, Rules) and old.state.round):
            told = f"{hand}Funds at the old table are kept. To go back: <code>/join {old.name}</code>"
    table = await room.bind(to)
    room.refresh(afresh=True)
    return table, told


async def _check_decides(room: Room, user: User | None, what: str) -> None:
    is_host = user and (await room.table()).state.host == room.services.player(user.id)
    if not (is_host or await is_admin(room, user)):
        raise Refusal("not_allowed", f"Only the table's host or an admin of this group can {what}.")


async def list_tables(room: Room) -> None:
    async with room.services.connect() as client:
        listed = await client.tables(players_first=True, limit=_LISTED)
    lines = [
        f"<code>{one.table}</code> · {one.preset}, {one.stakes} · {one.seated} of {one.rules.seats} seats"
        for one in listed
    ]
    buttons = {one.table: f"/join {one.table}" for one in listed}
    if not room.binding.at_own_table and room.binding.own:
        buttons["🏠 This chat's own"] = f"/join {room.binding.own}"
    text = "\n".join(["<b>Public tables</b>", *lines]) if lines else "There is no public table. /new opens your own."
    room.notes.add(Note(text, menu(buttons)))


async def add_bots(room: Room, user: User, argument: str) -> str:
    if not argument:
        choices = {plural(count, "bot") if count else "No bots": f"/bots {count}" for count in range(4)}
        room.notes.add(Note("Bots follow the advisor, and bet after you do. How many?", menu(choices, 4)))
        return ""
    typed = "0" if argument.lower() in ("off", "no", "none") else argument
    if typed not in map(str, range(_MOST_BOTS + 1)):
        raise BadInput(f"{quoted(argument)} is no number of bots. Give 0 to {_MOST_BOTS}, as in /bots 2.")
    table, wanted = await room.table_of(user.id, user.name), int(typed)
    if any(other != user.id for other in room.binding.seated_users(table.state).values()):
        await _check_decides(room, user, "change the bots while others have seats")
    if wanted and not table.seat:
        room.member(user.id, user.name)
        await table.join()
    room.binding.bots = seated = await room.bots.seat(table, wanted)
    room.services.store.save(room.binding)
    if seated < wanted:
        return shortfall(seated, wanted)
    return f"{plural(seated, 'bot')} will play beside you." if seated else "The bots have left."


async def invite(room: Room) -> str:
    await keep_host(room)
    table, bot = await room.table(), room.services.api.username
    return (
        f"In a browser: {escape(web_address(table.invite))}\n"
        f"In a terminal: <code>blackjack play {escape(table.invite)}</code>\n"
        f"On Telegram: https://t.me/{bot}?start={table.name}\n"
        f"In a group: <code>/join {table.name}</code>"
    )
