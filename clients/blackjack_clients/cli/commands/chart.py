import csv
import sys
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack_protocol.cards import show_card
from blackjack_protocol.events import Move
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.wording import describe_rules, preset_name

from ..options import RulesOption
from ..rules_file import chosen_rules

if TYPE_CHECKING:
    from rich.text import Text

    from blackjack_server.advisor.chart import Row

PANEL = "Learn"

_COLOURS = {"H": "#e8e8e8", "S": "#f2cf4a", "D": "#6fcf7f", "P": "#74b6f2", "R": "#f08a80"}
_KEY = {
    "H": "hit",
    "S": "stand",
    "P": "split",
    "D": "double, else hit",
    "Ds": "double, else stand",
    "R": "surrender, else hit",
    "Rs": "surrender, else stand",
    "Rp": "surrender, else split",
}
_TITLES = {"hard": "Hard", "soft": "Soft", "pair": "Pair"}
_SIDE_BY_SIDE = 76


def command(
    rules: RulesOption = None,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV: a row for each hand, a column for each up card.")] = False,
) -> None:
    """Draw the strategy chart for any rules."""
    from blackjack_server.advisor.chart import UP_CARDS, make_chart

    chosen = chosen_rules(rules)
    chart, heads = make_chart(chosen), [show_card(card) for card in UP_CARDS]
    codes = {row: [_code(moves) for moves in cells.values()] for row, cells in chart.moves.items()}
    if as_csv:
        rows = [[f"{row.kind} {_label(row)}", *codes[row]] for kind in _TITLES for row in codes if row.kind == kind]
        csv.writer(sys.stdout, lineterminator="\n").writerows([["hand", *heads], *rows])
        return
    print(f"Basic strategy for {preset_name(chosen)} rules. The dealer's up card runs along the top.")
    print(*describe_rules(chosen).of_play, "", sep="\n")
    _draw(heads, codes)
    side, advice = "House" if chart.house_edge >= 0 else "Player's", " Never insure." if chosen.insurance else ""
    print(f"{side} edge with best play from a full shoe: {abs(chart.house_edge):.3%}.{advice}")


def _code(moves: list[Move]) -> str:
    """A double or a surrender is not always open, so it names what to do instead, unless that is to hit."""
    best = moves[0]
    if best not in ("double", "surrender"):
        return MOVES[best].key.upper()
    instead = next(move for move in moves if move in ("hit", "stand") or (best, move) == ("surrender", "split"))
    return MOVES[best].key.upper() + ("" if instead == "hit" else MOVES[instead].key)


def _label(row: "Row") -> str:
    return "A" if row == ("pair", 11) else str(row.number)


def _draw(heads: list[str], codes: dict["Row", list[str]]) -> None:
    from rich.columns import Columns
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(code: str) -> "Text":
        return Text(f" {code:<2}", f"#000000 on {_COLOURS[code[0]]}")

    def grid(kind: str) -> "Text":
        lines = [Text(_TITLES[kind] + " " + "".join(f"{head:>2} " for head in heads), "bold")]
        lines += [Text.assemble(f"{_label(row):>4} ", *map(cell, codes[row])) for row in codes if row.kind == kind]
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
    console.print(Columns([Text.assemble(cell(code), " ", _KEY[code]) for code in _KEY if code in used], (0, 2)))
