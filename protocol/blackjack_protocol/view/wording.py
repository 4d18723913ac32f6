"""The words for totals, outcomes, players and rules that every front end shares."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..cards import SUIT_SIGNS, Card, hand_value, show_cards
from ..events import Outcome, SettledHand
from ..game.payouts import Wager
from ..text import LANGUAGE, Language, Lazy, lazy_tr, lazy_trc, show_money, tr, trc
from .side_bets import SIDE_BETS

TIME_RAN_OUT = lazy_tr("Time ran out, so you stood")
OUTCOMES: Mapping[Outcome, Lazy] = {
    "player_bust": lazy_tr("Player busts"),
    "dealer_bust": lazy_tr("Dealer busts"),
    "player_wins": lazy_tr("Player wins"),
    "dealer_wins": lazy_tr("Dealer wins"),
    "push": lazy_trc("a tie", "Push"),
}


class WagerWords(NamedTuple):
    """`pays` and `lost` are listed after the hands' outcome. `down` and `settled` are notes beside the seat."""

    pays: Lazy
    lost: Lazy
    down: Lazy
    settled: Lazy


SIDE_WAGERS: Mapping[str, WagerWords] = {
    "insurance": WagerWords(
        lazy_tr("insurance pays"),
        lazy_tr("insurance lost"),
        lazy_tr("insured for {amount}"),
        lazy_tr("insurance {net}"),
    ),
    **{
        str(name): WagerWords(
            lazy_tr("{side_bet} pays", side_bet=words.label),
            lazy_tr("{side_bet} lost", side_bet=words.label),
            Lazy(f"{words.short} {{amount}}".format),
            Lazy(f"{words.short} {{net}}".format),
        )
        for name, words in SIDE_BETS.items()
    },
}


def show_outcome(hand: SettledHand) -> str:
    """A surrender is settled as the dealer's win, but of only half the bet."""
    return tr("Surrendered") if 2 * hand.net == -hand.bet and len(hand.cards) == 2 else OUTCOMES[hand.outcome]()


def show_side_outcome(wager: Wager) -> str:
    return SIDE_WAGERS[wager.kind].pays() if wager.net > 0 else SIDE_WAGERS[wager.kind].lost()


def show_net(cents: int) -> str:
    """What several wagers come to together: `+$5`, or `broke even`."""
    return show_money(cents, signed=True) if cents else tr("broke even")


def your_result(net: int) -> str:
    if net > 0:
        return tr("You win {amount}", amount=show_money(net))
    return tr("You lose {amount}", amount=show_money(-net)) if net else tr("You break even")


def show_total(cards: Sequence[Card], *, natural: bool = False) -> str:
    """`16`, `soft 18`, `24, bust` or `blackjack`."""
    return show_points(LANGUAGE.get(), hand_value(cards), natural)


@lru_cache(maxsize=2048)
def show_points(_: Language, value: tuple[int, bool], natural: bool) -> str:
    points, soft = value
    if natural:
        return trc("a hand's total", "blackjack")
    if points > 21:
        return tr("{points}, bust", points=points)
    return tr("soft {points}", points=points) if soft and points < 21 else str(points)


def show_charlie(cards: Sequence[Card]) -> str:
    # Translators: A hand that wins by having this many cards.
    return tr("{cards}-card Charlie", cards=len(cards))


def show_hand(cards: Sequence[Card], *, natural: bool = False) -> str:
    """`A♠ 7♦ (soft 18)`."""
    shown, value = _read(tuple(cards))
    total = show_points(LANGUAGE.get(), value, natural)
    # Translators: A hand's cards and their total, as in "A♠ 7♦ (soft 18)".
    return tr("{cards} ({total})", cards=shown, total=total)


@lru_cache(maxsize=64)
def _read(cards: tuple[Card, ...]) -> tuple[str, tuple[int, bool]]:
    """The same hand is told in each of a table's languages in turn."""
    return show_cards(cards), hand_value(cards)


_SUIT_LETTERS = {ord(sign): suit for suit, sign in SUIT_SIGNS.items()}


def to_ascii(text: str) -> str:
    """`A♠` is `AS`, `Łukasz Weiß` is `Lukasz Weiss`, and an emoji is its name, such as `:tada:`."""
    from anyascii import anyascii

    return anyascii(text.translate(_SUIT_LETTERS))
