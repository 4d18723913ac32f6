"""A chart of one's own: the CSV that `blackjack chart` writes, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator

from blackjack_protocol import BadInput
from blackjack_protocol.cards import show_card
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Cells, Row

_RANKS = {show_card(rank).lower(): rank for rank in UP_CARDS} | dict.fromkeys(("1", "11", "ace"), "A") | {"t": "T"}
_MOVES = {code.lower(): moves for code, moves in CODES.items()} | {
    alias: CODES[code]
    for code, aliases in {"H": "hit", "S": "stand", "P": "split sp", "D": "double dh", "R": "surrender rh"}.items()
    for alias in aliases.split()
}
_HEADER = f"hand,{','.join(map(show_card, UP_CARDS))}"

Line = tuple[int, list[str]]


def parse_chart(text: str) -> Cells:
    """Rows and columns may come in any order, among titles, blank rows and columns of notes."""
    lines, heads = _table(unicodedata.normalize("NFKC", text))
    places = {up: heads.index(up) for up in UP_CARDS}
    cells, found = {}, dict[Row, int]()
    for number, fields in lines:
        row = next(filter(None, map(_row, fields)), None)
        written = {up: "".join(fields[place : place + 1]) for up, place in places.items()}
        if row is None:
            if any(code.lower() in _MOVES for code in written.values()):
                named = "".join(field for place, field in enumerate(fields) if place not in places.values())
                raise BadInput(f"Line {number}: {quoted(named)} is no hand. Write hard 16, soft 18 or pair A.")
            continue
        if row not in ROWS:
            raise BadInput(f"Line {number}: there is no row {row.name}. They run: hard 5-20, soft 13-20, pair 2-A.")
        if found.setdefault(row, number) != number:
            raise BadInput(f"Lines {found[row]} and {number} are both for {row.name}. Keep one.")
        if any(fields[len(heads) :]):
            raise BadInput(f"Line {number}, {row.name}, has more cells than the header. Look for a stray separator.")
        for up, code in written.items():
            where = f"Line {number}, {row.name} against {show_card(up)}"
            if code.lower() not in _MOVES:
                fault = f"{quoted(code)} is no move" if code else "the cell is empty"
                raise BadInput(f"{where}: {fault}. The moves are {', '.join(CODES)}.")
            cells[row, up] = _MOVES[code.lower()]
            if "split" in cells[row, up] and row.kind != "pair":
                raise BadInput(f"{where}: only a pair can split. Give another move.")
    if missing := [row.name for row in ROWS if row not in found]:
        more = f" and {len(missing) - 3} more" if len(missing) > 3 else ""
        raise BadInput(f"It has no row for {', '.join(missing[:3])}{more}. `blackjack chart --csv` writes them all.")
    return cells


def _table(text: str) -> tuple[Iterator[Line], list[str | None]]:
    """The lines below the header, and the up card of each column. The header shows which separator is in use."""
    for separator in ",;\t|":
        lines = _lines(text, separator)
        for number, fields in lines:
            heads = [_RANKS.get(re.sub(r"[.,]0+$", "", field.lower())) for field in fields]
            if len(set(heads)) > len(UP_CARDS) // 2:
                for up in UP_CARDS:
                    if heads.count(up) != 1:
                        how_many = "more than one column" if up in heads else "no column"
                        raise BadInput(f"Line {number} has {how_many} for {show_card(up)}. The header is {_HEADER}.")
                return lines, heads
    raise BadInput(f"It has no header of up cards, {_HEADER}. Start from `blackjack chart --csv`, and save it as CSV.")


def _lines(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for fields in reader:
            yield reader.line_num, [field.strip("\ufeff\u200b \t\n.") for field in fields]
    except csv.Error:
        raise BadInput(f"Line {reader.line_num} is not CSV. Save the chart as CSV.") from None


def _row(field: str) -> Row | None:
    match re.findall(r"[a-z]+|\d+", field.lower()):
        case ["hard" | "soft" as kind, points] if points.isdecimal() and len(points) < 3:
            return Row("hard" if kind == "hard" else "soft", int(points))
        case ["pair", rank] if rank in _RANKS:
            return Row("pair", UP_CARDS.index(_RANKS[rank]) + 2)
        case _:
            return None
