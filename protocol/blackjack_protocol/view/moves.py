"""Each move's key, labels and explanation, and moves as people type them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ..events import Move
from ..game.refusals import typed_word
from ..text import LANGUAGE, Language, Lazy, lazy_tr, lazy_trc, tr
from ..text.names import as_typed


@dataclass(frozen=True)
class MoveWords:
    key: str
    _label: Lazy
    _chat_label: Lazy
    _does: Lazy

    @property
    def label(self) -> str:
        return self._label()

    @property
    def chat_label(self) -> str:
        return self._chat_label()

    @property
    def does(self) -> str:
        return self._does()


MOVES: Mapping[Move, MoveWords] = {
    "hit": MoveWords("h", lazy_trc("move", "Hit"), lazy_tr("🃏 Hit"), lazy_tr("hit: take a card")),
    "stand": MoveWords("s", lazy_trc("move", "Stand"), lazy_tr("✋ Stand"), lazy_tr("stand: keep this hand")),
    "double": MoveWords("d", lazy_trc("move", "Double"), lazy_tr("💰 Double"), lazy_tr("double the bet, for one card")),
    "split": MoveWords("p", lazy_trc("move", "Split"), lazy_tr("✂️ Split"), lazy_tr("split a pair into two hands")),
    "surrender": MoveWords(
        "r", lazy_trc("move", "Surrender"), lazy_tr("🏳️ Surrender"), lazy_tr("surrender half the bet")
    ),
    "insure": MoveWords("y", lazy_trc("move", "Insure"), lazy_tr("🛡 Insurance"), lazy_tr("take insurance")),
    "decline": MoveWords("n", lazy_trc("move", "Decline"), lazy_tr("🙅 No insurance"), lazy_tr("decline insurance")),
}

_PLAY_ON = MoveWords("n", lazy_trc("move", "Play on"), lazy_tr("▶️ Play on"), lazy_tr("keep the hand, and play on"))

EXPLAINED: Mapping[Move, Lazy] = {
    "hit": lazy_tr("Hit takes another card. Over 21, you lose."),
    "stand": lazy_tr("Stand keeps your cards and ends your turn."),
    "double": lazy_tr("Double doubles your bet, and you get exactly one more card."),
    "split": lazy_tr("Split plays your pair as two hands, for a second bet."),
    "surrender": lazy_tr("Surrender gives up the hand, and you keep half your bet."),
    "insure": lazy_tr("Insurance is an extra bet that the dealer has blackjack. It pays 2 to 1."),
}
"""For someone who has never played, where a move is first offered."""

_ALSO: Mapping[Move, tuple[str, ...]] = {
    "hit": ("hit me", "twist"),
    "stand": ("stay", "stick", "stand pat"),
    "double": ("dd", "dbl", "double down", "doubledown"),
    "split": ("sp",),
    "surrender": ("sur", "surr"),
    "insure": ("insurance",),
    "decline": ("no insurance", "play on"),
}
_TYPED = {typed: move for move, words in MOVES.items() for typed in (move, words.key, *_ALSO[move])}


def words_for(move: Move, offered: Sequence[Move]) -> MoveWords:
    """What `decline` is called depends on what is `offered` with it."""
    return _PLAY_ON if move == "decline" and "surrender" in offered else MOVES[move]


def typed_move(text: str) -> Move | None:
    """The move that a key or a word means, if any: in English, or as the reader's language names it."""
    return _TYPED.get(plain := as_typed(text)) or _own_words(LANGUAGE.get()).get(plain)


@cache
def _own_words(_: Language) -> dict[str, Move]:
    names = [(move, name) for move, words in MOVES.items() for name in (typed_word(move), words.label)]
    return {as_typed(str(name)): move for move, name in names} | {as_typed(_PLAY_ON.label): "decline"}


def second_thought(value: tuple[int, bool], move: Move) -> str:
    """What to ask, once, before a move that is more likely a slip than a choice. Empty for any other move.

    `value` is the `hand_value`. It is for a person at the keys: a script means what it says.
    """
    points, soft = value
    if points < 17 or soft or move not in ("hit", "double"):
        return ""
    if move == "hit":
        return tr("Hit on hard {points}?", points=points)
    return tr("Double on hard {points}?", points=points)


def keyed_label(move: Move) -> str:
    """`(H)it` or `S(p)lit`. The key follows a label that lacks it: `Insure (y)`."""
    key, label = MOVES[move].key, MOVES[move].label
    place = next((place for place, letter in enumerate(label) if letter.lower() == key), -1)
    return f"{label[:place]}({label[place]}){label[place + 1 :]}" if place >= 0 else f"{label} ({key})"
