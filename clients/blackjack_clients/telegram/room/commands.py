"""What a typed message means. Replies are Telegram HTML."""

import re
from html import escape
from typing import NamedTuple

from blackjack_protocol import BadInput, Refusal
from blackjack_protocol.money import show_money
from blackjack_protocol.names import web_address
from blackjack_protocol.payouts import at_stake
from blackjack_protocol.view.moves import MOVES, typed_move
from blackjack_protocol.view.phrases import AIM, NEW_GAME
from blackjack_protocol.view.standings import ranked
from blackjack_protocol.wording import describe_rules, plural, show_stakes

from ...library.addresses import server_url, table_or_invite
from ..botapi.updates import User
from ..render.caption import name_html
from ..render.keyboard import LABELS
from . import actions
from .room import Room

MENU = {
    "play": "Show the table",
    "bet": "Bet an amount, as in /bet 20",
    "join": "Move this chat to another table: /join TABLE",
    "invite": "Invite a friend, on Telegram, in a browser or in a terminal",
    "funds": "Your play money",
    "top": "The best players here, by profit",
    "rules": "This table's rules",
    "reshuffle": "Ask for a fresh shoe",
    "leave": "Give up your seat",
    "help": "How to play",
}
_HELP = "\n".join(
    [
        f"<b>Blackjack</b>, for play money. {AIM}",
        f"\n{NEW_GAME} seats you and bets your last amount. On your turn press {LABELS['hit']} for a card "
        f"or {LABELS['stand']} to stop, or type hit, stand, h or s. {LABELS['hint']} gives the best move.\n",
        *(f"/{command} · {about}" for command, about in MENU.items()),
    ]
)
_ANONYMOUS = f"I cannot tell who sent that. Press {NEW_GAME} instead, or turn off anonymity."
_START_LINK = re.compile(r"\b(?:t|telegram)\.me/\w+/?\?start(?:group)?=([\w-]+)")
_TOP = 10


class Command(NamedTuple):
    word: str
    argument: str = ""


def read_command(text: str, bot: str, *, in_group: bool) -> Command | None:
    """None for what is not meant for this bot."""
    if found := re.fullmatch(r"/(\w+)(?:@(\w+))?\s*(.*)", text.strip(), re.DOTALL):
        word, addressee = found[1].lower(), found[2]
        if addressee and addressee.lower() != bot.lower():
            return None
        if word in MENU or word in MOVES or word in ("start", "newgame", "rebuy"):
            return Command(word, found[3])
        return Command("help") if addressee or not in_group else None
    said = text.lower().replace(f"@{bot.lower()}", "").strip(" \n.!")
    if move := typed_move(said):
        return Command(move)
    if re.search(r"(^|\blet['’]?s +)play +black ?jack\b", said):
        return Command("play")
    if in_group or not said:
        return None
    if _START_LINK.search(text) or re.search(r"\b(ws|http)s?://\S+/t/", text):
        return Command("join", text)
    if found := re.fullmatch(r"bet +(.+)", said):
        return Command("bet", found[1])
    return Command("newgame" if said in ("new game", "newgame", "deal") else "help")


async def run_command(room: Room, user: User | None, command: Command, shown_turn: int) -> str:
    """A typed move is for `shown_turn`, so nobody draws to a hand that they have not seen."""
    match command:
        case ("help", _):
            return _HELP
        case ("start" | "join", argument) if argument:
            return await _join(room, argument)
        case ("join", _):
            own = room.binding.own
            back = f" This chat's own table is <code>{own}</code>." if own else ""
            return f"Send /join with a table's name or an invite, as in /join friday.{back}"
        case ("start" | "play", _):
            return await _show(room, user)
        case ("invite", _):
            return await _invite(room)
        case ("rules", _):
            return escape("\n".join(describe_rules((await room.table()).state.rules)), quote=False)
        case ("top", _):
            return await _top(room)
        case _ if user:
            told = await _run_as_player(room, user, command, shown_turn)
            return told and addressed(room, user, told)
        case _:
            return _ANONYMOUS


def addressed(room: Room, user: User | None, text: str) -> str:
    who = f"<b>{name_html(user.name)}</b>: " if user and room.binding.is_group else ""
    return who + escape(text, quote=False)


async def _run_as_player(room: Room, user: User, command: Command, shown_turn: int) -> str:
    match command:
        case ("bet", ""):
            return f"Name an amount, as in /bet 20. This table takes {show_stakes((await room.table()).state.rules)}."
        case ("bet" | "newgame", amount):
            await actions.new_game(room, user, amount or None)
        case ("funds", _):
            return await _funds(room, user)
        case ("leave", _):
            return await actions.leave(room, user)
        case ("reshuffle", _):
            return await actions.reshuffle(room, user)
        case ("rebuy", _):
            return await actions.rebuy(room, user)
        case (word, _):
            move = typed_move(word)
            assert move, "read_command gives no other word"
            state = (await room.table()).state
            # In a group these words are also just talk, unless they come from the player whose turn it is.
            theirs = state.turn and state.seat(state.turn.seat).player == room.services.player(user.id)
            if theirs or (state.turn and not room.binding.is_group):
                await actions.move(room, user, move, shown_turn)
            elif not room.binding.is_group:
                return f"No hand is being played. Press {NEW_GAME}."
    return ""


async def _show(room: Room, user: User | None) -> str:
    known, table = room.binding.table, await room.table()
    if user and not room.binding.is_group and table.name == room.binding.own:
        room.member(user.id, user.name)
        await (await room.table_of(user.id, user.name)).join()
    room.refresh(afresh=table.name == known)  # A new table has just had its message.
    return ""


async def _join(room: Room, argument: str) -> str:
    """An invite lends only its table's name: the bridge connects to no server but its own."""
    link = _START_LINK.search(argument)
    words = argument.split()
    server, name = table_or_invite(link[1] if link else next((word for word in words if "/t/" in word), argument))
    if name is None:
        raise BadInput("That names no table. Send /join with a table's name or a whole invite.")
    try:
        table = await room.bind(name)
    except Refusal as refusal:
        if refusal.code != "no_such_table":
            raise
        raise BadInput(f"There is no table '{name}' on this bot's server. Check the name.") from None
    room.refresh(afresh=True)
    if server and server not in (room.services.server, server_url(table.invite)):
        return f"That invite has another address than this bot's server. This is the table '{name}' on the bot's."
    return ""


async def _invite(room: Room) -> str:
    table, bot = await room.table(), room.services.api.username
    return (
        f"In a browser: {escape(web_address(table.invite))}\n"
        f"In a terminal: <code>blackjack play {escape(table.invite)}</code>\n"
        f"On Telegram: https://t.me/{bot}?start={table.name}\n"
        f"In a group: <code>/join {table.name}</code>"
    )


async def _funds(room: Room, user: User) -> str:
    table, player = await room.table(), room.services.player(user.id)
    if seat := table.state.seat_of(player):
        stake = f", and {show_money(at_stake(table.state, seat))} at stake" if seat.bet else ""
        return f"You have {show_money(seat.funds)}{stake}. Your profit here is {show_money(seat.profit, signed=True)}."
    standing = (await room.standings()).players.get(player)
    if standing and not standing.seated:
        return f"You have {show_money(standing.funds)} waiting at this table."
    return f"You start with {show_money(table.state.rules.starting_funds)} when you press {NEW_GAME}."


async def _top(room: Room) -> str:
    played = [standing for standing in (await room.standings()).players.values() if standing.rounds]
    lines = [
        f"{place}. {name_html(best.name)}: {show_money(best.profit, signed=True)} in {plural(best.rounds, 'round')}"
        for place, best in ranked(played)[:_TOP]
    ]
    return "\n".join(["<b>Profit at this table</b>", *lines]) if lines else "No round has been played here yet."
