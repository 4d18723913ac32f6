import csv
import sys
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack_protocol.cards import show_card
from blackjack_protocol.strategy import CODES, ROWS, UP_CARDS, Row
from blackjack_protocol.wording import describe_rules, preset_name

from ..options import RulesOption
from ..rules_file import chosen_rules

if TYPE_CHECKING:
    from rich.text import Text

PANEL = "Learn"

_COLOURS = {"H": "#e8e8e8", "S": "#f2cf4a", "D": "#6fcf7f", "P": "#74b6f2", "R": "#f08a80"}
_TITLES = {"hard": "Hard", "soft": "Soft", "pair": "Pair"}
_SIDE_BY_SIDE = 76


def command(
    rules: RulesOption = None,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV: a row for each hand, a column for each up card.")] = False,
) -> None:
    """Draw the strategy chart for any rules."""
    from blackjack_server.advisor.chart import chart_code, house_edge

    chosen = chosen_rules(rules)
    heads = [show_card(card) for card in UP_CARDS]
    codes = {row: [chart_code(chosen, row, up) for up in UP_CARDS] for row in ROWS}
    if as_csv:
        rows = [[row.name, *codes[row]] for row in ROWS]
        csv.writer(sys.stdout, lineterminator="\n").writerows([["hand", *heads], *rows])
        return
    print(f"Basic strategy for {preset_name(chosen)} rules. The dealer's up card runs along the top.")
    print(*describe_rules(chosen).of_play, "", sep="\n")
    _draw(heads, codes)
    edge = house_edge(chosen)
    side, advice = "House" if edge >= 0 else "Player's", " Never insure." if chosen.insurance else ""
    print(f"{side} edge with best play from a full shoe: {abs(edge):.3%}.{advice}")


def _draw(heads: list[str], codes: dict[Row, list[str]]) -> None:
    from rich.columns import Columns
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(code: str) -> "Text":
        return Text(f" {code:<2}", f"#000000 on {_COLOURS[code[0]]}")

    def grid(kind: str) -> "Text":
        lines = [Text(_TITLES[kind] + " " + "".join(f"{head:>2} " for head in heads), "bold")]
        lines += [Text.assemble(f"{row.label:>4} ", *map(cell, codes[row])) for row in codes if row.kind == kind]
        return Text("\n").join(lines)

    console = Console(highlight=False)
    hard, soft, pairs = map(grid, _TITLES)
    if console.is_terminal and console.width >= _SIDE_BY_SIDE:
        both = Table.grid(padding=(0, 4))
        both.add_row(hard, Text("\n\n").join([soft, pairs]))
        console.print(both, "")
    else:
        console.print(hard, soft, pairs, sep="\n\n", end="\n\n", soft_wrap=True)
    used = {code for row in codes.values() for code in row}
    console.print(
        Columns([Text.assemble(cell(code), " ", ", else ".join(CODES[code])) for code in CODES if code in used], (0, 2))
    )
