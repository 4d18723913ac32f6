"""Carrying out a command."""

import re
from functools import partial

from blackjack_protocol import BadInput
from blackjack_protocol.game.payouts import at_stake
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import lazy_tr, listed, sentences, show_money, tr, trc
from blackjack_protocol.view.boards import boards_of
from blackjack_protocol.view.moves import EXPLAINED, MOVES, typed_move
from blackjack_protocol.view.phrases import NEW_GAME
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.view.side_bets import side_offers
from blackjack_protocol.wire.scenes import AIM

from ...chatting import fairness, how_to_add
from ..botapi.updates import ANONYMOUS, User
from ..markup import bold, named
from ..render.keyboard import HINT, menu
from . import actions, betting, hosting, language, setup
from .notes import Note
from .room import Room
from .rooms import Rooms
from .typed import MENU, Command

_TOP = 10
_ANONYMOUS = lazy_tr("I cannot tell who sent that. Press {button} instead, or turn off anonymity.", button=NEW_GAME)


def welcome(room: Room, *, offer_table: bool = False) -> None:
    game = bold(trc("the game", "blackjack"))
    hello = tr("Welcome! This is {blackjack}, for play money.", blackjack=game)
    text = sentences(hello, AIM, tr("Press {button} to be dealt in, or send /help.", button=NEW_GAME))
    buttons = menu({"🃏 " + tr("Show the table"): "/play", "🌐 " + tr("Language"): "/language"})
    room.notes.add(Note(text, buttons if offer_table else ()))


def _help() -> str:
    game = bold(trc("the game", "Blackjack"))
    what = sentences(tr("{blackjack}, for play money.", blackjack=game), AIM)
    hit, stand = MOVES["hit"].chat_label, MOVES["stand"].chat_label
    how = sentences(
        tr("{button} seats you and bets the amount that it shows.", button=NEW_GAME),
        tr("On your turn press {hit} for a card or {stand} to stop, or type hit, stand, h or s.", hit=hit, stand=stand),
        tr("{button} gives the best move.", button=HINT),
    )
    return "\n".join(
        [
            what,
            "",
            how,
            "",
            *map(str, EXPLAINED.values()),
            "",
            *(f"/{command} · {about}" for command, about in MENU.items()),
        ]
    )


def addressed(room: Room, user: User, text: str) -> str:
    return f"{bold(named(user.name))}: {text}" if text and user.id != ANONYMOUS and room.binding.is_group else text


async def run_command(rooms: Rooms, room: Room, user: User, command: Command, shown_turn: int) -> str:
    """A typed move is for `shown_turn`, so nobody draws to a hand that they have not seen."""
    argument, is_person = command.argument, user.id != ANONYMOUS
    match command.word:
        case "help":
            return _help()
        case "unknown":
            return tr("I did not understand that. Try /play, /bet 20, hit or stand, or /help.")
        case "start" if not argument:
            welcome(room)
            await _show(room, user)
        case "play":
            await _show(room, user)
        case "greeting":
            await (_deal_or_show if is_person else _show)(room, user)
        case "tables":
            await setup.list_tables(room)
        case "rules":
            return await _rules(room, argument)
        case "top":
            return await _top(room)
        case "host" if len(argument) <= 1:
            await hosting.show_controls(room, user, argument)
        case _ if not (is_person or command.by_anonymous_admin):
            return str(_ANONYMOUS)
        case "invite":
            return await setup.invite(room, user)
        case "language":
            return await language.choose(rooms, room, user, argument)
        case "fair":
            return await _fair(room, argument)
        case "start" | "join":
            return await setup.join(room, user, argument)
        case "new":
            return await setup.new_table(room, user, argument)
        case "host" | "order":
            await hosting.give_order(room, user, argument)
        case _ if not is_person:
            return str(_ANONYMOUS)
        case "stop":
            return addressed(room, user, await actions.stop(room, user))
        case "forget":
            return await _forget(rooms, room, user, argument)
        case _:
            return addressed(room, user, await _run_as_player(room, user, command, shown_turn))
    return ""


async def _rules(room: Room, argument: str) -> str:
    rules = (await room.table()).state.rules
    lines = [*describe_rules(rules)]
    lines += [f"\n{bold(one.label)}: {one.about}\n{listed(one.pays)}" for one in side_offers(rules)]
    return "\n".join([*lines, tr("For other rules, send /new with them.")] if argument else lines)


async def _fair(room: Room, argument: str) -> str:
    typed = re.search("[0-9]{1,9}", argument)
    told, in_use = await fairness(await room.table(), int(typed[0]) if typed else None)
    room.notes.add(Note(told, menu({str(MENU["reshuffle"]): "/reshuffle"}) if in_use else ()))
    return ""


async def _forget(rooms: Rooms, room: Room, user: User, confirmed_for: str) -> str:
    """The button names its player, so nobody else in a group is erased by pressing it."""
    mine = room.services.player(user.id)[:8]
    if confirmed_for != mine:
        warning = tr(
            "This frees your seats, and erases your name from every table and all that I keep of you. "
            "Your hands stay in the logs, without a name. It cannot be undone."
        )
        room.notes.add(Note(addressed(room, user, warning), menu({tr("Forget me"): f"/forget {mine}"})))
        return ""
    await rooms.forget(user)
    done, chat = tr("You are forgotten. The tables will have dropped your name in a few minutes."), room.binding.chat
    if not room.binding.is_group:  # Its room is gone with the rest.
        room.services.outboxes.post(chat, partial(room.services.api.send, chat, 0, done))
    return done


async def _run_as_player(room: Room, user: User, command: Command, shown_turn: int) -> str:
    state, word, argument = (await room.table()).state, command.word, command.argument
    asked = prompt_for(state, room.services.player(user.id)).kind
    if command.may_be_talk and asked != ("bet" if word == "bet" else "move"):
        return ""
    match word:
        case "bet" if not argument:
            how = tr("Name an amount, as in /bet 20. This table takes {stakes}.", stakes=show_stakes(state.rules))
            return sentences(how, how_to_add(state.rules, "/bet"))
        case "bet" | "newgame":
            await betting.new_game(room, user, argument or None)
        case "move" | "hint" if not state.turn:
            return tr("No hand is being played. Press {button}.", button=NEW_GAME)
        case "move" if move := typed_move(argument):
            await actions.move(room, user, move, shown_turn)
        case "plan" if not argument:
            return await actions.open_plans(room, user, state.round)
        case "plan" if (move := typed_move(argument)) or argument.lower() in ("off", "none", "cancel"):
            return await actions.plan(room, user, move, room.binding.shown.round if room.binding.shown else 0)
        case "plan":
            return tr("Name a move, as in /plan stand, or send /plan off.")
        case "hint":
            return await actions.hint(room, user, state.last_turn)
        case "say":
            await _say(room, user, " ".join(argument.split()))
        case "bots":
            return await setup.add_bots(room, user, argument)
        case _:
            plain = {"funds": _funds, "stats": _stats, "leave": actions.leave}
            return await (plain | {"reshuffle": actions.reshuffle, "rebuy": actions.rebuy})[word](room, user)
    return ""


async def _say(room: Room, user: User, text: str) -> None:
    if not text:
        raise BadInput(lazy_tr("Send /say with your words, as in /say good luck."))
    table = await room.table_of(user)
    room.news.own_talk.add(said := (table.client.player, text))
    try:
        await table.say(text)
    except BaseException:
        room.news.own_talk.discard(said)
        raise


async def _show(room: Room, user: User) -> None:
    known, table = room.binding.table, await room.table()
    if not room.binding.is_group and room.binding.at_own_table:
        room.member(user.id)
        await (await room.table_of(user)).join()
    room.refresh(afresh=table.name == known)  # A new table has just had its message.


async def _deal_or_show(room: Room, user: User) -> None:
    """Nobody has seen an amount yet, so it is the smallest."""
    await _show(room, user)
    state = (await room.table()).state
    if prompt_for(state, room.services.player(user.id)).kind in ("bet", "sit"):
        await betting.new_game(room, user, state.rules.smallest_bet)


async def _funds(room: Room, user: User) -> str:
    table, player = await room.table(), room.services.player(user.id)
    if seat := table.state.seat_of(player):
        funds, stake = show_money(seat.funds), show_money(at_stake(table.state, seat))
        have = tr("You have {funds}, and {stake} at stake.", funds=funds, stake=stake)
        profit = tr("Your profit here is {amount}.", amount=show_money(seat.profit, signed=True))
        return sentences(have if seat.bet else tr("You have {funds}.", funds=funds), profit)
    for row in (await (await room.table_of(user)).standings()).rows:
        if row.player == player:
            return tr("You have {amount} waiting at this table.", amount=show_money(row.funds))
    amount = show_money(table.state.rules.starting_funds)
    return tr("You start with {amount} when you press {button}.", amount=amount, button=NEW_GAME)


async def _stats(room: Room, user: User) -> str:
    table = await room.table_of(user)
    lines = [
        tr("{board}: place {place} of {last}, {record}.", board=title, place=my.place, last=len(rows), record=my.record)
        for title, rows, _ in boards_of(await table.standings())
        for my in rows
        if my.player == table.client.player
    ]
    return "\n".join(lines) or tr("You have played no hand at this table. Press {button}.", button=NEW_GAME)


async def _top(room: Room) -> str:
    return "\n\n".join(
        "\n".join([bold(board.title), *(named(str(line)) for line in (*board.places[:_TOP], board.note) if line)])
        for board in boards_of(await (await room.table()).standings())
    )
