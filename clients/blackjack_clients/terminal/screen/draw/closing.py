"""The closing screen: the winner, the chart beside the ranking, and the best and the worst hand."""

from blackjack_protocol.wire.scenes import Closing, Highlight

from . import palette
from .boards import draw_places
from .cards import chips, fans
from .chart import draw_chart
from .rows import Rows, beside, blank, centred, fitting, line, stable_width, width_of

_WIDEST = 124
_TALLEST_CHART = 18


def draw_closing(closing: Closing, me: str | None, width: int, height: int, foot: str = "") -> Rows:
    """Exactly `width` by `height` cells. `foot` is a last line, where there is room."""
    inside, title, gap = min(width - 4, _WIDEST), stable_width(closing.title), blank(height >= 18)
    top = [
        *blank(height >= 26),
        fitting(width, line((f"  ♠ ♥  {title}  ♦ ♣  ", palette.LIT)), line((title, palette.LIT))),
        line((closing.subtitle, palette.SOFT)),
        *gap,
    ]
    bottom = [*gap, *_highlights(closing.highlights, inside, drawn=height >= 28)] if height >= 12 else []
    if foot and height >= 18:
        bottom += [*blank(height >= 26), line((stable_width(foot), palette.SOFT))]
    middle = _middle(closing, me, inside, max(min(height - len(top) - len(bottom), _TALLEST_CHART), 2))
    rows = [*top, *middle, *bottom]
    rows = (blank((height - len(rows)) // 2) + rows + blank(height))[:height]
    return [row.apply_style(palette.FELT) for row in centred(rows, width)]


def _middle(closing: Closing, me: str | None, width: int, height: int) -> Rows:
    """The best who fit, always with the viewer."""
    if not closing.places:
        return []
    winner = closing.places[0]
    kept = sorted(closing.places, key=lambda place: place is not winner and place.player != me)[: height - 1]
    places = [place for place in closing.places if place in kept]
    wide = min(max(width * 2 // 5, 34), width)
    if width - wide < 28 or height < 5:
        return draw_places("Tonight", places, me, min(width, 52))
    chart = draw_chart(closing, list(zip(places, palette.INKS, strict=False)), width - wide - 1, height)
    return beside([chart, draw_places("Tonight", places, me, wide, palette.INKS)], gap=1)


def _highlights(hands: tuple[Highlight, ...], width: int, *, drawn: bool) -> Rows:
    if not hands:
        return []
    share = width // len(hands)
    return beside([centred(_highlight(hand, share - 1, drawn=drawn), share) for hand in hands])


def _highlight(hand: Highlight, width: int, *, drawn: bool) -> Rows:
    against = line((" against ", palette.SOFT))
    cards = [fitting(width, line(chips(hand.cards), against, chips(hand.dealer)), chips(hand.cards))]
    if drawn:
        for ours, dealers in zip(fans(hand.cards, 2), fans(hand.dealer, 2), strict=True):
            if width_of(picture := beside([ours, [line(), against], dealers])) <= width:
                cards = picture
                break
    return [line((hand.title, palette.GOLD)), line(stable_width(hand.words)), *cards]
