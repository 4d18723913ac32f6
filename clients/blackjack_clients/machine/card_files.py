"""Where the card pictures are. `scripts/draw_cards.py` draws them."""

from pathlib import Path

from blackjack_protocol.cards import Card

FOLDER = Path(__file__).resolve().parents[1] / "assets" / "cards"

_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def card_file(card: Card | None) -> Path:
    """None is a card that lies face down."""
    return FOLDER / (f"{_RANKS.get(card[0], card[0])}_{_SUITS[card[1]]}.png" if card else "card_back.png")
