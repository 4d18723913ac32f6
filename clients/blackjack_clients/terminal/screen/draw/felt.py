"""The whole table as a picture: the dealer at the top, the others in a row, and your hand nearest."""

from collections import Counter
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.strip import Strip

from blackjack_protocol.cards import Card
from blackjack_protocol.text import LANGUAGE, Language, lazy_tr, tr
from blackjack_protocol.wire.scenes import Banner, Clock, ShownSeat, Tone, View

from . import palette
from .cards import SIZES, chips, fans, place
from .rows import Rows, beside, blank, centred, clipped, filled, fitting, line, padded, spread, stable_width, width_of
from .seats import draw_own_seat, draw_seat, least_width, list_seat

_NARROWEST_SEAT = 9
_LABEL = 11
_DEALER = lazy_tr("Dealer")
_BAR = 10
_HURRY_SECONDS = 5
_TONES: dict[Tone, Style] = {
    "dealing": palette.SOFT,
    "waiting": palette.GOLD,
    "your_turn": palette.LIT,
    "result": palette.BOLD,
    "won": palette.LIT_WON,
    "lost": palette.LIT_LOST,
    "even": palette.LIT_EVEN,
}


class _Sizes(NamedTuple):
    dealer: int
    others: int
    own: int


# From the largest to the smallest, as indexes of `SIZES`.
_SEATED = [
    _Sizes(dealer=4, others=3, own=5),
    _Sizes(dealer=3, others=3, own=5),
    _Sizes(dealer=3, others=3, own=4),
    _Sizes(dealer=3, others=2, own=4),
    _Sizes(dealer=2, others=2, own=4),
    _Sizes(dealer=2, others=2, own=3),
    _Sizes(dealer=2, others=1, own=3),
    _Sizes(dealer=1, others=1, own=3),
    _Sizes(dealer=1, others=1, own=2),
    _Sizes(dealer=0, others=1, own=2),
]
_ALONE = [_Sizes(dealer, 0, own) for dealer, own in ((4, 5), (3, 5), (3, 4), (2, 3), (1, 2), (0, 1))]
_WATCHING = [_Sizes(size, others, 0) for size in (4, 3, 2, 1) for others in range(size, max(size - 2, 0), -1)]


def draw_felt(view: View, me: str | None, left: int | None, width: int, height: int) -> Rows:
    """Exactly `width` by `height` cells. `left` is the seconds on the running clock."""
    above, below = _around_banner(view, me, width, height, LANGUAGE.get())
    banner = centred([_banner(view.banner_for(me), view.clock, left, width)], width)[0].apply_style(palette.FELT)
    return [*above, banner, *below][-height:]


@lru_cache(1)  # A running clock redraws only the banner.
def _around_banner(view: View, me: str | None, width: int, height: int, language: Language) -> tuple[Rows, Rows]:
    above, below = _drawn(view, me, width, height) or _listed(view, me, width, height)
    below += blank(height - len(above) - 1 - len(below))
    above, below = ([padded(row, width).apply_style(palette.FELT) for row in rows] for rows in (above, below))
    return above, below


def _drawn(view: View, me: str | None, width: int, height: int) -> tuple[Rows, Rows] | None:
    """The largest cards that fit. Sizes depend on who is seated, never on the cards, so nothing jumps in play."""
    own = view.scene.seat_of(me)
    others = [seat for seat in view.scene.seats if seat is not own]
    share = width // max(len(others), 1)
    for sizes in _WATCHING if not own else _SEATED if others else _ALONE:
        needed = SIZES[sizes.dealer][1] + 1
        needed += SIZES[sizes.others][1] + 3 if others else 0
        needed += SIZES[sizes.own][1] + 2 if own else 0
        roomy = share >= max(2 * SIZES[sizes.others][0] + 4 * (sizes.others > 1), _NARROWEST_SEAT)
        if (
            needed + (sizes.others > 1 or sizes.dealer > 2) <= height
            and roomy
            and width >= 2 * (SIZES[sizes.dealer][0] + _LABEL + 2)
        ):
            break
    else:
        return None
    # Spare rows go, in turn, between the parts that need them most.
    spare = height - needed
    wishes = ["own"] * bool(own and others) + ["top", "under", "banner", "rail", "motto", "motto"]
    wishes += ["top", "own" if own else "banner", "foot", "under"] * spare
    gaps = Counter(wishes[:spare])
    above = [*blank(gaps["top"]), *_dealer(view, sizes.dealer, width), *blank(gaps["banner"])]
    if gaps["motto"]:
        above += [
            *centred([line((view.motto if cell_len(view.motto) <= width else "", palette.PRINT))], width),
            *blank(gaps["motto"] - 1),
        ]
    below = blank(gaps["under"]) + _row_of_seats(others, sizes.others, width)
    if own:
        below += blank(gaps["own"]) + draw_own_seat(own, sizes.own, width)
    return above, below + blank(gaps["foot"]) + [line(("▄" * width, palette.RAIL))] * gaps["rail"]


def _dealer_cards(view: View) -> tuple[Card | None, ...]:
    return view.scene.dealer.cards if view.scene.dealer else ()


def _dealer_caption(view: View) -> Strip:
    dealer = view.scene.dealer
    if dealer is None or len(dealer.cards) < 2 or None in dealer.cards:
        return line((view.dealer_caption, palette.SOFT))
    return line((view.dealer_caption, palette.of_status(dealer.status)))


def _dealer(view: View, size: int, width: int) -> Rows:
    room, height = width - 2 * _LABEL - 4, SIZES[size][1]
    cards = beside([place(size)] * 2, gap=1)
    if held := _dealer_cards(view):
        ways = (fan for smaller in range(size, -1, -1) for fan in fans(held, smaller))
        cards = next((fan for fan in ways if width_of(fan) <= room), [clipped(chips(held), room)])
    middle = blank((height - 1) // 2)
    name = [*middle, spread(line(), clipped(line((str(_DEALER), palette.BOLD)), _LABEL), _LABEL)]
    points = [*middle, padded(_dealer_caption(view), _LABEL)]
    return centred(beside([name, blank(height - len(cards)) + cards, points], gap=2), width)


def _row_of_seats(seats: list[ShownSeat], largest: int, width: int) -> Rows:
    """In playing order, on one baseline and in one size. A split or a long hand takes room from its neighbours."""
    for size in range(largest, 0, -1):
        widths = [max(least_width(seat, size), _NARROWEST_SEAT) for seat in seats]
        if sum(widths) <= width:
            break
    else:
        size, widths = min(largest, 1), [_NARROWEST_SEAT] * len(seats)
    wanted = [(2 * SIZES[largest][0] + 3) * max(len(seat.hands), 2) - 2 * (len(seat.hands) < 2) for seat in seats]
    for _ in range(min(width, sum(map(max, wanted, widths))) - sum(widths)):
        neediest = min(range(len(seats)), key=lambda index: (widths[index] - 4) / max(len(seats[index].hands), 1))
        widths[neediest] += 1
    columns = [draw_seat(seat, size, share) for seat, share in zip(seats, widths, strict=True)]
    return blank((SIZES[largest][1] - SIZES[size][1]) * bool(seats)) + centred(beside(columns), width)


def _listed(view: View, me: str | None, width: int, height: int) -> tuple[Rows, Rows]:
    """A line for each hand. If those do not fit, yours and the one to move come first."""
    dealer = line((f" {_DEALER} ", palette.BOLD), chips(_dealer_cards(view)), " ", _dealer_caption(view))
    to_play = next((index for seat in view.scene.seats for index, hand in enumerate(seat.hands) if hand.to_play), None)
    rows = [
        ((seat.player != me, not seat.to_play, index != to_play), line(" ", row))
        for seat in view.scene.seats
        for index, row in enumerate(list_seat(seat, width - 1, own=seat.player == me))
    ]
    kept = sorted(sorted(range(len(rows)), key=lambda index: rows[index][0])[: max(height - 2, 0)])
    return [dealer], [rows[index][1] for index in kept]


def _banner(banner: Banner, clock: Clock | None, left: int | None, width: int) -> Strip:
    style = _TONES[banner.tone]
    pad = " " if style.reverse else ""
    wordings = [line((pad + stable_width(words) + pad, style)) for words in (banner.words, banner.short) if words]
    if clock is None or left is None:
        return fitting(width, *wordings)
    full = min(ceil(_BAR * left / clock.seconds), _BAR)
    style = palette.LOST if left <= _HURRY_SECONDS else palette.GOLD
    bar = line(("━" * full, style), ("─" * (_BAR - full), palette.PRINT), " ")
    time = line((tr("{seconds} s", seconds=str(left).rjust(2)), style))
    timers = [line(bar, time), time]
    if clock.until == "deal":
        timers = [filled(lazy_tr("deal in {time}"), palette.SOFT, time=timer) for timer in timers]
    timed = [line(words, "  ", timer) for words in wordings for timer in timers]
    return fitting(width, *timed, line(clipped(wordings[-1], width - time.cell_length - 1), " ", time))
