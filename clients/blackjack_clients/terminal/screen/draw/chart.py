"""Everyone's funds through a night, as lines on a grid of cells."""

from collections.abc import Iterator, Sequence

from rich.style import Style
from textual.strip import Strip

from blackjack_protocol.text import show_money
from blackjack_protocol.wire.scenes import Closing, Place

from . import palette
from .rows import Rows, clipped, line, padded, spread, stable_width

Cell = tuple[str, Style]


def draw_chart(closing: Closing, lines: Sequence[tuple[Place, Style]], width: int, height: int) -> Rows:
    """The first line lies on top. Each ends in its player's name, which tells them apart without colour too."""
    amounts = [funds for place, _ in lines for funds in place.trend if funds is not None]
    low, high, rows = min(amounts), max(amounts), height - 1
    low, high = (low, high) if high > low else (max(low - 100, 0), high + 100)
    marks = {0: show_money(high), rows - 1: show_money(low)}
    if rows >= 5:
        marks[rows // 2] = show_money(round((high - (high - low) * (rows // 2) / (rows - 1)) / 100) * 100)
    margin = max(map(len, marks.values()))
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
    first, final = f"round {closing.rounds[0] + 1}", str(closing.rounds[-1])
    picture = [
        line(
            (marks.get(y, "").rjust(margin), palette.SOFT),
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
