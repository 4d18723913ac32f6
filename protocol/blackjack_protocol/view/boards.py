"""A `standings` reply as two rankings."""

from collections.abc import Iterator
from typing import NamedTuple

from ..game.people import seat_name
from ..game.state import State
from ..wire.replies import Standings, StandingsRow
from ..wire.scenes import Place
from .ranking import labels, placed, share_won

PROFIT = "Profit is all that a player has won at this table. Rebuys are left out."


class Board(NamedTuple):
    """`note` stands under the places, or in their stead."""

    title: str
    places: tuple[Place, ...]
    note: str = ""


def boards_of(standings: Standings) -> tuple[Board, ...]:
    """Tonight and all time, or just one board while they are the same."""
    rows, unlisted = standings.rows, standings.players - len(standings.rows)
    names = labels({row.player: row.name for row in rows})

    def place(row: StandingsRow, net: int, hands: int, won: int) -> Place:
        return Place(row.player, names[row.player], net, row.funds, hands, share_won(won, hands), gone=not row.seated)

    tonight = placed(place(row, row.tonight, row.hands_tonight, row.won_tonight) for row in rows if row.hands_tonight)
    ever = placed(place(row, row.profit, row.hands, row.won) for row in rows)
    note = f"And {unlisted:,} more." if unlisted > 0 else "" if rows else "No hand has been played yet."
    if all(row.hands == row.hands_tonight for row in rows):
        return (Board("Standings", ever, note),)
    return Board("Tonight", tonight, "" if tonight else "No hand has been settled yet."), Board("All time", ever, note)


def seated_board(state: State) -> Board:
    """As much as the state alone can tell."""
    rows = (Place(seat.player, seat_name(state, seat.seat), seat.profit, seat.funds, 0, "") for seat in state.seats)
    return Board("Standings", placed(rows))


def standings_lines(standings: Standings) -> Iterator[str]:
    for board in boards_of(standings):
        yield f"{board.title}:"
        yield from (f"  {line}" for line in (*board.places, board.note) if line)
