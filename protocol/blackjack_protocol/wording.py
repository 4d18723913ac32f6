"""The words for totals, outcomes, players and rules that every front end shares."""

from collections.abc import Mapping, Sequence

from .cards import Card, hand_value, show_cards
from .events import Outcome
from .money import show_money
from .names import printable
from .rules import PRESETS, Rules
from .state import State

OUTCOMES: Mapping[Outcome, str] = {
    "player_bust": "Player busts",
    "dealer_bust": "Dealer busts",
    "player_wins": "Player wins",
    "dealer_wins": "Dealer wins",
    "push": "Push",
}


def show_total(cards: Sequence[Card]) -> str:
    """`16`, `soft 18` or `24, bust`."""
    points, soft = hand_value(cards)
    return f"{points}, bust" if points > 21 else f"soft {points}" if soft and points < 21 else str(points)


def show_hand(cards: Sequence[Card], *, natural: bool = False) -> str:
    """`A♠ 7♦ (soft 18)`."""
    return f"{show_cards(cards)} ({'blackjack' if natural else show_total(cards)})"


def seat_name(state: State, number: int) -> str:
    """A seated player's name, with the seat added where the name alone would mislead."""
    name = printable(state.seat(number).name).strip()
    others = {seat.name.strip().casefold() for seat in state.seats if seat.seat != number}
    if name.casefold() in others | {"", "you", "dealer"}:
        return f"{name} (seat {number})".lstrip()
    return name


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def preset_name(rules: Rules) -> str:
    """The preset that these rules equal, or `custom`."""
    return next((name for name, preset in PRESETS.items() if preset == rules), "custom")


def show_stakes(rules: Rules) -> str:
    """`$1 to $100`, or `$1, $5 or $10`."""
    if not rules.bet_choices:
        return f"{show_money(rules.min_bet)} to {show_money(rules.max_bet)}"
    *most, last = map(show_money, sorted(set(rules.bet_choices)))
    return f"{', '.join(most)} or {last}" if most else last


def describe_rules(rules: Rules) -> list[str]:
    """A table's rules in plain words, a topic a line."""
    shuffle = f"after {rules.penetration}% is dealt" if rules.penetration else "every round"
    dealer = f"The dealer {'hits soft 17' if rules.dealer_hits_soft_17 else 'stands on all 17s'}"
    always = " and draws even with no hand left to beat" if rules.dealer_always_plays else ""
    beats = " and beats a dealer blackjack" if rules.blackjack_always_wins else ""
    double, split = "No doubling.", "No splitting."
    if rules.double:
        after = ", also after a split" if rules.double_after_split else ", but not after a split"
        double = f"Double on any first two cards{after if rules.max_hands > 1 else ''}."
    if rules.max_hands > 1:
        times = "once" if rules.max_hands == 2 else f"into up to {rules.max_hands} hands"
        split = f"Split cards of equal {rules.split_by} {times}; split aces get one card each."
    surrender = "Late surrender returns half the bet." if rules.surrender else "No surrender."
    insurance = "Insurance pays 2:1." if rules.insurance else "No insurance."
    return [
        f"{plural(rules.decks, 'deck')}, shuffled {shuffle}. {plural(rules.seats, 'seat')}.",
        f"{dealer}{always}. Blackjack pays {rules.blackjack_pays}{beats}.",
        double,
        split,
        f"{surrender} {insurance}{'' if rules.advice else ' No advice.'}",
        f"Bets are {show_stakes(rules)}. Everyone starts with {show_money(rules.starting_funds)} of play money.",
        f"With company you have {rules.turn_seconds} s for a move, and {rules.bet_seconds} s after the first bet.",
    ]
