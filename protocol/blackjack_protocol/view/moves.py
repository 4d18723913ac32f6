"""Each move's key, labels and explanation, and moves as people type them."""

from collections.abc import Mapping
from typing import NamedTuple

from ..events import Move


class MoveWords(NamedTuple):
    key: str
    label: str
    chat_label: str
    does: str


MOVES: Mapping[Move, MoveWords] = {
    "hit": MoveWords("h", "Hit", "🃏 Hit", "hit: take a card"),
    "stand": MoveWords("s", "Stand", "✋ Stand", "stand: keep this hand"),
    "double": MoveWords("d", "Double", "💰 Double", "double the bet, for one card"),
    "split": MoveWords("p", "Split", "✂️ Split", "split a pair into two hands"),
    "surrender": MoveWords("r", "Surrender", "🏳️ Surrender", "surrender half the bet"),
    "insure": MoveWords("y", "Insure", "🛡 Insurance", "take insurance"),
    "decline": MoveWords("n", "Decline", "🙅 No insurance", "decline insurance"),
}

_TYPED: dict[str, Move] = {typed: move for move, words in MOVES.items() for typed in (move, words.key)}
_TYPED["double down"] = "double"


def typed_move(text: str) -> Move | None:
    """The move that a key or a word means, if any."""
    return _TYPED.get(" ".join(text.lower().split()))


def keyed_label(move: Move) -> str:
    """`(H)it` or `S(p)lit`."""
    key, label = MOVES[move].key, MOVES[move].label
    place = label.lower().find(key)
    return f"{label[:place]}({label[place]}){label[place + 1 :]}" if place >= 0 else f"{label} ({key})"
