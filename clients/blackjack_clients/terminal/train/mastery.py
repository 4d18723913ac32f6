"""Progress as rows of text: the chart by mastery, and the trend. Each stage has a sign, so colour is never needed."""

from itertools import zip_longest

from rich.text import Text

from blackjack_protocol.text import sentences, show_number, show_percent, tr
from blackjack_protocol.wire.drills import Day, Grid, Mastery, Square, Stage

from ...machine.text import cells, padded

_STYLES: dict[Stage, str] = {
    "new": "#c6c6c6 on #3a3a3a",
    "missed": "#000000 on #f08a80",
    "learning": "#000000 on #f2cf4a",
    "known": "#000000 on #afd7af",
    "mastered": "bold #ffffff on #00875f",
}
_GAP, _BAR = 3, 20


def mastery_rows(mastery: Mastery, width: int, *, unicode: bool = True) -> list[Text]:
    signs = {key.stage: key.sign for key in mastery.legend}
    first, *others = (_grid(grid, signs) for grid in mastery.grids)
    rest = [row for grid in others for row in (Text(), *grid)]
    left = max(map(len, first))
    if rest and left + _GAP + max(map(len, rest)) <= width:
        pairs = zip_longest(first, rest[1:], fillvalue=Text())
        first, rest = [Text.assemble(one, " " * (left + _GAP - len(one)), other) for one, other in pairs], []
    keys = [
        Text.assemble((f" {key.sign or ' '} ", _STYLES[key.stage]), f" {key.label} {key.count}")
        for key in mastery.legend
    ]
    legend = [Text("  ").join(keys)] if sum(key.cell_len + 2 for key in keys) <= width + 2 else keys
    trend = [Text(), Text(tr("Right answers by day"), "bold")] if mastery.days else []
    trend += [_day(day, unicode) for day in mastery.days]
    return [Text(sentences(*mastery.words)), *legend, Text(), *first, *rest, *trend]


def _grid(grid: Grid, signs: dict[Stage, str]) -> list[Text]:
    labels = max(cells(grid.title), *(cells(row.label) for row in grid.rows), 0)
    width = max(2, *(cells(square.text) for row in grid.rows for square in row.squares), 0)
    align = ">" if len(grid.heads) > 1 else "<"

    def cell(square: Square) -> tuple[str, str]:
        return padded(square.text + signs[square.stage], width + 1), _STYLES[square.stage]

    head = Text(" ".join([padded(grid.title, labels, align), *(padded(head, width) for head in grid.heads)]), "bold")
    return [head, *(Text.assemble(padded(row.label, labels, align), " ", *map(cell, row.squares)) for row in grid.rows)]


def _day(day: Day, unicode: bool) -> Text:
    full, empty = "█░" if unicode else "#."
    bar = (full * (day.percent * _BAR // 100)).ljust(_BAR, empty)
    share = tr("{share} of {asked}", share=show_percent(day.percent / 100).rjust(4), asked=show_number(day.asked))
    return Text.assemble(f"{day.day:<6} ", (bar, "#5faf7d"), " ", share)
