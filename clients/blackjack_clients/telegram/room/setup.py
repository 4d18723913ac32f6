"""Choosing a chat's table and its company: /join, /tables, /new, /bots and /invite."""

from blackjack_protocol import PRESETS, BadInput, Refusal, Rules
from blackjack_protocol.errors import ignoring, quoted
from blackjack_protocol.game.bots import house_bots
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import lazy_tr, listed, sentences, tr, trc, trn
from blackjack_protocol.typed.rules import parse_rules
from blackjack_protocol.view.hosting import hosting_of
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.wire.names import web_address

from ...library.addresses import server_url, table_or_invite
from ...library.client import Table
from ..botapi.updates import User
from ..markup import bold, code
from ..render.keyboard import menu
from .hosting import decides, take_charge
from .notes import Note
from .room import Room
from .typed import START_LINK

_LISTED = 8
_MOST_BOTS = 6
_NO_MOVE = lazy_tr("Only the table's host or an admin of this group can move the chat while others have seats.")
_NO_BOTS = lazy_tr("Only the table's host or an admin of this group can change the bots while others have seats.")
_BETS_DOWN = lazy_tr("Bets are down at this table. Send that again when the round is over.")


async def join(room: Room, user: User, argument: str) -> str:
    """An invite lends only its table's name: the bridge connects to no server but its own."""
    if not argument:
        how = tr("Send /join with a table's name or an invite, as in /join friday, or see /tables.")
        own = room.binding.own
        return sentences(how, own and tr("This chat's own table is {table}.", table=code(own)))
    link = START_LINK.search(argument)
    server, name = table_or_invite(
        link[1] if link else next((word for word in argument.split() if "/t/" in word), argument)
    )
    if name is None:
        raise BadInput(lazy_tr("That names no table. Send /join with a table's name or a whole invite."))
    try:
        table, told = await _move(room, user, name)
    except Refusal as refusal:
        if refusal.code != "no_such_table":
            raise
        missing = lazy_tr("There is no table '{table}' on this bot's server. Check the name.", table=name)
        raise BadInput(missing) from None
    if server and server not in (room.services.server, server_url(table.invite)):
        elsewhere = tr("That invite has another address than this bot's server.")
        return sentences(told, elsewhere, tr("This is the table '{table}' on the bot's.", table=name))
    return told


async def new_table(room: Room, user: User, argument: str) -> str:
    if not argument:
        choices = menu({name.capitalize(): f"/new {name}" for name in PRESETS}, 3)
        how = tr(
            "Choose the rules, or send /new with a preset, pairs such as {pairs}, or shorthand such as {shorthand}.",
            pairs='"vegas decks=2"',
            shorthand='"6D S17 DAS LS"',
        )
        room.notes.add(Note(sentences(tr("A new table starts everyone afresh."), how), choices))
        return ""
    rules, remarks = parse_rules(argument)
    table, told = await _move(room, user, rules)
    await take_charge(room, user)
    lines = [bold(tr("A new table")), *remarks, *describe_rules(table.state.rules), "", told]
    return "\n".join(map(str, lines)).strip()


async def _move(room: Room, user: User, to: str | Rules) -> tuple[Table, str]:
    """The new table, and what became of the seats at the old one."""
    binding, told = room.binding, ""
    old = None
    with ignoring("not_allowed"):  # A chat that was removed from its table can still leave it.
        old = await room.table() if binding.table and binding.table != to else None
    if old:
        seats = [seat for seat in old.state.seats if seat.player in binding.seated_users(old.state)]
        others = [seat for seat in seats if seat.player != room.services.player(user.id)]
        if others and not await decides(room, user):
            raise Refusal("not_allowed", _NO_MOVE)
        if any(seat.bet for seat in others):
            raise Refusal("wrong_phase", _BETS_DOWN)
        if seats or (isinstance(to, Rules) and old.state.round):
            stood = old.state.phase == "playing" and any(seat.bet for seat in seats)
            back = tr("Funds at the old table are kept. To go back: {command}", command=code("/join " + old.name))
            told = sentences(stood and tr("Your hand there was stood as it was."), back)
    table = await room.bind(to, user.id)
    room.refresh(afresh=True)
    return table, told


async def list_tables(room: Room) -> None:
    async with room.services.connect() as client:
        tables = await client.tables(players_first=True, limit=_LISTED)
    lines = [bold(tr("Public tables")) if tables else tr("There is no public table. /new opens your own.")]
    for one in tables:
        seats = trn("{seated} of {count} seat", "{seated} of {count} seats", one.rules.seats, seated=one.seated)
        lock = " · " + tr("Locked") if one.locked else ""
        lines.append(f"{code(one.table)} · {listed([one.preset, show_stakes(one.rules)])} · {seats}{lock}")
    buttons = {one.table: f"/join {one.table}" for one in tables}
    if not room.binding.at_own_table and room.binding.own:
        buttons["🏠 " + trc("table", "This chat's own")] = f"/join {room.binding.own}"
    room.notes.add(Note("\n".join(lines), menu(buttons)))


async def add_bots(room: Room, user: User, argument: str) -> str:
    if not argument:
        choices = {trn("{count} bot", "{count} bots", n) if n else tr("No bots"): f"/bots {n}" for n in range(4)}
        room.notes.add(Note(tr("Bots follow the advisor, and bet after you do. How many?"), menu(choices, 4)))
        return ""
    typed = "0" if argument.lower() in ("off", "no", "none") else argument
    if typed not in map(str, range(_MOST_BOTS + 1)):
        cure = lazy_tr("Give 0 to {most}, as in /bots 2.", most=_MOST_BOTS)
        raise BadInput(lazy_tr("{typed} is no number of bots.", typed=quoted(argument)), cure)
    table, wanted = await room.table_of(user), int(typed)
    if set(room.binding.seated_users(table.state).values()) - {user.id} and not await decides(room, user):
        raise Refusal("not_allowed", _NO_BOTS)
    if wanted and not table.seat:
        room.member(user.id)
        await table.join()
    await table.bots(wanted)
    seated = hosting_of(table.state).bots
    playing = trn("{count} bot will play beside you.", "{count} bots will play beside you.", seated)
    gone = tr("The bots leave after this round.") if house_bots(table.state) else tr("The bots have left.")
    return sentences(playing, seated < wanted and tr("There is no free seat for a bot.")) if seated else gone


async def invite(room: Room, user: User) -> str:
    await take_charge(room, user)
    table = await room.table()
    link = f"https://t.me/{room.services.api.username}?start={table.name}"
    lines = (
        tr("In a browser: {link}", link=web_address(table.invite)),
        tr("In a terminal: {command}", command=code("blackjack play " + table.invite)),
        tr("On Telegram: {link}", link=link),
        tr("In a group: {command}", command=code("/join " + table.name)),
    )
    return "\n".join(lines)
