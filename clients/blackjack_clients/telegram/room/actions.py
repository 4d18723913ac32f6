"""What a user can do at the table, by button or by typing. Each returns what to tell them, or raises."""

from collections.abc import Awaitable, Callable

from blackjack_protocol import Refusal
from blackjack_protocol.events import Move
from blackjack_protocol.game.people import seat_name
from blackjack_protocol.game.refusals import check_bet, check_funds, check_no_bet, check_turn
from blackjack_protocol.game.state import Turn
from blackjack_protocol.text import lazy_tr, sentences, show_money, tr
from blackjack_protocol.typed.bets import parse_bet
from blackjack_protocol.view.moves import typed_move
from blackjack_protocol.view.phrases import NEW_GAME, after_reshuffle, best_move
from blackjack_protocol.view.scene import scene_of

from ...library.client import Table
from ..binding import Shown
from ..botapi.updates import User
from ..render.keyboard import REBUY, Data, table_tag
from .room import Room

OUTDATED = lazy_tr("That button is out of date. Use the latest table message, or send /play.")
_BROKE = lazy_tr("You are out of money. Press {button} to play on.", button=REBUY)


async def move(room: Room, user: User, chosen: Move, turn: int) -> str:
    table, open_turn = await _at_turn(room, user, turn)
    await table.move(chosen, turn=turn)
    seat = scene_of(table.state).seat_of(table.client.player)
    # The edit may have to wait for the rate limit, so the answer shows the card.
    return tr("You have {hand}.", hand=seat.hands[open_turn.hand]) if seat and seat.hands[open_turn.hand :] else ""


async def hint(room: Room, user: User, turn: int) -> str:
    table, _ = await _at_turn(room, user, turn)
    advice = await table.advise()
    return best_move(advice.best, advice.reason)


async def _at_turn(room: Room, user: User, number: int) -> tuple[Table, Turn]:
    """The server would refuse these too, but an onlooker's press should not cost a connection."""
    state = (await room.table()).state
    seat = state.seat_of(room.services.player(user.id))
    try:
        turn = check_turn(state, seat, number)
    except Refusal as refusal:
        if refusal.code == "stale_turn":
            room.refresh()
        elif state.turn and not seat:
            whose = lazy_tr("It is {name}'s turn.", name=seat_name(state, state.turn.seat))
            how = lazy_tr("Press {button} to join the next round.", button=NEW_GAME)
            raise Refusal(refusal.code, whose, how) from None
        raise
    return await room.table_of(user.id, user.name), turn


async def new_game(room: Room, user: User, bet: int | str | None = None) -> str:
    """Take a seat and bet on the next round: now, or when the round in play or the wait for others is over."""
    rules = (await room.table()).state.rules

    def cents(funds: int) -> int | None:
        return parse_bet(bet, rules, funds) if isinstance(bet, str) else bet

    # A bet that no funds could make good takes no seat.
    if (amount := cents(100 * rules.max_bet)) is not None:
        check_bet(rules, amount)
    table = await room.table_of(user.id, user.name)
    room.member(user.id, user.name)
    usual = room.binding.usual_bet(user.id, table.state)
    if not table.seat or table.seat.sitting_out or table.seat.leaving:
        await table.join()
    state, seat = table.state, table.seat
    if seat is None:
        raise Refusal("not_seated", lazy_tr("Your seat has just been given up. Try again."))
    if state.phase == "betting":
        check_no_bet(seat)
    if seat.bet and not room.binding.is_group:
        raise Refusal("wrong_phase", lazy_tr("Finish this hand first."))
    if table.may_rebuy:
        room.refresh()
        raise Refusal("insufficient_funds", _BROKE)
    amount = cents(seat.funds)
    if amount and not seat.bet:
        check_funds(state, seat, amount)

    amount = amount or usual
    if await room.held_bets.bet(table, seat, user.id, amount):
        return tr("You bet {amount}.", amount=show_money(amount))
    room.refresh()
    if state.phase == "playing":
        return tr("You join the next round, with {amount}.", amount=show_money(amount))
    return tr("You are in, with {amount}. The deal waits a few seconds for more players.", amount=show_money(amount))


async def rebuy(room: Room, user: User) -> str:
    table = await room.table_of(user.id, user.name)
    await table.rebuy()
    return tr("You have {amount} again.", amount=show_money(table.state.rules.starting_funds))


async def leave(room: Room, user: User) -> str:
    table = await room.table_of(user.id, user.name)
    bet, in_play = table.seat.bet if table.seat else 0, table.state.phase == "playing"
    await table.leave()
    room.held_bets.withdraw(room.member(user.id, user.name), table.state.round)
    returned = tr("Your {amount} bet is returned.", amount=show_money(bet))
    stake = tr("Your hand stands and is settled as usual.") if in_play else returned
    return sentences(tr("You leave the table."), bet and stake, tr("Your funds wait for you here."))


async def reshuffle(room: Room, user: User) -> str:
    table = await room.table_of(user.id, user.name)
    await table.reshuffle()
    return after_reshuffle(table.state)


async def once(room: Room, user: User, arrived: float, work: Callable[[], Awaitable[str]]) -> str:
    """The second half of a double tap lands on whatever has taken the button's place, so it does nothing."""
    since = arrived - room.services.timings.double_tap
    room.last_press = {other: at for other, at in room.last_press.items() if at > since}
    if user.id in room.last_press:
        raise Refusal("stale_turn", lazy_tr("That was a double tap, so it counted once."))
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

    if chosen := typed_move(data.word):
        return await move(room, user, chosen, turn)
    if data.word == "hint":
        return await hint(room, user, turn)
    if data.word == "rebuy":
        return await rebuy(room, user)
    if data.word not in ("newgame", "bet"):
        raise Refusal("bad_request", OUTDATED)

    state, member = table.state, room.binding.members.get(user.id)
    # The watcher may be a moment behind a bet that this user has just made.
    if member and member.round == round and (await room.table_of(user.id, user.name)).state.round >= round:
        raise Refusal("stale_turn", lazy_tr("Round {round} has already been dealt.", round=round))
    # Someone who missed a deal still means to play, and so does an onlooker whose message lags behind the table.
    missed = shown or (round == state.round and state.phase == "playing")
    if round != state.round + 1 and not (missed and (not member or member.round < round)):
        room.refresh()
        raise Refusal("stale_turn", OUTDATED)
    return await new_game(room, user, data.amount)
