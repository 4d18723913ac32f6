"""Taking a seat and betting, and choosing the spots and side bets that go with the next bets."""

from blackjack_protocol import Refusal, State
from blackjack_protocol.game.payouts import bet_total
from blackjack_protocol.game.refusals import check_bet, check_funds, check_no_bet, check_spots, checked_side
from blackjack_protocol.rules import SIDE_BETS as NAMES
from blackjack_protocol.text import lazy_tr, sentences, tr
from blackjack_protocol.typed.bets import Stake, parse_stake
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.side_bets import SIDE_BETS

from ...chatting import show_stake, with_amount
from ..botapi.updates import User
from ..render.keyboard import REBUY
from .room import Room

_SIDE_STAKES = (100, 500, 2500)


async def new_game(room: Room, user: User, bet: int | str | None = None) -> str:
    """Take a seat and bet on the next round: now, or when the round in play or the wait for others is over.

    A typed `bet` is the whole bet. A button's amount goes with the spots and side bets that the user has chosen.
    """
    rules = (await room.table()).state.rules
    # A bet that no funds could make good takes no seat.
    if bet is not None:
        check_bet(rules, parse_stake(bet, rules, 100 * rules.max_bet).amount if isinstance(bet, str) else bet)
    table = await room.table_of(user)
    member = room.member(user.id)
    stake = room.binding.usual_stake(user.id, table.state)
    if not table.seat or table.seat.sitting_out or table.seat.leaving:
        await table.join()
    state, seat = table.state, table.seat
    if not (seat or table.promised):
        raise Refusal("not_seated", lazy_tr("Your seat has just been given up. Try again."))
    if seat and state.phase == "betting":
        check_no_bet(seat)
    if seat and seat.bet and not room.binding.is_group:
        raise Refusal("wrong_phase", lazy_tr("Finish this hand first."))
    if table.may_rebuy:
        room.refresh()
        cure = lazy_tr("Press {button} to play on.", button=REBUY)
        raise Refusal("insufficient_funds", prompt_for(state, member.player).words, cure)
    if isinstance(bet, str):
        stake = parse_stake(bet, rules, seat.funds if seat else rules.starting_funds)
    elif bet and bet != stake.amount:
        stake = with_amount(rules, member.stake, bet)
    if seat and not seat.bet:
        check_funds(state, seat, bet_total(*stake))

    if await room.held_bets.bet(table, user.id, stake):
        return tr("You bet {amount}.", amount=show_stake(stake))
    room.refresh()
    if state.phase == "playing":
        return tr("You join the next round, with {amount}.", amount=show_stake(stake))
    return tr("You are in, with {amount}. The deal waits a few seconds for more players.", amount=show_stake(stake))


async def choose_spots(room: Room, user: User, spots: int) -> str:
    state = (await room.table()).state
    check_spots(state.rules, spots)
    return _choose(room, state, user, room.binding.usual_stake(user.id, state)._replace(spots=spots))


async def step_side(room: Room, user: User, number: int) -> str:
    """Each press raises side bet `number` a step, as far as the main bet allows, and the last takes it off."""
    state = (await room.table()).state
    name, usual = NAMES[number % len(NAMES)], room.binding.usual_stake(user.id, state)
    stakes = usual.side.stakes() if usual.side else {}
    stakes[name] = next((step for step in _SIDE_STAKES if stakes.get(name, 0) < step <= usual.amount), 0)
    told = _choose(room, state, user, usual._replace(side=checked_side(state.rules, usual.amount, stakes)))
    return sentences(told, stakes[name] and SIDE_BETS[name].about, stakes[name] and room.extras.odds.get(name))


def _choose(room: Room, state: State, user: User, stake: Stake) -> str:
    member = room.member(user.id)
    if (seat := state.seat_of(member.player)) and not seat.bet:
        check_funds(state, seat, bet_total(*stake))
    member.amount, member.spots, member.side = stake
    room.services.store.save(room.binding)
    room.refresh()
    return tr("Your next bet: {stake}.", stake=show_stake(stake))
