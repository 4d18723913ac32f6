"""The expected value of each move, per unit of the hand's bet, with the chances that explain it."""

from typing import NamedTuple

from blackjack_protocol import BadInput, total
from blackjack_protocol.cards import PIPS, is_natural
from blackjack_protocol.events import Move
from blackjack_protocol.game.payouts import natural_pays

from .dealer import prospects
from .playing import after_a_card, play_out
from .splitting import split_room, split_value
from .spot import AMPLE, Spot


class Analysis(NamedTuple):
    ev: dict[Move, float]
    hit_busts: float
    dealer_busts: float
    stand_wins: float
    dealer_natural: float
    """Above 0 only where the dealer has not peeked."""


def analyse(spot: Spot) -> Analysis:
    """A decision after the peek, if the table has one."""
    rules, moves, values = spot.rules, spot.moves, [PIPS[card] for card in spot.cards]
    pips = sum(values)
    room = max(21 - pips if "hit" in moves else 0, split_room(spot) if "split" in moves else 0)
    _check_shoe(spot, room)
    ahead = prospects(spot.unseen, spot.up, rules.dealer_hits_soft_17, room)
    returns = play_out(ahead, pips, 1 in values, may_hit="hit" in moves)
    no_natural = float(ahead.no_natural[0])
    played = no_natural if rules.peek else 1.0
    ev: dict[Move, float] = {"stand": float(returns.stand[0]) / played - 1}
    if spot.hands == 1 and is_natural(spot.cards):
        ev["stand"] = natural_pays(rules, 100) / 100 * (1 if rules.blackjack_always_wins else no_natural / played)
    hit_busts = 0.0
    if "hit" in moves:
        ev["hit"] = after_a_card(returns.best) / played - 1
        hit_busts = _bust_chance(spot, pips)
    if "double" in moves:
        ev["double"] = 2 * (after_a_card(returns.stand) / played - 1)
    if "split" in moves:
        ev["split"] = split_value(spot, ahead) / played
    if "surrender" in moves:
        ev["surrender"] = -0.5
    stands = ahead.dealer_stands[:, 0].tolist()
    busts = no_natural - sum(stands)
    wins = busts + sum(stands[: max(total(spot.cards) - 17, 0)])
    return Analysis(ev, hit_busts, busts / played, wins / played, 1 - no_natural / played)


def _bust_chance(spot: Spot, pips: int) -> float:
    holes = _holes(spot)
    busting = sum(spot.unseen[21 - pips :]) - sum(holes[21 - pips :]) / sum(holes)
    return busting / (sum(spot.unseen) - 1)


def _holes(spot: Spot) -> list[float]:
    """The unseen cards that the hole card can be, given any peek."""
    holes = list(spot.unseen)
    if spot.rules.peek and spot.up in (1, 10):
        holes[10 - spot.up] = 0
    return holes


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
    played = 1 - natural * spot.rules.peek
    if played and int(poorer.spare) < int(spot.spare) < (AMPLE if "split" in spot.moves else 2):
        # The price leaves a stake fewer for doubling or splitting.
        value -= played * (max(analyse(spot).ev.values()) - max(analyse(poorer).ev.values()))
    return {"decline": 0.0, "insure": value}


def ten_share(spot: Spot) -> float:
    return spot.unseen[9] / sum(spot.unseen)
