"""One seat on the felt: its hands, what they come to, and who sits there."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace
from textual.strip import Strip

from blackjack_protocol.text import lazy_tr, show_money, tr, trc
from blackjack_protocol.view.side_bets import SIDE_BETS
from blackjack_protocol.wire.scenes import ShownHand, ShownSeat

from . import palette
from .cards import SIZES, chips, fans, place, tightest_fan
from .rows import Rows, beside, blank, centred, clipped, filled, fitting, joined, line, padded, stable_width, width_of

_NARROWEST_LINE = 11
_MOST_IN_ONE_ROW = 4
"""More hands than this, in the smallest cards, are easier to read in columns."""


def draw_seat(seat: ShownSeat, size: int, width: int) -> Rows:
    """Someone else's seat: three rows taller than its cards."""
    rows = [*_hands(seat, size, width - 1), _plate(seat, width - 1), _purse(seat, width - 1)]
    return centred(rows, width)


def least_width(seat: ShownSeat, size: int) -> int:
    """What `draw_seat` needs to keep to that size."""
    tightest = [max(tightest_fan(hand.cards, size), 3) for hand in seat.hands]
    return sum(tightest) + _gap(size) * (len(tightest) - 1) + 1


def _gap(size: int) -> int:
    return 4 if size > 2 else 1 if size else 2


def draw_own_seat(seat: ShownSeat, size: int, width: int) -> Rows:
    """The viewer's seat: two rows taller than its cards."""
    plate = _plate(seat, width // 2, own=True)
    room = width - plate.cell_length - 2
    purse = _purse(seat, room)
    if seat.side and seat.stake:
        main = _purse(replace(seat, stake=seat.stake - sum(side.stake for side in seat.side)), room)
        purse = fitting(room, *(joined([main, *_side_bets(seat, made=made)], "  ") for made in (True, False)), purse)
    return centred([*_hands(seat, size, width - 2), line(plate, "  ", purse)], width)


def _side_bets(seat: ShownSeat, *, made: bool) -> Iterator[Strip]:
    """Each with its stake and, if it wins, with what it `made`."""
    for side in seat.side:
        name, winner = f"{SIDE_BETS[side.name].short} ", f" {side.line}" if side.line and made else ""
        yield line((name, palette.SOFT), (show_money(side.stake), palette.GOLD), (winner, palette.of_net(1)))


def list_seat(seat: ShownSeat, width: int, *, own: bool) -> Rows:
    """A seat as a line for each hand, where there is no room to draw it."""
    names, purses = min(width // 4, 14), 14 if width >= 46 else 7
    left = line(padded(_plate(seat, names, own=own), names), " ", padded(_purse(seat, purses), purses), " ")
    rows = [_hand_line(seat, hand, width - left.cell_length) for hand in seat.hands]
    rows = rows or [line((seat.status, palette.SOFT))]
    first = line(left.apply_style(palette.GOLD) if own else left, rows[0])
    return [first, *(line(" " * left.cell_length, row) for row in rows[1:])]


def _hands(seat: ShownSeat, size: int, width: int) -> Rows:
    """The cards above their captions, always in the same number of rows."""
    height = SIZES[size][1] + 1
    if not seat.hands:
        return [*place(size), clipped(line((seat.status, palette.SOFT)), width)]
    for picture in _arrangements(seat, size, width):
        if len(picture) <= height and width_of(picture) <= width:
            return blank(height - len(picture)) + picture
    grid = _in_columns(seat, width, height)
    return blank(height - len(grid)) + grid


def _in_columns(seat: ShownSeat, width: int, height: int) -> Rows:
    """A line for each hand, down one column and then the next. Where no cards fit, only the totals."""
    hands, count = seat.hands, ceil(len(seat.hands) / height)
    share, rows = (width - 2 * (count - 1)) // count, ceil(len(hands) / count)
    if share >= _NARROWEST_LINE or count == 1:
        cells, gap = [_hand_line(seat, hand, share) for hand in hands], 2
    else:
        cells, gap = [_caption(seat, hand, max(share, 3)) for hand in hands], 1
    columns = [cells[start : start + rows] for start in range(0, len(cells), rows)]
    return [clipped(row, width) for row in beside(columns, gap)]


def _arrangements(seat: ShownSeat, largest: int, width: int) -> Iterator[Rows]:
    count = len(seat.hands)
    for size in range(largest, 0 if count > _MOST_IN_ONE_ROW else -1, -1):
        gap = _gap(size)
        share = (width - gap * (count - 1)) // count
        for drawn in zip(*(fans(hand.cards, size) for hand in seat.hands), strict=True):
            # A long hand beside a short one leaves less than a share for the short one's caption.
            for rooms in ([share] * count, [max(width_of(cards), 3) for cards in drawn]):
                parts = zip(seat.hands, drawn, rooms, strict=True)
                columns = [[*cards, _caption(seat, hand, room)] for hand, cards, room in parts]
                yield beside([centred(column, width_of(column)) for column in columns], gap)


def _hand_line(seat: ShownSeat, hand: ShownHand, width: int) -> Strip:
    cards = chips(hand.cards)
    caption = _caption(seat, hand, max(width - cards.cell_length - 1, 3))
    room = min(max(width - caption.cell_length - 1, 0), cards.cell_length)
    return line(padded(cards, room), " ", caption)


def _caption(seat: ShownSeat, hand: ShownHand, width: int) -> Strip:
    points = str(hand.points)
    match hand.status:
        case "natural":
            words = [tr("Blackjack"), trc("short for blackjack", "BJ")]
        case "surrendered":
            words = [hand.total, trc("short for surrendered", "gave up"), points]
        case "bust":
            words = [tr("{points} bust", points=points), points]
        case "doubled":
            words = [tr("{total} doubled", total=hand.total), f"{points} x2", points]
        case _:
            soft = hand.soft and hand.points < 21
            words = [hand.total, trc("short for a soft total", "s{points}", points=points) if soft else points]
    if hand.to_play:
        return fitting(width, *(line((form.format(word), palette.LIT)) for word in words for form in (" ▲ {} ", "▲{}")))
    style = palette.of_status(hand.status)
    wordings = [line((word, style)) for word in words]
    if hand.outcome:
        net = (show_money(hand.net, signed=True) if hand.net else hand.verdict, palette.of_net(hand.net))
        wordings = [*(line(wording, " ", net) for wording in wordings), line(net), wordings[-1]]
    elif len(seat.hands) > 1:
        wordings.insert(0, line(wordings[0], (f" · {show_money(hand.bet)}", palette.SOFT)))
    return fitting(width, *wordings)


def _plate(seat: ShownSeat, width: int, *, own: bool = False) -> Strip:
    name = stable_width(seat.name)
    role = tr("(you)") if own else tr("(host)") if seat.host else ""
    away = tr("(leaving)") if seat.leaving else trc("sitting out", "(out)") if seat.sitting_out and seat.hands else ""
    suffix = "".join(f" {mark}" for mark in (role, away) if mark)
    if seat.to_play:
        lit = palette.GOLD if own else palette.LIT
        return fitting(width, line((f" ▶ {name}{suffix} ", lit)), line((f"▶{name}", lit)))
    style = palette.SOFT if seat.sitting_out else palette.BOLD
    return fitting(width, line((name, style), (suffix, palette.SOFT)), line((name, style)))


def _purse(seat: ShownSeat, width: int) -> Strip:
    funds = line(show_money(seat.funds))
    if not seat.stake and seat.net != sum(hand.net for hand in seat.hands):
        # Insurance or a side bet was settled too, so the hands alone do not add up to the result.
        net = line((show_money(seat.net, signed=True), palette.of_net(seat.net)))
        return fitting(width, line(funds, (f"  {seat.note}", palette.SOFT)), line(funds, " ", net), net)
    if not seat.stake:
        return fitting(width, funds, line(show_money(seat.funds // 100 * 100)))
    stake = show_money(seat.stake - seat.insurance)
    bet = line(" ", filled(lazy_tr("bet {amount}"), palette.SOFT, amount=(stake, palette.GOLD)))
    wordings = [
        line(funds, bet),
        line(funds, (f" ●{stake}", palette.GOLD)),
        line(funds, (f"●{stake.removeprefix('$')}", palette.GOLD)),
    ]
    if seat.insurance:
        cover = filled(lazy_tr("insured {amount}"), palette.SOFT, amount=(show_money(seat.insurance), palette.GOLD))
        short = (trc("short for insured", "ins"), palette.SOFT)
        wordings[:0] = [line(funds, bet, " ", cover), line(wordings[1], " ", short)]
    return fitting(width, *wordings, line((f"●{stake}", palette.GOLD)))
