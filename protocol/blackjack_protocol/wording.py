"""The words for totals, outcomes, players and rules that every front end shares."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .cards import Card, hand_value, show_cards
from .depth import depth
from .events import Outcome, SettledHand
from .money import show_money
from .names import likeness, printable, visible_name
from .rules import DECK_PIPS, PRESETS, Rules
from .state import State

OUTCOMES: Mapping[Outcome, str] = {
    "player_bust": "Player busts",
    "dealer_bust": "Dealer busts",
    "player_wins": "Player wins",
    "dealer_wins": "Dealer wins",
    "push": "Push",
}
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_POSES = re.compile(r"^(you|dealer|the operator)$|\((seat|host|watching)")
"""Names that could pass for the table's own words, or for another's name and its mark."""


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


def seat_name(state: State, number: int) -> str:
    """A seated player's name, with the seat added where the name alone would mislead."""
    name = state.seat(number).name
    taken = [likeness(seat.name) for seat in state.seats if seat.seat != number]
    like = likeness(name)
    return marked(shown_name(name), f"seat {number}", like in taken or bool(_POSES.search(like)))


def shown_name(name: str) -> str:
    return visible_name(printable(name))


def marked(name: str, mark: str, shared: bool) -> str:
    """A name that is `shared`, or blank, is followed by what tells its bearer apart."""
    return f"{name} ({mark})".lstrip() if shared or not name else name


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def in_words(number: int) -> str:
    return NUMBERS[number] if 0 <= number < len(NUMBERS) else f"{number:,}"


def last_rounds(count: int) -> str:
    return "last round" if count == 1 else f"last {in_words(count)} rounds"


def listed(words: Sequence[str]) -> str:
    """`Ann, Bob and Cy`."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def preset_name(rules: Rules) -> str:
    """The preset that these rules equal, or `custom`."""
    return next((name for name, preset in PRESETS.items() if preset == rules), "custom")


def show_stakes(rules: Rules) -> str:
    """`$1 to $100`, or `$1, $5 or $10`."""
    if not rules.bet_choices:
        return f"{show_money(rules.min_bet)} to {show_money(rules.max_bet)}"
    *most, last = map(show_money, sorted(set(rules.bet_choices)))
    return f"{', '.join(most)} or {last}" if most else last


class RulesInWords(NamedTuple):
    """A line for each topic."""

    shoe: str
    dealer: str
    double: str
    split: str
    options: str
    stakes: str
    clocks: str

    @property
    def of_play(self) -> tuple[str, ...]:
        """The topics that bear on strategy."""
        return self.shoe, self.dealer, self.double, self.split, self.options


def describe_rules(rules: Rules) -> RulesInWords:
    dealer = f"The dealer {'hits soft 17' if rules.dealer_hits_soft_17 else 'stands on all 17s'}"
    always = " and draws even with no hand left to beat" if rules.dealer_always_plays else ""
    beats = " and beats a dealer blackjack" if rules.blackjack_always_wins else ""
    peek = "" if rules.peek else " No peek: a dealer blackjack takes doubles and splits too."
    surrender = "Late surrender returns half the bet." if rules.surrender else "No surrender."
    insurance = "Insurance pays 2:1." if rules.insurance else "No insurance."
    return RulesInWords(
        f"{plural(rules.decks, 'deck')}, shuffled {_shuffling(rules)}. {plural(rules.seats, 'seat')}.",
        f"{dealer}{always}. Blackjack pays {rules.blackjack_pays}{beats}.{peek}",
        _doubling(rules),
        _splitting(rules),
        f"{surrender} {insurance}{'' if rules.advice else ' No advice.'}",
        f"Bets are {show_stakes(rules)}. Everyone starts with {show_money(rules.starting_funds)} of play money.",
        f"With company you have {rules.turn_seconds} s for a move, and {rules.bet_seconds} s after the first bet.",
    )


def _shuffling(rules: Rules) -> str:
    """The depth that is really dealt, for each number of players at which it is less than `penetration`."""
    if not rules.penetration:
        return "every round"
    alone, *company = (depth(rules, players) for players in range(1, rules.seats + 1))
    words = f"after {alone}% is dealt"
    if alone < rules.penetration:
        words = f"after about {alone}% is dealt, since at {rules.penetration}% it could run dry"
    sooner = [
        # The cards of a round add up to more than 12 a hand, nearly always.
        f"{'each round' if percent * rules.decks * DECK_PIPS < 1200 * (players + 1) else f'{percent}%'} with {players}"
        for players, percent in enumerate(company, 2)
        if percent < alone
    ]
    return f"{words} (with more players: {', '.join(sooner)})" if sooner else words


def _doubling(rules: Rules) -> str:
    if not rules.double:
        return "No doubling."
    on = {"any": "any first two cards", "9-11": "hard 9, 10 or 11 only", "10-11": "hard 10 or 11 only"}
    after = ", also after a split" if rules.double_after_split else ", but not after a split"
    return f"Double on {on[rules.double_on]}{after if rules.max_hands > 1 else ''}."


def _splitting(rules: Rules) -> str:
    if rules.max_hands == 1:
        return "No splitting."
    times = "once" if rules.max_hands == 2 else f"into up to {rules.max_hands} hands"
    aces = "may be hit but not doubled" if rules.hit_split_aces else "get one card each"
    again = ", and may be split again" if rules.resplit_aces and rules.max_hands > 2 else ""
    return f"Split cards of equal {rules.split_by} {times}; split aces {aces}{again}."
