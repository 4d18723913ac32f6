import csv
import sys
from string import digits
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack_protocol import Rules
from blackjack_protocol.cards import show_card
from blackjack_protocol.game.counting import System, running_count, show_count, system_named, tag
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Row
from blackjack_protocol.rules import preset_name
from blackjack_protocol.view.rules import describe_rules

from ...machine.text import columns
from ..options import RulesOption, SystemOption
from ..rules_file import chosen_rules

if TYPE_CHECKING:
    from rich.text import Text

PANEL = "Learn"

_COLOURS = {"H": "#e8e8e8", "S": "#f2cf4a", "D": "#6fcf7f", "P": "#74b6f2", "R": "#f08a80"}
_TITLES = {"hard": "Hard", "soft": "Soft", "pair": "Pair"}


def command(
    rules: RulesOption = None,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV: a row for each hand, a column for each up card.")] = False,
    indices: Annotated[bool, Option("--indices", help="List the counts at which the chart changes its move.")] = False,
    system: SystemOption = "",
) -> None:
    """Draw the strategy chart for any rules, or list its index plays."""
    from blackjack_server.advisor.chart import house_edge, printed_code

    chosen = chosen_rules(rules)
    if indices or system:
        _list_indices(chosen, system_named(system or "hi-lo"), as_csv)
        return
    heads = [show_card(card) for card in UP_CARDS]
    codes = {row: [printed_code(chosen, row, up) for up in UP_CARDS] for row in ROWS}
    if as_csv:
        _print_csv([["hand", *heads], *([row.name, *codes[row]] for row in ROWS)])
        return
    print(f"Basic strategy for {preset_name(chosen)} rules. The dealer's up card runs along the top.")
    print(*describe_rules(chosen).of_play, "", sep="\n")
    _draw(heads, codes)
    if chosen.charlie:
        print("A number after a code means: with that many cards or more, hit for a Charlie.")
    if chosen.early_surrender != "none":
        print(f"Against {'a 10' if chosen.early_surrender == 'ten' else 'a 10 or an ace'}, R is the early surrender.")
    edge = house_edge(chosen)
    side, advice = "House" if edge >= 0 else "Player's", " Never insure." if chosen.insurance else ""
    print(f"{side} edge with best play from a full shoe: {abs(edge):.3%}.{advice}")


def _print_csv(rows: list[list[str]]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(rows)


def _list_indices(rules: Rules, system: System, as_csv: bool) -> None:
    from blackjack_server.advisor.indices import overruled_by
    from blackjack_server.advisor.worth import index_worths

    worths = index_worths(rules, system)
    plays = [(play.row.name if play.row else "any", show_card(play.up), play) for play in worths]
    if as_csv:
        rows = ([hand, up, play.move, play.otherwise, f"{play.tie:z.1f}"] for hand, up, play in plays)
        _print_csv([["hand", "up", "move", "otherwise", "index"], *rows])
        return
    count = "Floor the true count" if system.balanced else "Use the running count"
    tags = ", ".join(f"{show_card(rank)} {show_count(tag(system, rank))}" for rank in UP_CARDS)
    print(f"{system.title} index plays for {preset_name(rules)} rules.", *describe_rules(rules).of_play, "", sep="\n")
    print(f"Tags: {tags}{'; a red 7 is +1' if system.red_seven else ''}.")
    print(
        f"A new shoe starts at {show_count(running_count(system, rules.decks))}. {count}, with the table's cards in it."
    )
    if not rules.penetration:
        print("This table shuffles every round, so the count will hardly move.")
    print("The most valuable come first. Worth is a play's share of what they all gain, with bets of 1 to 8.")
    gain = sum(worths.values()) or 1
    rows = (
        [
            *(str(rank), hand, up, play.move, show_count(play.index), play.otherwise, f"{play.tie:+z.1f}"),
            f"{worths[play] / gain:.1%}",
            f"if no {first}" if (first := overruled_by(rules, system, play)) else "",
        ]
        for rank, (hand, up, play) in enumerate(plays, 1)
    )
    heads = ["", "hand", "up", "move", "at or above", "otherwise", "tie", "worth", ""]
    print("", *columns(heads, rows, "><><><>><"), sep="\n")


def _draw(heads: list[str], codes: dict[Row, list[str]]) -> None:
    from rich.columns import Columns
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    width = 1 + max(2, *(len(code) for row in codes.values() for code in row))

    def cell(code: str) -> "Text":
        return Text(f" {code}".ljust(width), f"#000000 on {_COLOURS[code[0]]}")

    def grid(kind: str) -> "Text":
        lines = [Text(_TITLES[kind] + " " + "".join(f"{head:>2}".ljust(width) for head in heads), "bold")]
        lines += [Text.assemble(f"{row.label:>4} ", *map(cell, codes[row])) for row in codes if row.kind == kind]
        return Text("\n").join(lines)

    console = Console(highlight=False)
    hard, soft, pairs = map(grid, _TITLES)
    if console.is_terminal and console.width >= 16 + 2 * width * len(heads):
        both = Table.grid(padding=(0, 4))
        both.add_row(hard, Text("\n\n").join([soft, pairs]))
        console.print(both, "")
    else:
        console.print(hard, soft, pairs, sep="\n\n", end="\n\n", soft_wrap=True)
    used = {code.rstrip(digits) for row in codes.values() for code in row}
    console.print(
        Columns([Text.assemble(cell(code), " ", ", else ".join(CODES[code])) for code in CODES if code in used], (0, 2))
    )
