"""A review as lines of text, with its plot: what was won, against what the moves played were worth."""

from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from blackjack_protocol.text import all_of, listed, sentences, show_money, show_number, tr, trn
from blackjack_protocol.view.counts import show_decimal
from blackjack_protocol.wire.lessons import Point, Report

from ...machine.text import columns

_HEIGHT = 12
_ASCII = str.maketrans("╭╮╰╯│─┤└·×", "++++|-|+.x")


def review_lines(report: Report, top: int, width: int, *, unicode: bool = True) -> Iterator[str]:
    console = Console()

    def wrapped(text: str, indent: str = "") -> list[str]:
        return [indent + row.plain.rstrip() for row in Text(text).wrap(console, width - len(indent))]

    yield tr("{name}: accuracy {score} out of 100.", name=report.name, score=show_decimal(report.accuracy))
    yield from wrapped(report.verdict)
    yield from ("", *plot_rows(report.plot, width, unicode=unicode), "")
    parts = [(part.label, show_money(part.cents, signed=True), part.words) for part in report.parts]
    parts.append((tr("Result"), show_money(report.net, signed=True), ""))
    yield from columns(parts[0], parts[1:], "<><")
    if report.habits:
        yield from ("", tr("Mistakes, the costliest first"))
    for habit in report.habits[:top]:
        rounds = [str(number) for number in dict.fromkeys(instance.round for instance in habit.instances)]
        numbers = listed(rounds) if habit.times == len(habit.instances) else all_of([*rounds, tr("others")])
        yield from (
            "",
            *wrapped(sentences(tr("{headline}.", headline=habit.situation), habit.words)),
            *wrapped(habit.reason, "  "),
        )
        yield from wrapped(trn("Round {numbers}.", "Rounds {numbers}.", len(rounds), numbers=numbers), "  ")
    if rest := report.habits[top:]:
        cost = show_money(sum(habit.cents for habit in rest))
        more = trn(
            "And {count} more situation, for {cost}.", "And {count} more situations, for {cost}.", len(rest), cost=cost
        )
        yield from ("", sentences(more, tr("--top {number} lists all.", number=len(report.habits))))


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
    first, last = tr("round {number}", number=show_number(points[0].round)), f" {show_number(points[-1].round)}"
    indent = " " * (margin + 1)
    rows += [
        f"{indent}└{axis}",
        f"{indent} {first}{last.rjust(columns - len(first)) if len(points) > 1 else ''}",
        f"{indent} " + tr("── actual   ·· expected from the moves played   × a mistake"),
    ]
    return [(row if unicode else row.translate(_ASCII)).rstrip() for row in rows]
