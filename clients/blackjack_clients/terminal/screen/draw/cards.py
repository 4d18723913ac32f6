"""Drawn cards, in six sizes. `None` is a card that lies face down."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from rich.style import Style
from textual.strip import Strip

from blackjack_protocol.cards import Card, show_card

from . import palette
from .rows import Rows, beside, joined, line, width_of

SIZES = ((3, 1), (3, 2), (5, 3), (7, 5), (11, 7), (13, 9))
"""The width and height of each size."""

# The rows of a card's middle, from the top: pips at both sides (:), in the centre (.) or none.
_PIPS = {
    "A": ("  .  ", "   .   "),
    "2": (".   .", ".     ."),
    "3": (". . .", ".  .  ."),
    "4": (":   :", ":     :"),
    "5": (": . :", ":  .  :"),
    "6": (": : :", ":  :  :"),
    "7": (":.: :", ": .:  :"),
    "8": (":.:.:", ": .:. :"),
    "9": ("::.::", ": :.: :"),
    "T": (":::::", ":.: :.:"),
}
_COURT = {"J": "♞", "Q": "♛", "K": "♚"}


def fans(cards: Sequence[Card | None], size: int) -> Iterator[Rows]:
    """Ways to lay out a hand in one size, from the roomiest to the tightest."""
    if not size:
        yield [chips(cards)]
        return
    faces, width = [_face(card, size) for card in cards], SIZES[size][0]
    yield beside(faces, gap=1)
    edge = line(("▕", palette.CARD_EDGE))
    for shown in range(width - 1, 3 if size > 2 else 1, -1):
        covered = [[line(row.crop(0, shown), edge) for row in _face(card, size, covered=True)] for card in cards[:-1]]
        yield beside([*covered, *faces[-1:]])
    if size == 1:
        # A ten keeps its margin, or it would run into the next rank.
        yield beside([[row.crop(0, 2 + face[0].text.startswith("10")) for row in face] for face in faces])


@lru_cache(256)
def tightest_fan(cards: tuple[Card | None, ...], size: int) -> int:
    """The least width that a hand can be laid out in."""
    return min(map(width_of, fans(cards, size)))


def chips(cards: Sequence[Card | None]) -> Strip:
    """A hand on one line."""
    return joined(line((show_card(card), _ink(card)) if card else ("░░", palette.CARD_BACK)) for card in cards)


def place(size: int) -> Rows:
    """The outline on the felt where a card will lie."""
    return _box(size, " ", palette.PRINT) if size else [line()]


def _box(size: int, filling: str, style: Style) -> Rows:
    inside, height = SIZES[size][0] - 2, SIZES[size][1] - 2
    rows = [f"╭{'─' * inside}╮", *[f"│{filling * inside}│"] * height, f"╰{'─' * inside}╯"]
    return [line((row, style)) for row in rows]


def _ink(card: Card) -> Style:
    return palette.RED_CARD if card[1:] in ("H", "D") else palette.BLACK_CARD


@cache
def _face(card: Card | None, size: int, *, covered: bool = False) -> Rows:
    """A `covered` card leaves out its lower corner, where a ten would be cut to a one."""
    width, height = SIZES[size]
    if card is None:
        return _box(size, "░", palette.CARD_BACK)
    shown = show_card(card)
    rank, suit = shown[:-1], shown[-1]
    if size < 3:
        rows = [rank, suit, rank.rjust(width)][:height]
    else:
        middle = _middle(card[0], suit, width - 4, height - 2) if size > 3 else ["", _COURT.get(rank, suit), ""]
        rows = [f" {shown}", *(row.center(width) for row in middle), f"{shown} ".rjust(width)]
    if covered and height > 2:
        rows[-1] = ""
    return [line((row.ljust(width), _ink(card))) for row in rows]


def _middle(rank: str, suit: str, width: int, height: int) -> list[str]:
    if rank in _COURT:
        inside = [""] * (height - 2)
        inside[0], inside[len(inside) // 2], inside[-1] = suit.ljust(width - 2), _COURT[rank], suit.rjust(width - 2)
        return [f"┌{'─' * (width - 2)}┐", *(f"│{row.center(width - 2)}│" for row in inside), f"└{'─' * (width - 2)}┘"]
    gap = " " * ((width - 5) // 2)
    rows = {" ": "", ".": suit, ":": f"{suit}{gap} {gap}{suit}"}
    return [rows[mark].center(width) for mark in _PIPS[rank][height > 5]]
