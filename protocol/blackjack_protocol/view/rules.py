"""A table's rules in words."""

from typing import NamedTuple

from ..game.depth import depth
from ..rules import DECK_PIPS, Rules, show_stakes
from ..text.money import show_money
from .wording import plural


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
