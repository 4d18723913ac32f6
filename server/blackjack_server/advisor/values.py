"""The expected value of each move, per unit of the hand's bet, with the chances that explain it."""

from typing import NamedTuple

from threadpoolctl import ThreadpoolController

from blackjack_protocol import BadInput, total
from blackjack_protocol.cards import PIPS, is_natural
from blackjack_protocol.events import Move
from blackjack_protocol.payouts import natural_pays

from .dealer import TOTALS
from .draws import MOST_PIPS
from .playing import doubled, play_out, prospects
from .splitting import layers_for, most_hands, split_value
from .spot import AMPLE, Spot

_blas = ThreadpoolController().select(user_api="blas")


class Analysis(NamedTuple):
    ev: dict[Move, float]
    hit_busts: float
    dealer_busts: float
    stand_wins: float


def analyse(spot: Spot) -> Analysis:
    """A decision after the peek."""
    moves, pips = spot.moves, sum(PIPS[card] for card in spot.cards)
    pair = PIPS[spot.cards[0]] if "split" in moves else 0
    room = min(21 - (pair or pips), MOST_PIPS) if "hit" in moves else 0
    _check_shoe(spot, room)
    # On matrices this small, more threads only lengthen the slowest answers.
    with _blas.limit(limits=1):
        ahead = prospects(spot, room, pair, layers_for(most_hands(spot)) if pair else 1)
    returns = play_out(ahead, pips, any(PIPS[card] == 1 for card in spot.cards), may_hit="hit" in moves)
    peeked = float(ahead.no_natural[0, 0])
    ev: dict[Move, float] = {"stand": float(returns.stand[0, 0]) / peeked - 1}
    if spot.hands == 1 and is_natural(spot.cards):
        ev["stand"] = natural_pays(spot.rules, 100) / 100
    hit_busts = 0.0
    if "hit" in moves:
        ev["hit"] = float(returns.hit[0, 0]) / peeked - 1
        hit_busts = _bust_chance(spot, pips)
    if "double" in moves:
        ev["double"] = float(doubled(ahead, returns, 0)[0]) / peeked - 1
    if "split" in moves:
        ev["split"] = split_value(spot, ahead) / peeked
    if "surrender" in moves:
        ev["surrender"] = -0.5
    stands = dict(zip(TOTALS, (ahead.dealer_stands[0, :, 0] / peeked).tolist(), strict=True))
    wins = 1 - sum(chance for points, chance in stands.items() if points >= total(spot.cards))
    return Analysis(ev, hit_busts, 1 - sum(stands.values()), wins)


def _bust_chance(spot: Spot, pips: int) -> float:
    holes = _holes(spot)
    drawable = [copies - hole / sum(holes) for copies, hole in zip(spot.unseen, holes, strict=True)]
    return sum(drawable[21 - pips :]) / sum(drawable)


def _holes(spot: Spot) -> list[int]:
    """The unseen cards that the hole card can be, now that the dealer has peeked."""
    return [0 if {spot.up, value} == {1, 10} else copies for value, copies in enumerate(spot.unseen, 1)]


def _check_shoe(spot: Spot, room: int) -> None:
    # Whatever the player draws, the dealer must still be able to reach 17.
    if spot.pips - sum(PIPS[card] for card in spot.cards) - room < 17 or sum(spot.unseen) < 1 + bool(room):
        raise BadInput("Too few cards are left: the shoe could run dry in this hand. A table would have shuffled.")
    if not any(_holes(spot)):
        raise BadInput("Every unseen card gives the dealer a blackjack, so this hand would never be played.")


def insurance_values(spot: Spot) -> dict[Move, float]:
    """What insuring adds to the hand's value, before the peek. The price is half the bet, and it pays 2:1."""
    if not spot.insurable:
        raise BadInput("Insurance is offered only where the rules have it, on the first two cards against an ace.")
    if not any(spot.unseen):
        raise BadInput("No card is left to be the hole card. Count it among the unseen.")
    if spot.spare < 0.5:
        return {"decline": 0.0}
    natural = ten_share(spot)
    value = natural - (1 - natural) / 2
    poorer = spot._replace(spare=spot.spare - 0.5)
    if natural < 1 and int(poorer.spare) < int(spot.spare) < (AMPLE if "split" in spot.moves else 2):
        # The price leaves a stake fewer for doubling or splitting.
        value -= (1 - natural) * (max(analyse(spot).ev.values()) - max(analyse(poorer).ev.values()))
    return {"decline": 0.0, "insure": value}


def ten_share(spot: Spot) -> float:
    return spot.unseen[9] / sum(spot.unseen)
