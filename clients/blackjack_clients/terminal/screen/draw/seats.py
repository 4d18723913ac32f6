"""One seat on the felt: its hands, what they come to, and who sits there."""

from collections.abc import Iterator

from textual.strip import Strip

from blackjack_protocol import State
from blackjack_protocol.cards import total
from blackjack_protocol.money import show_money
from blackjack_protocol.moves import may_rebuy
from blackjack_protocol.state import Seat
from blackjack_protocol.wording import seat_name, show_total

from . import palette
from .cards import SIZES, chips, fans, place
from .rows import Rows, beside, blank, centred, clipped, fitting, joined, line, padded, spread, stable_width, width_of


def name_of(state: State, seat: int) -> str:
    return stable_width(seat_name(state, seat))


def draw_seat(state: State, seat: Seat, size: int, width: int) -> Rows:
    """Someone else's seat: three rows taller than its cards."""
    rows = [*_hands(state, seat, size, width - 1), _plate(state, seat, width - 1), _purse(state, seat, width - 1)]
    return centred(rows, width)


def draw_own_seat(state: State, seat: Seat, size: int, width: int) -> Rows:
    """The viewer's seat: two rows taller than its cards."""
    plate = _plate(state, seat, width // 2, own=True)
    purse = _purse(state, seat, width - plate.cell_length - 2)
    return centred([*_hands(state, seat, size, width - 2), line(plate, "  ", purse)], width)


def list_seat(state: State, seat: Seat, width: int, *, own: bool) -> Rows:
    """A seat as a line for each hand, where there is no room to draw it."""
    names, purses = min(width // 4, 14), 14 if width >= 46 else 7
    left = line(
        padded(_plate(state, seat, names, own=own), names), " ", padded(_purse(state, seat, purses), purses), " "
    )
    rows = [_hand_line(state, seat, index, width - left.cell_length) for index in range(len(seat.hands))]
    rows = rows or [line((_doing(state, seat), palette.SOFT))]
    first = line(left.apply_style(palette.GOLD) if own else left, rows[0])
    return [first, *(line(" " * left.cell_length, row) for row in rows[1:])]


def _hands(state: State, seat: Seat, size: int, width: int) -> Rows:
    """The cards above their captions, always in the same number of rows."""
    height = SIZES[size][1] + 1
    if not seat.hands:
        return [*place(size), clipped(line((_doing(state, seat), palette.SOFT)), width)]
    for picture in _arrangements(state, seat, size, width):
        if len(picture) <= height and width_of(picture) <= width:
            return blank(height - len(picture)) + picture
    totals = (_caption(state, seat, index, 3) for index in range(len(seat.hands)))
    return [*blank(height - 1), clipped(joined(totals), width)]


def _arrangements(state: State, seat: Seat, largest: int, width: int) -> Iterator[Rows]:
    count = len(seat.hands)
    for size in range(largest, -1, -1):
        gap = 4 if size > 2 else 1 if size else 2
        share = (width - gap * (count - 1)) // count
        for hands in zip(*(fans(hand.cards, size) for hand in seat.hands), strict=True):
            columns = [[*cards, _caption(state, seat, index, share)] for index, cards in enumerate(hands)]
            yield beside([centred(column, width_of(column)) for column in columns], gap)
    yield [_hand_line(state, seat, index, width) for index in range(count)]


def _hand_line(state: State, seat: Seat, index: int, width: int) -> Strip:
    cards = chips(seat.hands[index].cards)
    caption = _caption(state, seat, index, max(width - cards.cell_length - 1, 3))
    room = min(max(width - caption.cell_length - 1, 0), cards.cell_length)
    return spread(clipped(cards, room), line(" ", caption), room + 1 + caption.cell_length)


def _caption(state: State, seat: Seat, index: int, width: int) -> Strip:
    hand, turn = seat.hands[index], state.turn
    points = str(total(hand.cards))
    words = {
        "natural": ["Blackjack", "BJ"],
        "surrendered": ["surrendered", "gave up", points],
        "bust": [f"{points} bust", points],
        "doubled": [f"{show_total(hand.cards)} doubled", f"{points} x2", points],
    }.get(hand.status, [show_total(hand.cards), show_total(hand.cards).replace("soft ", "s")])
    if turn and (turn.seat, turn.hand) == (seat.seat, index):
        return fitting(width, *(line((form.format(word), palette.LIT)) for word in words for form in (" ▲ {} ", "▲{}")))
    style = {"natural": palette.GOLD, "bust": palette.LOST}.get(hand.status, palette.BOLD)
    wordings = [line((word, style)) for word in words]
    if state.phase == "betting" and state.settled:
        for result in state.settled.hands:
            if (result.seat, result.hand) == (seat.seat, index):
                net = (show_money(result.net, signed=True) if result.net else "push", palette.of_net(result.net))
                wordings = [*(line(wording, " ", net) for wording in wordings), line(net), wordings[-1]]
    elif len(seat.hands) > 1:
        wordings.insert(0, line(wordings[0], (f" · {show_money(hand.bet)}", palette.SOFT)))
    return fitting(width, *wordings)


def _doing(state: State, seat: Seat) -> str:
    if seat.sitting_out:
        return "sitting out"
    if may_rebuy(state, seat):
        return "broke"
    return "next round" if state.phase == "playing" else "ready" if seat.bet else "to bet"


def _plate(state: State, seat: Seat, width: int, *, own: bool = False) -> Strip:
    name = name_of(state, seat.seat)
    suffix = " (you)" * own
    suffix += " (leaving)" if seat.leaving else " (out)" if seat.sitting_out and seat.hands else ""
    if state.turn and state.turn.seat == seat.seat:
        lit = palette.GOLD if own else palette.LIT
        return fitting(width, line((f" ▶ {name}{suffix} ", lit)), line((f"▶{name}", lit)))
    style = palette.SOFT if seat.sitting_out else palette.BOLD
    return fitting(width, line((name, style), (suffix, palette.SOFT)), line((name, style)))


def _purse(state: State, seat: Seat, width: int) -> Strip:
    funds = line(show_money(seat.funds))
    if not seat.bet:
        return fitting(width, funds, line(show_money(seat.funds // 100 * 100)))
    playing = state.phase == "playing"
    stake = show_money(sum(hand.bet for hand in seat.hands) if playing else seat.bet)
    bet = line((" bet ", palette.SOFT), (stake, palette.GOLD))
    wordings = [
        line(funds, bet),
        line(funds, (f" ●{stake}", palette.GOLD)),
        line(funds, (f"●{stake[1:]}", palette.GOLD)),
    ]
    if playing and seat.insurance:
        cover = line((" insured ", palette.SOFT), (show_money(seat.insurance), palette.GOLD))
        wordings[:0] = [line(funds, bet, cover), line(wordings[1], (" ins", palette.SOFT))]
    return fitting(width, *wordings, line((f"●{stake}", palette.GOLD)))
