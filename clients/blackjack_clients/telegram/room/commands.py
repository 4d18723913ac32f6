"""Carrying out a command. Replies are Telegram HTML."""

from html import escape

from blackjack_protocol import BadInput
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.view.moves import typed_move
from blackjack_protocol.view.phrases import NEW_GAME
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.wire.scenes import AIM

from ..botapi.updates import User
from ..render.caption import name_html
from ..render.keyboard import LABELS, menu
from . import actions, hosting, records, setup
from .notes import Note
from .room import Room
from .typed import MENU, Command

_HELP = "\n".join(
    [
        f"<b>Blackjack</b>, for play money. {AIM}",
        f"\n{NEW_GAME} seats you and bets the amount that it shows. On your turn press {LABELS['hit']} for a card "
        f"or {LABELS['stand']} to stop, or type hit, stand, h or s. {LABELS['hint']} gives the best move.\n",
        *(f"/{command} · {about}" for command, about in MENU.items()),
    ]
)
_WELCOME = f"Welcome! This is <b>blackjack</b>, for play money. {AIM} Press {NEW_GAME} to be dealt in, or send /help."
_UNKNOWN = "I did not understand that. Try /play, /bet 20, hit or stand, or /help."
_ANONYMOUS = f"I cannot tell who sent that. Press {NEW_GAME} instead, or turn off anonymity."


def welcome(room: Room, *, offer_table: bool = False) -> None:
    room.notes.add(Note(_WELCOME, menu({"🃏 Show the table": "/play"}) if offer_table else ()))


def addressed(room: Room, user: User | None, text: str) -> str:
    who = f"<b>{name_html(user.name)}</b>: " if user and room.binding.is_group else ""
    return text and who + escape(text, quote=False)


async def run_command(room: Room, user: User | None, command: Command, shown_turn: int) -> str:
    """A typed move is for `shown_turn`, so nobody draws to a hand that they have not seen."""
    argument = command.argument
    match command.word:
        case "help":
            return _HELP
        case "unknown":
            return _UNKNOWN
        case "start" if not argument:
            welcome(room)
            await _show(room, user)
        case "play":
            await _show(room, user)
        case "greeting":
            await _deal_or_show(room, user)
        case "invite":
            return await setup.invite(room)
        case "tables":
            await setup.list_tables(room)
        case "rules":
            other = ["For other rules, send /new with them."] if argument else []
            return escape("\n".join([*describe_rules((await room.table()).state.rules), *other]), quote=False)
        case "top":
            return await records.top(room)
        case "host" if len(argument) <= 1:
            await hosting.show_controls(room, user, argument)
        case _ if not (user or command.by_anonymous_admin):
            return _ANONYMOUS
        case "start" | "join":
            return await setup.join(room, user, argument)
        case "new":
            return await setup.new_table(room, user, argument)
        case "host" | "order":
            await hosting.give_order(room, user, argument)
        case _ if user:
            return addressed(room, user, await _run_as_player(room, user, command, shown_turn))
        case _:
            return _ANONYMOUS
    return ""


async def _run_as_player(room: Room, user: User, command: Command, shown_turn: int) -> str:
    state, word, argument = (await room.table()).state, command.word, command.argument
    asked = prompt_for(state, room.services.player(user.id)).kind
    if command.may_be_talk and asked != ("bet" if word == "bet" else "move"):
        return ""
    match word:
        case "bet" if not argument:
            return f"Name an amount, as in /bet 20. This table takes {show_stakes(state.rules)}."
        case "bet" | "newgame":
            await actions.new_game(room, user, argument or None)
        case "move" | "hint" if not state.turn:
            return f"No hand is being played. Press {NEW_GAME}."
        case "move" if move := typed_move(argument):
            await actions.move(room, user, move, shown_turn)
        case "hint":
            return await actions.hint(room, user, state.last_turn)
        case "say":
            await _say(room, user, " ".join(argument.split()))
        case "bots":
            return await setup.add_bots(room, user, argument)
        case _:
            plain = {"funds": records.funds, "stats": records.stats, "leave": actions.leave}
            return await (plain | {"reshuffle": actions.reshuffle, "rebuy": actions.rebuy})[word](room, user)
    return ""


async def _say(room: Room, user: User, text: str) -> None:
    if not text:
        raise BadInput("Send /say with your words, as in /say good luck.")
    table = await room.table_of(user.id, user.name)
    room.news.own_talk.add(said := (table.client.player, text))
    try:
        await table.say(text)
    except BaseException:
        room.news.own_talk.discard(said)
        raise


async def _show(room: Room, user: User | None) -> None:
    known, table = room.binding.table, await room.table()
    if user and not room.binding.is_group and room.binding.at_own_table:
        room.member(user.id, user.name)
        await (await room.table_of(user.id, user.name)).join()
    room.refresh(afresh=table.name == known)  # A new table has just had its message.


async def _deal_or_show(room: Room, user: User | None) -> None:
    """Nobody has seen an amount yet, so it is the smallest."""
    await _show(room, user)
    state = (await room.table()).state
    if user and prompt_for(state, room.services.player(user.id)).kind in ("bet", "sit"):
        await actions.new_game(room, user, state.rules.smallest_bet)
