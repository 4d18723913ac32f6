"""Buttons and their data: `WORD:NUMBER:TABLE[:VALUE]`, where the number is a move's turn, or else a round.

The buttons of a menu hold a command instead, such as `/new vegas`.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from blackjack_protocol import Rules
from blackjack_protocol.events import Move
from blackjack_protocol.rules import SIDE_BETS as NAMES
from blackjack_protocol.text import Words, lazy_tr, show_money, tr, trn
from blackjack_protocol.view.moves import MOVES, words_for
from blackjack_protocol.view.prompt import suggested_bets
from blackjack_protocol.view.side_bets import SIDE_BETS

Row = tuple[tuple[str, str], ...]
Keyboard = tuple[Row, ...]

HINT, REBUY = lazy_tr("💡 Hint"), lazy_tr("💵 Rebuy")
AHEAD = lazy_tr("⏭ Decide ahead")
PLANS: Mapping[str, Move | None] = {"planoff": None, **{f"plan{move}": move for move in MOVES}}

_DATA = re.compile("([a-z]+)(?::([0-9]{1,12}):([0-9a-f]{8})(?::([0-9]{1,12}))?)?")


class Data(NamedTuple):
    word: str
    number: int | None = None
    table: str | None = None
    amount: int | None = None


def table_tag(table: str) -> str:
    """Tells apart equal turn numbers at the tables that a chat has been bound to."""
    return f"{crc32(table.encode()):08x}"


def read_data(data: str) -> Data:
    found = _DATA.fullmatch(data)
    if not found:
        return Data("")
    return Data(found[1], int(found[2]) if found[2] else None, found[3], int(found[4]) if found[4] else None)


def move_rows(table: str, rules: Rules, moves: Sequence[Move], turn: int) -> Keyboard:
    buttons = tuple(button(table, words_for(move, moves).chat_label, move, turn) for move in moves)
    return _rows((*buttons, button(table, HINT, "hint", turn)) if rules.advice else buttons, 2)


def amount_rows(table: str, rules: Rules, round: int) -> Keyboard:
    data = f"bet:{round}:{table_tag(table)}"
    return _rows(tuple((show_money(cents), f"{data}:{cents}") for cents in suggested_bets(rules, most=4)), 4)


def plan_rows(table: str, moves: Collection[str], round: int) -> Keyboard:
    """Their words and their look are not those of the moves that are played at once."""
    labels = {word: f"⏭ {MOVES[move].label}" for word, move in PLANS.items() if move and move in moves}
    labels["planoff"] = "⏭ " + tr("Ask me")
    return _rows(tuple(button(table, label, word, round) for word, label in labels.items()), 3)


def extra_rows(table: str, rules: Rules, round: int) -> Keyboard:
    """The spots and side bets of the next bets, where the table has any."""
    data = f"{round}:{table_tag(table)}"
    counts = range(1, rules.spots + 1) if rules.spots > 1 else ()
    spots = tuple((trn("{count} hand", "{count} hands", count), f"spots:{data}:{count}") for count in counts)
    side = tuple((f"+ {SIDE_BETS[name].label}", f"side:{data}:{NAMES.index(name)}") for name in rules.side_bets)
    return *_rows(spots, 3), *_rows(side, 3)


def menu(commands: Mapping[str, str], width: int = 2) -> Keyboard:
    """From labels to commands."""
    return _rows(tuple(commands.items()), width)


def button(table: str, label: Words, word: str, number: int) -> tuple[str, str]:
    return str(label), f"{word}:{number}:{table_tag(table)}"


def _rows(buttons: Row, width: int) -> Keyboard:
    return tuple(buttons[start : start + width] for start in range(0, len(buttons), width))
