"""The words for totals, outcomes, players and rules that every front end shares."""

from collections.abc import Mapping, Sequence

from ..cards import SUIT_SIGNS, Card, hand_value, show_cards
from ..events import Outcome, SettledHand
from ..text import show_money
from ..typed.orders import NUMBERS

OUTCOMES: Mapping[Outcome, str] = {
    "player_bust": "Player busts",
    "dealer_bust": "Dealer busts",
    "player_wins": "Player wins",
    "dealer_wins": "Dealer wins",
    "push": "Push",
}


def show_outcome(hand: SettledHand) -> str:
    """A surrender is settled as the dealer's win, but of only half the bet."""
    return "Surrendered" if 2 * hand.net == -hand.bet else OUTCOMES[hand.outcome]


def show_net(cents: int) -> str:
    """What a hand and its insurance come to together: `+$5`, or `broke even`."""
    return show_money(cents, signed=True) if cents else "broke even"


def show_total(cards: Sequence[Card]) -> str:
    """`16`, `soft 18` or `24, bust`."""
    points, soft = hand_value(cards)
    return f"{points}, bust" if points > 21 else f"soft {points}" if soft and points < 21 else str(points)


def show_hand(cards: Sequence[Card], *, natural: bool = False) -> str:
    """`A♠ 7♦ (soft 18)`."""
    return f"{show_cards(cards)} ({'blackjack' if natural else show_total(cards)})"


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def in_words(number: int) -> str:
    return NUMBERS[number] if 0 <= number < len(NUMBERS) else f"{number:,}"


def last_rounds(count: int) -> str:
    return "last round" if count == 1 else f"last {in_words(count)} rounds"


def listed(words: Sequence[str]) -> str:
    """`Ann, Bob and Cy`."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


_SUIT_LETTERS = {ord(sign): suit for suit, sign in SUIT_SIGNS.items()}


def to_ascii(text: str) -> str:
    """`A♠` is `AS`, `Łukasz Weiß` is `Lukasz Weiss`, and an emoji is its name, such as `:tada:`."""
    from anyascii import anyascii

    return anyascii(text.translate(_SUIT_LETTERS))
