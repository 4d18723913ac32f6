"""Index plays of one's own, in the CSV that `blackjack chart --indices --csv` writes."""

import re

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.cards import show_card
from blackjack_protocol.errors import quoted
from blackjack_protocol.events import Move
from blackjack_protocol.game.counting import System
from blackjack_protocol.game.strategy import ROWS, Index

from .words import read_card, read_code, read_hands, tables_in

_HEADS = ("hand", "up", "move", "otherwise", "index")
_ASKED: tuple[Move, ...] = ("insure", "surrender", "split", "double", "stand", "hit", "decline")


def parse_indices(text: str, rules: Rules, system: System) -> tuple[Index, ...]:
    """Insurance is left out at a table that does not offer it."""
    plays, places = [], dict[object, int]()
    for number, fields in _lines(text):
        try:
            play = _play(*fields)
        except BadInput as error:
            raise BadInput(f"Line {number}: {error}") from None
        first = places.setdefault((play.row, play.up, min(play.move, play.otherwise, key=_ASKED.index)), number)
        if first != number:
            raise BadInput(f"Lines {first} and {number} decide the same move. Keep one.")
        if play.row or rules.insurance:
            plays.append(_unrounded(play, rules, system))
    return tuple(plays)


def _lines(text: str) -> list[tuple[int, list[str]]]:
    """The fields under `_HEADS`. A line with only one of them is a note."""
    for lines in tables_in(text):
        for start, (_, header) in enumerate(lines, 1):
            if set(_HEADS) <= set(heads := [head.lower() for head in header]):
                rows = ((number, dict(zip(heads, fields, strict=False))) for number, fields in lines[start:])
                picked = ((number, [row.get(head, "") for head in _HEADS]) for number, row in rows)
                return [line for line in picked if sum(map(bool, line[1])) > 1]
    raise BadInput(f"It has no header {','.join(_HEADS)}. Start from `blackjack chart --indices --csv`.")


def _play(hand: str, up: str, move: str, otherwise: str, index: str) -> Index:
    if not re.fullmatch(r"[+-]?\d\d?(?:\.\d+)?", tie := re.sub("[−–]", "-", index).replace(",", ".")):
        raise BadInput(f"{quoted(index)} is no index. Give a count, such as 3 or -1.5.")
    if move.lower().startswith("insur"):
        return Index(None, "A", "insure", "decline", float(tie))
    rows, card = read_hands(hand), read_card(up)
    if len(rows) != 1 or rows[0] not in ROWS:
        raise BadInput(f"{quoted(hand)} is no hand. Write hard 16, soft 18 or pair A.")
    if card is None:
        raise BadInput(f"{quoted(up)} is no up card.")
    above, below = _move(move), _move(otherwise)
    if above == below or ("split" in (above, below) and rows[0].kind != "pair"):
        raise BadInput(f"{rows[0].name} against {show_card(card)} needs two different moves that it can make.")
    return Index(rows[0], card, above, below, float(tie))


def _move(field: str) -> Move:
    if not ((code := read_code(field)) and code.moves):
        raise BadInput(f"{quoted(field)} is no move. Write hit, stand, double, split or surrender.")
    return code.moves[0]


def _unrounded(play: Index, rules: Rules, system: System) -> Index:
    """A tie of 0.46 is printed as 0.5, which alone would round to another index."""
    from ....advisor.indices import indices_of, insurance_index

    if play.tie % 1 == 0.5:
        for ours in indices_of(rules, system, play.row, play.up) if play.row else [insurance_index(rules, system)]:
            if ours and (ours.move, ours.otherwise, round(ours.tie, 1)) == (play.move, play.otherwise, play.tie):
                return ours
    return play
