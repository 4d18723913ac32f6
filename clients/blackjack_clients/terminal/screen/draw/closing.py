"""The closing screen: the winner, the chart beside the ranking, and the best and the worst hand."""

from collections.abc import Iterator, Sequence

from rich.style import Style
from textual.strip import Strip

from blackjack_protocol.text import show_money, tr, trc
from blackjack_protocol.wire.scenes import Closing, Highlight, Place

from . import palette
from .boards import draw_places
from .cards import chips, fans
from .rows import Rows, beside, blank, centred, clipped, fitting, line, padded, spread, stable_width, width_of

_WIDEST = 124
_TALLEST_CHART = 18
Cell = tuple[str, Style]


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
        return draw_places(tr("Tonight"), places, me, min(width, 52))
    chart = _chart(closing, list(zip(places, palette.INKS, strict=False)), width - wide - 1, height)
    return beside([chart, draw_places(tr("Tonight"), places, me, wide, palette.INKS)], gap=1)


def _highlights(hands: tuple[Highlight, ...], width: int, *, drawn: bool) -> Rows:
    if not hands:
        return []
    share = width // len(hands)
    return beside([centred(_highlight(hand, share - 1, drawn=drawn), share) for hand in hands])


def _highlight(hand: Highlight, width: int, *, drawn: bool) -> Rows:
    against = line(" ", (trc("between a hand and the dealer's", "against"), palette.SOFT), " ")
    cards = [fitting(width, line(chips(hand.cards), against, chips(hand.dealer)), chips(hand.cards))]
    if drawn:
        for ours, dealers in zip(fans(hand.cards, 2), fans(hand.dealer, 2), strict=True):
            if width_of(picture := beside([ours, [line(), against], dealers])) <= width:
                cards = picture
                break
    return [line((hand.title, palette.GOLD)), line(stable_width(hand.words)), *cards]


def _chart(closing: Closing, lines: Sequence[tuple[Place, Style]], width: int, height: int) -> Rows:
    """The first line lies on top. Each ends in its player's name, which tells them apart without colour too."""
    amounts = [funds for place, _ in lines for funds in place.trend if funds is not None]
    low, high, rows = min(amounts), max(amounts), height - 1
    low, high = (low, high) if high > low else (max(low - 100, 0), high + 100)
    marks = {0: show_money(high), rows - 1: show_money(low)}
    if rows >= 5:
        marks[rows // 2] = show_money(round((high - (high - low) * (rows // 2) / (rows - 1)) / 100) * 100)
    margin = width_of(map(line, marks.values()))
    label = 10 if width >= 60 else 3
    columns = width - margin - label - 4
    grid: list[list[Cell]] = [[(" ", palette.PLAIN)] * columns for _ in range(rows)]
    ends: list[tuple[int, Strip]] = []
    for place, ink in reversed(lines):
        last = None
        for x, funds in _across(place.trend, columns):
            y = round((high - funds) * (rows - 1) / (high - low))
            for row, stroke in _strokes(y if last is None else last, y):
                grid[row][x] = (stroke, ink)
            last = y
        ends.insert(0, (last or 0, clipped(line((f" {stable_width(place.name)}", ink)), 1 + label)))
    names: dict[int, Strip] = {}
    for end, name in ends[:rows]:
        names[min((abs(row - end), row) for row in range(rows) if row not in names)[1]] = name
    first, final = tr("round {round}", round=closing.rounds[0] + 1), str(closing.rounds[-1])
    picture = [
        line(
            spread(line(), line((marks.get(y, ""), palette.SOFT)), margin),
            ("┤" if y in marks else "│", palette.PRINT),
            *grid[y],
            padded(names.get(y, line()), label + 3),
        )
        for y in range(rows)
    ]
    return [*picture, line(" " * (margin + 1), spread(line(first), line(final), columns).apply_style(palette.SOFT))]


def _across(trend: Sequence[int | None], columns: int) -> Iterator[tuple[int, float]]:
    """The funds at each column, on straight lines between the points."""
    for x in range(columns):
        step, part = divmod(x * (len(trend) - 1), columns - 1)
        before, after = trend[step], trend[min(step + 1, len(trend) - 1)]
        if before is not None and after is not None:
            yield x, before + (after - before) * part / (columns - 1)


def _strokes(start: int, end: int) -> Iterator[tuple[int, str]]:
    if start == end:
        yield end, "─"
        return
    yield from ((start, "╮"), (end, "╰")) if end > start else ((start, "╯"), (end, "╭"))
    yield from ((row, "│") for row in range(min(start, end) + 1, max(start, end)))
