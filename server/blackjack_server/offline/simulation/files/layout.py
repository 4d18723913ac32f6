"""Where a chart's cells are: in a grid under the up cards, in one turned on its side, or each on a line of its own."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from blackjack_protocol import BadInput
from blackjack_protocol.cards import Card, show_card
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.strategy import UP_CARDS

from .words import Line, Section, read_card, read_code, read_hands, read_section, tables_in

_HEADER = f"hand,{','.join(map(show_card, UP_CARDS))}"
_MOST_LINES, _MOST_FIELDS = 3000, 100


class Entry(NamedTuple):
    """A hand's label, with what is written against some up cards."""

    place: str
    """`Line 7`, for a message."""
    labels: list[str]
    """The fields that may name the hand, the likeliest first."""
    section: Section | None
    written: list[tuple[Card, str]]


def entries_in(text: str) -> Iterator[Entry]:
    """The header shows which separator and which layout are in use."""
    if text.count("\n") > _MOST_LINES:
        raise BadInput(f"It has over {_MOST_LINES:,} lines, which is too many for a chart.")
    tables = [[(number, fields[:_MOST_FIELDS]) for number, fields in lines] for lines in tables_in(text)]
    for lines in tables:
        if any(_heads(fields) for _, fields in lines):
            return _grid(lines, "Line")
    for lines in tables:
        if listed := list(_listed(lines)):
            return iter(listed)
        turned = list(enumerate(map(list, itertools.zip_longest(*(fields for _, fields in lines), fillvalue="")), 1))
        if any(_heads(fields) for _, fields in turned[:2]):
            return _grid(turned, "Column")
    raise BadInput(f"It has no header of up cards. Put one above the rows, such as {_HEADER}, and save it as CSV.")


def _heads(fields: list[str]) -> dict[int, Card]:
    """The up card of each column, if this is a header. A line with totals such as 16 lists hands."""
    heads = {place: up for place, field in enumerate(fields) if (up := read_card(field))}
    return (
        heads
        if len(set(heads.values())) > len(UP_CARDS) // 2 and not re.search("1[3-9]", " ".join(fields[min(heads) :]))
        else {}
    )


def _grid(lines: list[Line], unit: str) -> Iterator[Entry]:
    heads: dict[int, Card] = {}
    section: Section | None = None
    untitled: Section | None = None
    width, last, seen = 0, 0, set()
    for number, fields in lines:
        where = f"{unit} {number}"
        if found := _heads(fields):
            heads, width = found, len(fields)
            _check_heads(where, list(heads.values()))
        labels, written = _cut(fields, heads) if heads and not found else (fields, [])
        # A title may stand on its own line, in a header's corner, or beside its first row.
        section = next(filter(None, map(read_section, labels)), section)
        named = any(read_hands(label, section) for label in labels)
        # A key such as `H, Hit` has a move or two, and is no row.
        if sum(bool(read_code(field)) for _, field in written) > 2 or (named and any(field for _, field in written)):
            if len(fields) > width and read_code(fields[-1]) and all(map(read_code, fields[-len(heads) - 1 :])):
                raise BadInput(f"{where} has more cells than the header. Look for a stray separator.")
            # In tables with no titles, numbers that start again after a gap are soft totals, and then pairs.
            if number > last + 1 and (labels[0] in seen or untitled):
                untitled = "soft" if re.fullmatch(r"1[2-9]|2[01]", labels[0]) else "pair"
            last = number
            seen.add(labels[0])
            yield Entry(where, labels, section or untitled, written)


def _check_heads(where: str, ups: list[Card]) -> None:
    for up in UP_CARDS:
        if up not in ups:
            raise BadInput(f"{where} has no column for {show_card(up)}. The header is {_HEADER}.")
        if ups.count(up) > 1 and up != "T":
            raise BadInput(f"{where} has more than one column for {show_card(up)}. Put tables one below another.")


def _cut(fields: list[str], heads: dict[int, Card]) -> tuple[list[str], list[tuple[Card, str]]]:
    """A line's labels and its cells. A label such as an unquoted A,7 moves the cells out from under their heads."""
    first, moves = min(heads), [bool(read_code(field)) for field in fields]
    shift = next((at for at in range(len(fields)) if sum(moves[at : at + len(heads)]) == len(heads)), first) - first
    cells = {place + shift: up for place, up in heads.items()}
    before = " ".join(fields[: first + shift]).strip()
    others = [field for place, field in enumerate(fields) if place not in cells and field]
    # A number before the label is only a spreadsheet's count of its rows.
    numbered = first > 1 and fields[0].isdecimal()
    labels = [before] if shift else [*fields[first - 1 : first] * numbered, before, *others]
    return labels, [(up, "".join(fields[place : place + 1])) for place, up in cells.items()]


def _listed(lines: list[Line]) -> Iterator[Entry]:
    """Under a header such as `type,total,dealer,action`."""
    for start, (_, header) in enumerate(lines[:10], 1):
        ups, moves, hands = (
            [place for place, head in enumerate(header) if re.search(words, head, re.IGNORECASE)]
            for words in ("dealer|up", "action|move|decision|^play$|strategy", "hand|player|total|type|pair|soft|kind")
        )
        ups = [place for place in ups if "group" not in header[place].lower()]
        if len(ups) == 1 and moves and moves[-1] != ups[0]:
            for number, fields in lines[start:]:
                row = [*fields, *[""] * len(header)]
                if not (up := read_card(row[ups[0]])):
                    raise BadInput(f"Line {number}: {quoted(row[ups[0]])} is no up card.")
                named = (_named(header[place], row[place]) for place in hands if place not in (*ups, moves[-1]))
                yield Entry(f"Line {number}", [" ".join(named).strip()], None, [(up, row[moves[-1]])])
            return


def _named(head: str, field: str) -> str:
    """A column such as `is_soft` says its own name or nothing."""
    if (flag := re.search("soft|pair", head.lower())) and field.lower() in ("true", "yes", "1"):
        return flag[0]
    return "" if field.lower() in ("false", "no", "0", "na", "none") else field
