"""What a user can do at the table, by button or by typing. Each returns what to tell them, or raises."""

from collections.abc import Awaitable, Callable

from blackjack_protocol import Refusal, State
from blackjack_protocol.errors import ignoring
from blackjack_protocol.events import Move
from blackjack_protocol.game.payouts import at_stake
from blackjack_protocol.game.people import seat_name
from blackjack_protocol.game.refusals import check_turn
from blackjack_protocol.game.state import Turn
from blackjack_protocol.text import lazy_tr, listed, sentences, show_money, tr
from blackjack_protocol.view.moves import MOVES, typed_move
from blackjack_protocol.view.phrases import NEW_GAME, after_reshuffle, best_move
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.scene import scene_of

from ...library.client import Table
from ..binding import Shown
from ..botapi.updates import User
from ..render.keyboard import AHEAD, PLANS, Data, table_tag
from . import betting
from .room import Room

OUTDATED = lazy_tr("That button is out of date. Use the latest table message, or send /play.")


async def move(room: Room, user: User, chosen: Move, turn: int) -> str:
    table, open_turn = await _at_turn(room, user, turn)
    await table.move(chosen, turn=turn)
    seat = scene_of(table.state).seat_of(table.client.player)
    # The edit may have to wait for the rate limit, so the answer shows the card.
    return tr("You have {hand}.", hand=seat.hands[open_turn.hand]) if seat and seat.hands[open_turn.hand :] else ""


async def hint(room: Room, user: User, turn: int) -> str:
    table, open_turn = await _at_turn(room, user, turn)
    advice = await table.advise()
    return best_move(advice.best, advice.reason, open_turn.moves)


async def _at_turn(room: Room, user: User, number: int) -> tuple[Table, Turn]:
    turn = own_turn(room, (await room.table()).state, user, number)
    return await room.table_of(user), turn


def own_turn(room: Room, state: State, user: User, number: int) -> Turn:
    """The server would refuse these too, but an onlooker's press should not cost a connection."""
    seat = state.seat_of(room.services.player(user.id))
    try:
        return check_turn(state, seat, number)
    except Refusal as refusal:
        if refusal.code == "stale_turn":
            room.refresh()
        elif state.turn and not seat:
            whose = lazy_tr("It is {name}'s turn.", name=seat_name(state, state.turn.seat))
            how = lazy_tr("Press {button} to join the next round.", button=NEW_GAME)
            raise Refusal(refusal.code, whose, how) from None
        raise


async def open_plans(room: Room, user: User, round: int) -> str:
    """The buttons that plan appear only now, and work only for those who asked, so no stray press can plan."""
    table = await room.table_of(user)
    if not (table.may_plan and round == table.state.round):
        raise Refusal("stale_turn", lazy_tr("There is no first move left for you to plan in this round."))
    room.extras.planning[table.client.player] = round
    room.refresh()
    return tr("Choose your first move. It is played when your turn comes, and you can change it until then.")


async def plan(room: Room, user: User, chosen: Move | None, round: int) -> str:
    table = await room.table_of(user)
    legal = [choice.action for choice in prompt_for(table.state, table.client.player).plans]
    if chosen and legal and chosen not in legal:
        raise Refusal(
            "illegal_move",
            lazy_tr("Your moves are: {moves}.", moves=listed(MOVES[m].label for m in MOVES if m in legal)),
        )
    await table.plan(chosen, round=round)
    if not chosen:
        return tr("You will be asked when your turn comes.")
    return tr("When your turn comes: {move}.", move=MOVES[chosen].label)


async def rebuy(room: Room, user: User) -> str:
    table = await room.table_of(user)
    await table.rebuy()
    return tr("You have {amount} again.", amount=show_money(table.state.rules.starting_funds))


async def leave(room: Room, user: User) -> str:
    table = await room.table_of(user)
    bet, in_play = at_stake(table.state, table.seat) if table.seat else 0, table.state.phase == "playing"
    await table.leave()
    room.held_bets.withdraw(room.member(user.id), table.state.round)
    returned = tr("Your {amount} bet is returned.", amount=show_money(bet))
    stake = tr("Your hand stands as it is, and is settled as usual.") if in_play else returned
    return sentences(tr("You leave the table."), bet and stake, tr("Your funds wait for you here."))


async def stop(room: Room, user: User) -> str:
    """Leave and, unless others in the chat play on, send it nothing more."""
    left, others = "", False
    with ignoring("not_allowed"):
        if room.binding.table:
            seated = set(room.binding.seated_users((await room.table()).state).values())
            left, others = await leave(room, user) if user.id in seated else "", bool(seated - {user.id})
    if others:
        return left or tr("Others in this chat are still playing.")
    room.binding.active_at = 0
    await room.fall_silent()
    return sentences(left, tr("I will send nothing more here until you send /play."))


async def reshuffle(room: Room, user: User) -> str:
    table = await room.table_of(user)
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
    if data.word == "ahead":
        return await open_plans(room, user, round)
    if data.word in PLANS:
        if data.number is None or room.extras.planning.get(room.services.player(user.id)) != round:
            raise Refusal("stale_turn", lazy_tr("To decide ahead, press {button} first.", button=AHEAD))
        return await plan(room, user, PLANS[data.word], round)
    if data.word in ("spots", "side") and data.amount is not None:
        return await (betting.choose_spots if data.word == "spots" else betting.step_side)(room, user, data.amount)
    if data.word not in ("newgame", "bet"):
        raise Refusal("bad_request", OUTDATED)

    state, member = table.state, room.binding.members.get(user.id)
    # The watcher may be a moment behind a bet that this user has just made.
    if member and member.round == round and (await room.table_of(user)).state.round >= round:
        raise Refusal("stale_turn", lazy_tr("Round {round} has already been dealt.", round=round))
    # Someone who missed a deal still means to play, and so does an onlooker whose message lags behind the table.
    missed = shown or (round == state.round and state.phase == "playing")
    if round != state.round + 1 and not (missed and (not member or member.round < round)):
        room.refresh()
        raise Refusal("stale_turn", OUTDATED)
    return await betting.new_game(room, user, data.amount)
