"""A review's plot in characters: what was won, against what the moves played were worth."""

from collections.abc import Sequence

from blackjack_protocol.text import show_money
from blackjack_protocol.wire.review import Point

_HEIGHT = 12
_ASCII = str.maketrans("╭╮╰╯│─┤└·×", "++++|-|+.x")


def plot_rows(points: Sequence[Point], width: int, *, unicode: bool = True) -> list[str]:
    amounts = [0, *(point.net for point in points), *(point.worth for point in points)]
    low, high = min(amounts), max(amounts)

    def row_of(cents: float) -> int:
        return round((high - cents) / (high - low or 1) * (_HEIGHT - 1))

    labels = {row_of(cents): show_money(cents, signed=True) for cents in (high, low, 0)}
    margin = max(map(len, labels.values()))
    columns = max(min(width - margin - 3, 4 * len(points)), 4)
    starts = [column * len(points) // columns for column in range(columns + 1)]
    grid, axis, before = [[" "] * columns for _ in range(_HEIGHT)], "", row_of(0)
    for column in range(columns):
        run = points[starts[column] : max(starts[column + 1], starts[column] + 1)]
        is_new = not column or starts[column] != starts[column - 1]
        axis += "×" if is_new and any(point.mistake for point in run) else "─"
        grid[row_of(run[-1].worth)][column] = "·"
        now = row_of(run[-1].net)
        for between in range(min(before, now), max(before, now)):
            grid[between][column] = "│"
        grid[before][column], grid[now][column] = "──" if now == before else "╯╭" if now < before else "╮╰"
        before = now
    rows = [f"{labels.get(y, ''):>{margin}} {'┤' if y in labels else '│'}{''.join(row)}" for y, row in enumerate(grid)]
    first, last, indent = f"round {points[0].round:,}", f" {points[-1].round:,}", " " * (margin + 1)
    rows += [
        f"{indent}└{axis}",
        f"{indent} {first}{last.rjust(columns - len(first)) if len(points) > 1 else ''}",
        f"{indent} ── actual   ·· expected from the moves played   × a mistake",
    ]
    return [(row if unicode else row.translate(_ASCII)).rstrip() for row in rows]
