"""Rankings, and a `standings` reply as two of them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ..game.people import seat_name
from ..game.state import State
from ..text import lazy_tr, show_percent, tr, trn
from ..wire.replies import Standings, StandingsRow
from ..wire.scenes import Place

PROFIT = lazy_tr("Profit is all that a player has won at this table. Rebuys are left out.")


class Board(NamedTuple):
    """`note` stands under the places, or in their stead."""

    title: str
    places: tuple[Place, ...]
    note: str = ""


def share_won(won: int, hands: int) -> str:
    return show_percent(won / (hands or 1))


def placed(rows: Iterable[Place]) -> tuple[Place, ...]:
    """Best first. Equal profits share a place."""
    first: dict[int, int] = {}
    best_first = sorted(rows, key=lambda row: -row.net)
    return tuple(replace(row, place=first.setdefault(row.net, place)) for place, row in enumerate(best_first, 1))


def boards_of(standings: Standings) -> tuple[Board, ...]:
    """Tonight and all time, or just one board while they are the same."""
    rows, unlisted = standings.rows, standings.players - len(standings.rows)

    def place(row: StandingsRow, net: int, hands: int, won: int) -> Place:
        return Place(row.player, row.label, net, row.funds, hands, share_won(won, hands), gone=not row.seated)

    tonight = placed(place(row, row.tonight, row.hands_tonight, row.won_tonight) for row in rows if row.hands_tonight)
    ever = placed(place(row, row.profit, row.hands, row.won) for row in rows)
    note = "" if rows else tr("No hand has been played yet.")
    if unlisted > 0:
        note = trn("And {count} more.", "And {count} more.", unlisted)
    if all(row.hands == row.hands_tonight for row in rows):
        return (Board(tr("Standings"), ever, note),)
    none_yet = "" if tonight else tr("No hand has been settled yet.")
    return Board(tr("Tonight"), tonight, none_yet), Board(tr("All time"), ever, note)


def seated_board(state: State) -> Board:
    """As much as the state alone can tell."""
    rows = (Place(seat.player, seat_name(state, seat.seat), seat.profit, seat.funds, 0, "") for seat in state.seats)
    return Board(tr("Standings"), placed(rows))


def standings_lines(standings: Standings) -> Iterator[str]:
    for board in boards_of(standings):
        yield tr("{title}:", title=board.title)
        yield from (f"  {line}" for line in (*board.places, board.note) if line)
