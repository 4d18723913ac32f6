"""/funds, /stats and /top."""

from blackjack_protocol.game.payouts import at_stake
from blackjack_protocol.text import show_money
from blackjack_protocol.view.boards import boards_of
from blackjack_protocol.view.phrases import NEW_GAME

from ..botapi.updates import User
from ..render.caption import name_html
from .room import Room

_TOP = 10


async def funds(room: Room, user: User) -> str:
    table, player = await room.table(), room.services.player(user.id)
    if seat := table.state.seat_of(player):
        stake = f", and {show_money(at_stake(table.state, seat))} at stake" if seat.bet else ""
        return f"You have {show_money(seat.funds)}{stake}. Your profit here is {show_money(seat.profit, signed=True)}."
    for row in (await (await room.table_of(user.id, user.name)).standings()).rows:
        if row.player == player:
            return f"You have {show_money(row.funds)} waiting at this table."
    return f"You start with {show_money(table.state.rules.starting_funds)} when you press {NEW_GAME}."


async def stats(room: Room, user: User) -> str:
    table = await room.table_of(user.id, user.name)
    lines = [
        f"{board.title}: place {place.place} of {len(board.places)}, {place.record}."
        for board in boards_of(await table.standings())
        for place in board.places
        if place.player == table.client.player
    ]
    return "\n".join(lines) or f"You have played no hand at this table. Press {NEW_GAME}."


async def top(room: Room) -> str:
    """As Telegram HTML."""
    boards = boards_of(await (await room.table()).standings())
    return "\n\n".join(
        "\n".join(
            [f"<b>{board.title}</b>", *(name_html(str(line)) for line in (*board.places[:_TOP], board.note) if line)]
        )
        for board in boards
    )
