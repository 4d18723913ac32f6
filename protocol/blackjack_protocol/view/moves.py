"""Each move's key, labels and explanation, and moves as people type them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..cards import Card, hand_value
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

_ALSO: Mapping[Move, tuple[str, ...]] = {
    "hit": ("hit me", "twist"),
    "stand": ("stay", "stick", "stand pat"),
    "double": ("dd", "dbl", "double down", "doubledown"),
    "split": ("sp",),
    "surrender": ("sur", "surr"),
    "insure": ("insurance",),
    "decline": ("no insurance",),
}
_TYPED = {typed: move for move, words in MOVES.items() for typed in (move, words.key, *_ALSO[move])}


def typed_move(text: str) -> Move | None:
    """The move that a key or a word means, if any."""
    return _TYPED.get(" ".join(text.lower().replace("-", " ").split()).rstrip(".!"))


def second_thought(cards: Sequence[Card], move: Move) -> str:
    """What to ask, once, before a move that is more likely a slip than a choice. Empty for any other move.

    It is for a person at the keys: a script means what it says.
    """
    points, soft = hand_value(cards)
    slip = move in ("hit", "double") and points >= 17 and not soft
    return f"{MOVES[move].label} on hard {points}?" if slip else ""


def keyed_label(move: Move) -> str:
    """`(H)it` or `S(p)lit`."""
    key, label = MOVES[move].key, MOVES[move].label
    place = label.lower().find(key)
    return f"{label[:place]}({label[place]}){label[place + 1 :]}" if place >= 0 else f"{label} ({key})"
