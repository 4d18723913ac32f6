"""What a user can do at the table, by button or by typing. Each returns what to tell them, or raises."""

from blackjack_protocol import Refusal
from blackjack_protocol.events import Move
from blackjack_protocol.game.people import seat_name
from blackjack_protocol.game.refusals import check_bet, check_funds, check_no_bet, check_turn
from blackjack_protocol.game.state import Turn
from blackjack_protocol.text import show_money
from blackjack_protocol.typed.bets import parse_bet
from blackjack_protocol.view.phrases import NEW_GAME, after_reshuffle, best_move
from blackjack_protocol.view.scene import scene_of

from ...library.client import Table
from ..botapi.updates import User
from ..render.keyboard import LABELS
from .room import Room


async def move(room: Room, user: User, chosen: Move, turn: int) -> str:
    table, open_turn = await _at_turn(room, user, turn)
    await table.move(chosen, turn=turn)
    seat = scene_of(table.state).seat_of(table.client.player)
    # The edit may have to wait for the rate limit, so the answer shows the card.
    return f"You have {seat.hands[open_turn.hand]}." if seat and seat.hands[open_turn.hand :] else ""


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
            told = f"It is {seat_name(state, state.turn.seat)}'s turn. Press {NEW_GAME} to join the next round."
            raise Refusal(refusal.code, told) from None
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
        raise Refusal("not_seated", "Your seat has just been given up. Try again.")
    if state.phase == "betting":
        check_no_bet(seat)
    if seat.bet and not room.binding.is_group:
        raise Refusal("wrong_phase", "Finish this hand first.")
    if table.may_rebuy:
        room.refresh()
        raise Refusal("insufficient_funds", f"You are out of money. Press {LABELS['rebuy']} to play on.")
    amount = cents(seat.funds)
    if amount and not seat.bet:
        check_funds(state, seat, amount)

    amount = amount or usual
    if await room.held_bets.bet(table, seat, user.id, amount):
        return f"You bet {show_money(amount)}."
    room.refresh()
    if state.phase == "playing":
        return f"You join the next round, with {show_money(amount)}."
    return f"You are in, with {show_money(amount)}. The deal waits a few seconds for more players."


async def rebuy(room: Room, user: User) -> str:
    table = await room.table_of(user.id, user.name)
    await table.rebuy()
    return f"You have {show_money(table.state.rules.starting_funds)} again."


async def leave(room: Room, user: User) -> str:
    table = await room.table_of(user.id, user.name)
    bet, in_play = table.seat.bet if table.seat else 0, table.state.phase == "playing"
    await table.leave()
    room.held_bets.withdraw(room.member(user.id, user.name), table.state.round)
    stake = "Your hand stands and is settled as usual. " if in_play else f"Your {show_money(bet)} bet is returned. "
    return f"You leave the table. {stake if bet else ''}Your funds wait for you here."


async def reshuffle(room: Room, user: User) -> str:
    table = await room.table_of(user.id, user.name)
    await table.reshuffle()
    return after_reshuffle(table.state)
