"""A chart of one's own, with the rows that it leaves out filled in."""

from collections.abc import Iterator
from itertools import groupby

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.cards import Card, show_card
from blackjack_protocol.errors import quoted
from blackjack_protocol.events import Move
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Row, hands_of, row_by_total

from ..plan import Chart
from .layout import Entry, entries_in
from .words import Code, read_code, read_hands

Cell = tuple[Row, Card]

_HIT, _STAND, _BY_TOTAL = Code(("hit",)), Code(("stand",)), Code(())
_OBVIOUS = {
    **{Row("hard", points): _HIT for points in range(5, 9)},
    **{Row("hard", points): _STAND for points in range(17, 21)},
    **{Row("soft", points): _STAND for points in (19, 20)},
    **{Row("pair", value): _BY_TOTAL for value in (4, 5, 10)},
}
"""The rows that published charts leave out."""
_FILLED = {_HIT: "always hit", _STAND: "always stand", _BY_TOTAL: "by the total"}


def parse_chart(text: str, rules: Rules) -> tuple[Chart, list[str]]:
    """The chart, and a sentence for each thing that had to be supplied."""
    codes, surrenders = _written(text)
    obvious = _OBVIOUS | {row: _BY_TOTAL for row in ROWS if row.kind == "pair" and rules.max_hands == 1}
    absent = [row for row in ROWS if not any((row, up) in codes for up in UP_CARDS)]
    if missing := [row for row in absent if row not in obvious]:
        raise BadInput(
            f"It has no row for {_spans(missing)}. Add what is missing: `blackjack chart --csv` has them all."
        )
    codes |= {(row, up): obvious[row] for row in absent for up in UP_CARDS}
    filled = (
        f"{_spans(rows)} ({words})"
        for code, words in _FILLED.items()
        if (rows := [row for row in absent if obvious[row] == code])
    )
    notes = [f"Rows that the chart leaves out were filled in: {'; '.join(filled)}."] if absent else []
    # A chart that never writes Ds, Rs or Rp cannot mean to hit a soft 19 that may not double.
    terse = not any(code.moves[1:] in (("stand",), ("split",)) for code in codes.values())
    cells: dict[Cell, tuple[Move, ...]] = {}
    for row, up in ((row, up) for row in ROWS for up in UP_CARDS):
        if (row, up) not in codes:
            raise BadInput(f"It has no move for {row.name} against {show_card(up)}. Add one.")
        moves, needs_das, _ = codes[row, up]
        if needs_das:
            moves = moves[:1] if rules.double_after_split else moves[1:]
        if moves in (("double",), ("surrender",)):
            instead = _instead(row, moves[0]) if terse else "hit"
            if instead != "hit":
                notes.append(f"Where the chart's {row.name} cannot {moves[0]}, it {instead}s.")
            moves += (instead,)
        moves = moves or cells.get((row_by_total(hands_of(row)[0]), up), CODES["H"])
        cells[row, up] = ("surrender", moves[-1]) if (row, up) in surrenders else moves
    hits_from = {cell: code.hits_from for cell, code in codes.items() if rules.charlie}
    return Chart(cells, hits_from), list(dict.fromkeys(notes))


def _instead(row: Row, move: Move) -> Move:
    if row.kind == "pair":
        return "split" if move == "surrender" and row.number == 8 else "hit"
    return "stand" if row.number >= (17 if row.kind == "hard" else 18) else "hit"


def _written(text: str) -> tuple[dict[Cell, Code], set[Cell]]:
    """The cells, and those that a table of surrenders marks."""
    codes, places, surrenders = dict[Cell, Code](), dict[Cell, str](), set[Cell]()
    for entry in entries_in(text):
        for row in _rows(entry):
            for up, field in entry.written:
                if entry.section == "surrender":
                    if (mark := read_code(field)) and (field.lower() in ("y", "yes") or "surrender" in mark.moves):
                        surrenders.add((row, up))
                    continue
                code, first = _code(entry, row, up, field), places.setdefault((row, up), entry.place)
                if codes.setdefault((row, up), code) == code:
                    continue
                if first == entry.place:
                    raise BadInput(f"{first}, {row.name}: the columns for ten-value cards differ. Make them agree.")
                raise BadInput(
                    f"{first} and {entry.place.lower()} are both for {row.name}, and differ. Keep one, or put "
                    'the title "Soft" or "Pairs" above rows of those kinds.'
                )
    return codes, surrenders


def _rows(entry: Entry) -> Iterator[Row]:
    """Those that need no move, such as 21, are passed over."""
    rows = next(filter(None, (read_hands(label, entry.section) for label in entry.labels)), [])
    if not rows and entry.labels[0].lower() not in ("bj", "blackjack"):
        raise BadInput(f"{entry.place}: {quoted(entry.labels[0])} is no hand. Write hard 16, soft 18 or pair A.")
    return (row for row in rows if row in ROWS)


def _code(entry: Entry, row: Row, up: Card, field: str) -> Code:
    where = f"{entry.place}, {row.name} against {show_card(up)}"
    if (code := read_code(field)) is None:
        fault = f"{quoted(field)} is no move" if field else "the cell is empty"
        raise BadInput(f"{where}: {fault}. The moves are {', '.join(CODES)}.")
    if row.kind != "pair" and ("split" in code.moves or not code.moves):
        raise BadInput(f'{where}: only a pair can split. Give another move, or put the title "Pairs" above the pairs.')
    return code


def _spans(rows: list[Row]) -> str:
    """`hard 5-7, pair 10`."""
    runs = (
        [row for _, row in run] for _, run in groupby(enumerate(rows), lambda at: (at[1].kind, at[1].number - at[0]))
    )
    return ", ".join(run[0].name + f"-{run[-1].label}" * (len(run) > 1) for run in runs)
