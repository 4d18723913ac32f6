"""The ways to ask: for a hand as it is typed, or for a table's open turn."""

from collections.abc import Iterable
from typing import NamedTuple

from blackjack_protocol import Rules, State
from blackjack_protocol.events import Move

from .reasons import insurance_reason, reason
from .spot import Spot, spot_of, typed_spot
from .values import analyse, insurance_values


class Verdict(NamedTuple):
    best: Move
    ev: dict[Move, float]
    reason: str


def expected_values(
    cards: str | Iterable[str],
    dealer_up: str,
    rules: Rules,
    unseen: Iterable[int] | None = None,
    *,
    hands: int = 1,
    spare: float | None = None,
    insurance: bool = False,
) -> dict[Move, float]:
    """The expected value of each legal move, per unit of the hand's bet, once the dealer has peeked.

    `unseen` is ten counts (A, 2 to 9, tens), the hole card included; by default, a full shoe less
    these cards. `hands` is how many the player holds, and `spare` their funds divided by the bet.
    With `insurance`, the moves are those before the peek. Raises `BadInput`.
    """
    spot = typed_spot(cards, dealer_up, rules, unseen, hands=hands, spare=spare)
    return insurance_values(spot) if insurance else analyse(spot).ev


def advise_turn(state: State) -> Verdict:
    """The advice for whoever has the open turn. Whether the table allows advice is the caller's concern."""
    return advise(spot_of(state), insurance=state.turn is not None and "insure" in state.turn.moves)


def advise(spot: Spot, *, insurance: bool = False) -> Verdict:
    if insurance:
        ev = insurance_values(spot)
        return Verdict(best_of(ev), ev, insurance_reason(spot, best_of(ev)))
    analysis = analyse(spot)
    best = best_of(analysis.ev)
    return Verdict(best, analysis.ev, reason(spot, analysis, best))


def reason_for(spot: Spot, move: Move) -> str:
    """The case for a move that is best, or nearly so, such as the chart's."""
    return insurance_reason(spot, move) if move in ("insure", "decline") else reason(spot, analyse(spot), move)


def best_of(ev: dict[Move, float]) -> Move:
    """A tie goes to the earlier move, so rounding never talks anyone into a second stake."""
    most = max(ev.values())
    return next(move for move, value in ev.items() if value > most - 1e-12)
