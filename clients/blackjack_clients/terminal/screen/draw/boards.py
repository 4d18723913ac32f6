"""Standings: tonight's and all time's on a page, and tonight's beside the felt."""

from collections.abc import Sequence

from rich.style import Style
from textual.strip import Strip

from blackjack_protocol.text import show_money, show_number, tr, trc
from blackjack_protocol.view.boards import PROFIT, Board, boards_of, seated_board
from blackjack_protocol.wire.scenes import Place

from . import palette
from .rows import Rows, blank, line, spread, stable_width, width_of, wrapped
from .shown import Shown

_MOST_BESIDE = 9


def draw_places(title: str, places: Sequence[Place], me: str | None, width: int, inks: Sequence[Style] = ()) -> Rows:
    """With as many columns as leave room for the names. `inks` are the colours of the first places."""
    columns = {
        trc("column", "profit"): [(show_money(place.net, signed=True), palette.of_net(place.net)) for place in places],
        trc("column", "funds"): [(show_money(place.funds), palette.PLAIN) for place in places],
        trc("column", "won"): [(place.share, palette.PLAIN) for place in places if place.hands],
        trc("column", "hands"): [(show_number(place.hands), palette.GREY) for place in places if place.hands],
    }
    figures = [line()] * (len(places) + 1)
    for head, cells in columns.items():
        column = [line(cell) for cell in [(head, palette.GREY), *cells]]
        wide = 2 + width_of(column)
        if len(cells) < len(places) or (figures[0] and figures[0].cell_length + wide > width - 12):
            break
        figures = [line(row, spread(line(), cell, wide)) for row, cell in zip(figures, column, strict=True)]
    digits = len(str(places[-1].place)) if places else 1
    names = [_name(place, digits, me, inks[index] if index < len(inks) else None) for index, place in enumerate(places)]
    return [spread(name, row, width) for name, row in zip([line((title, palette.GOLD)), *names], figures, strict=True)]


def _name(place: Place, digits: int, me: str | None, ink: Style | None) -> Strip:
    own = place.player == me
    style = ink or (palette.GOLD if own else palette.GREY if place.gone else palette.PLAIN)
    mark = tr("(you)") if own and ink else trc("has left the table", "(left)") if place.gone else ""
    number = (f"{place.place:>{digits}} ", ink or palette.GREY)
    return line(number, (stable_width(place.name), style), (mark and f" {mark}", palette.GREY))


def _boards(shown: Shown) -> tuple[Board, ...]:
    """The seats alone, until the server has answered or a hand has been played."""
    return boards_of(shown.standings) if shown.standings and shown.standings.rows else (seated_board(shown.state),)


def draw_standings(shown: Shown, width: int) -> Rows:
    rows: Rows = []
    for board in _boards(shown):
        rows += draw_places(board.title, board.places, shown.me, min(width, 64))
        rows += wrapped(board.note, palette.GREY, width) + blank(1)
    return rows + wrapped(str(PROFIT), palette.GREY, width)


def draw_brief_standings(shown: Shown, width: int) -> Rows:
    board = next((board for board in _boards(shown) if board.places), seated_board(shown.state))
    places = board.places
    if len(places) > _MOST_BESIDE:
        places = tuple(
            sorted(sorted(places, key=lambda place: place.gone)[:_MOST_BESIDE], key=lambda place: place.place)
        )
    return draw_places(board.title, places, shown.me, width)
