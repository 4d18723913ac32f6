"""How deep a shoe is dealt. It never runs dry: a round starts only if the cards left cover the most that it can use."""

from ..cards import PIPS
from ..rules import DECK_PIPS, Rules, hands_covered, round_pips
from .state import Seat, State


def reserves_every_seat(rules: Rules) -> bool:
    """Whether the cards behind the cut are, on average, enough for a full table.

    Then reserving for empty seats costs next to nothing, and it is what stored logs did.
    """
    return round_pips(rules, rules.seats) * 100 <= rules.decks * DECK_PIPS * (100 - rules.penetration)


def reserve(rules: Rules, players: int) -> int:
    """What the cards left must add up to, with aces as 1, for another round with so many seated."""
    return round_pips(rules, rules.seats if reserves_every_seat(rules) else max(players, 1))


def depth(rules: Rules, players: int) -> int:
    """The percentage dealt after which the shoe is changed: `penetration`, or about where the reserve begins."""
    return min(rules.penetration, 100 - reserve(rules, players) * 100 // (rules.decks * DECK_PIPS))


def shoe_used(state: State) -> float:
    """From 0 for a fresh shoe to 1 for one that is due to be changed. `penetration` must be above 0."""
    rules, full = state.rules, state.rules.decks * DECK_PIPS
    by_cards = state.shoe.dealt * 100 / (rules.penetration * rules.decks * 52)
    if reserves_every_seat(rules):
        return min(by_cards, 1)
    return min(max(by_cards, (full - _pips_left(state)) / (full - reserve(rules, _staying(state)))), 1)


def players_covered(state: State) -> int:
    """How many could play a round from the cards left."""
    return hands_covered(_pips_left(state)) // state.rules.max_hands


def shoe_is_short(state: State) -> bool:
    """Whether the cards left are less than the reserve for those who are there."""
    return _pips_left(state) < reserve(state.rules, _staying(state))


def waits_for_shoe(state: State, seat: Seat) -> bool:
    """Whether this seat must let the coming round go by, since the shoe covers only those who were there first.

    That takes a bet that was down before the player came: a shoe is never changed under a bet.
    """
    if seat.bet or len(state.seats) == 1 or reserves_every_seat(state.rules):
        return False
    ahead = [other for other in state.seats if other.bet or (other.active_at, other.seat) < (seat.active_at, seat.seat)]
    return len(ahead) >= players_covered(state)


def _staying(state: State) -> int:
    return sum(not seat.leaving for seat in state.seats)


def _pips_left(state: State) -> int:
    return state.rules.decks * DECK_PIPS - sum(map(PIPS.__getitem__, state.shoe.seen))
