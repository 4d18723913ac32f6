"""What a user can do at the table, by button or by typing. Each returns what to tell them, or raises."""

import time

from blackjack_protocol import Refusal
from blackjack_protocol.events import Move
from blackjack_protocol.money import show_money
from blackjack_protocol.moves import awaited, check_bet
from blackjack_protocol.state import Turn

from ..library.table import Table
from ..messaging.labels import LABELS
from ..messaging.scene import scene_of
from ..messaging.users import usual_bet
from .page import promised
from .room import Room
from .updates import User


async def move(room: Room, user: User, chosen: Move, turn: int) -> str:
    table, open_turn = await _at_turn(room, user, turn)
    await table.move(chosen, turn=turn)
    hands = [seat.hands for seat in scene_of(table.state, table.state.round).seats if seat.seat == open_turn.seat]
    # The edit may have to wait for the rate limit, so the answer shows the card.
    return f"You have {hands[0][open_turn.hand]}." if hands and hands[0][open_turn.hand :] else ""


async def hint(room: Room, user: User, turn: int) -> str:
    table, _ = await _at_turn(room, user, turn)
    advice = await table.advise()
    return f"Best: {LABELS[advice.best]}. {advice.reason}"


async def _at_turn(room: Room, user: User, number: int) -> tuple[Table, Turn]:
    """The server would refuse these too, but an onlooker's press should not cost a connection."""
    state = (await room.table()).state
    if not state.turn or state.turn.turn != number:
        room.refresh()
        raise Refusal("stale_turn", "That turn is over. Look at the latest table message.")
    player = room.house.player(user.id)
    for seat in scene_of(state, state.round).seats:
        if seat.seat == state.turn.seat and seat.player != player:
            cure = "Wait for yours." if state.seat_of(player) else f"Press {LABELS['newgame']} to join the next round."
            raise Refusal("not_your_turn", f"It is {seat.name}'s turn. {cure}")
    return await room.table_of(user.id, user.name), state.turn


async def new_game(room: Room, user: User, amount: int | None = None) -> str:
    """Take a seat and bet on the next round: now, or when the round in play or the wait for company is over."""
    rules = (await room.table()).state.rules
    if amount is not None:
        check_bet(rules, amount)
    table, member = await room.table_of(user.id, user.name), room.member(user.id, user.name)
    if not table.seat or table.seat.sitting_out or table.seat.leaving:
        await table.join()
    state, seat = table.state, table.seat
    if seat is None:
        raise Refusal("not_seated", "Your seat has just been given up. Try again.")
    if seat.bet and state.phase == "betting":
        raise Refusal("wrong_phase", f"You have already bet {show_money(seat.bet)}. Wait for the deal.")
    if seat.bet and not room.binding.is_group:
        raise Refusal("wrong_phase", "Finish this hand first.")
    if table.may_rebuy:
        room.refresh()
        raise Refusal("insufficient_funds", f"You are out of money. Press {LABELS['rebuy']} to play on.")
    if amount and amount > seat.funds and not seat.bet:
        raise Refusal("insufficient_funds", f"You have only {show_money(seat.funds)}. Bet less.")

    # A hand in play may yet pay for the usual bet.
    amount = amount or usual_bet(rules, member.amount, rules.max_bet if seat.bet else seat.funds)
    if user.id not in promised(room.binding, state):
        company = any(other.bet for other in state.seats) or any(other is not seat for other in awaited(state))
        member.due = time.time() + room.house.pacing.company if room.binding.is_group and not company else 0
    at_once = state.phase == "betting" and member.due <= time.time()
    if at_once:
        await table.bet(amount, round=state.round + 1)
    member.amount, member.round = amount, state.round + 1
    room.house.store.save(room.binding)
    if at_once:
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
    in_play = table.state.phase == "playing" and table.seat and table.seat.bet
    await table.leave()
    member = room.member(user.id, user.name)
    member.round = min(member.round, table.state.round)
    room.house.store.save(room.binding)
    hand = "Your hand stands and is settled as usual. " if in_play else ""
    return f"You leave the table. {hand}Your funds wait for you here."


async def reshuffle(room: Room, user: User) -> str:
    table = await room.table_of(user.id, user.name)
    await table.reshuffle()
    if table.state.shoe.reshuffle_asked:
        return "The shoe will be changed after this round."
    return "The next round is dealt from a fresh shoe."
