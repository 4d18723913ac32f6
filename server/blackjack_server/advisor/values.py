"""The expected value of each move, per unit of the hand's bet, with the chances that explain it."""

from typing import NamedTuple

from blackjack_protocol import BadInput, total
from blackjack_protocol.cards import PIPS, is_natural
from blackjack_protocol.events import Move
from blackjack_protocol.game.payouts import natural_pays
from blackjack_protocol.text import lazy_tr

from .dealer import prospects
from .playing import after_a_card, play_out
from .position import AMPLE, Position
from .splitting import split_room, split_value


class Analysis(NamedTuple):
    ev: dict[Move, float]
    hit_busts: float
    dealer_busts: float
    stand_wins: float
    dealer_natural: float
    """Above 0 only where the dealer has not peeked."""


def analyse(position: Position) -> Analysis:
    """A decision after the peek, if the table has one."""
    rules, moves, values = position.rules, position.moves, [PIPS[card] for card in position.cards]
    pips = sum(values)
    room = max(21 - pips if "hit" in moves else 0, split_room(position) if "split" in moves else 0)
    _check_shoe(position, room)
    ahead = prospects(position.unseen, position.up, rules.dealer_hits_soft_17, room)
    returns = play_out(ahead, pips, 1 in values, may_hit="hit" in moves)
    no_natural = float(ahead.no_natural[0])
    played = no_natural if rules.peek else 1.0
    ev: dict[Move, float] = {"stand": float(returns.stand[0]) / played - 1}
    if position.hands == 1 and is_natural(position.cards):
        ev["stand"] = natural_pays(rules, 100) / 100 * (1 if rules.blackjack_always_wins else no_natural / played)
    hit_busts = 0.0
    if "hit" in moves:
        ev["hit"] = after_a_card(returns.best) / played - 1
        hit_busts = _bust_chance(position, pips)
    if "double" in moves:
        ev["double"] = 2 * (after_a_card(returns.stand) / played - 1)
    if "split" in moves:
        ev["split"] = split_value(position, ahead) / played
    if "surrender" in moves:
        ev["surrender"] = -0.5
    stands = ahead.dealer_stands[:, 0].tolist()
    busts = no_natural - sum(stands)
    wins = busts + sum(stands[: max(total(position.cards) - 17, 0)])
    return Analysis(ev, hit_busts, busts / played, wins / played, 1 - no_natural / played)


def _bust_chance(position: Position, pips: int) -> float:
    holes = _holes(position)
    busting = sum(position.unseen[21 - pips :]) - sum(holes[21 - pips :]) / sum(holes)
    return busting / (sum(position.unseen) - 1)


def _holes(position: Position) -> list[float]:
    """The unseen cards that the hole card can be, given any peek."""
    holes = list(position.unseen)
    if position.rules.peek and position.up in (1, 10):
        holes[10 - position.up] = 0
    return holes


def _check_shoe(position: Position, room: int) -> None:
    # Whatever the player draws, the dealer must still be able to reach 17.
    if position.pips - sum(PIPS[card] for card in position.cards) - room < 17 or sum(position.unseen) < 1 + bool(room):
        raise BadInput(
            lazy_tr("Too few cards are left: the shoe could run dry in this hand. A table would have shuffled.")
        )
    if not any(_holes(position)):
        raise BadInput(lazy_tr("Every unseen card gives the dealer a blackjack, so this hand would never be played."))


def insurance_values(position: Position) -> dict[Move, float]:
    """What insuring adds to the hand's value, before the peek. The price is half the bet, and it pays 2:1."""
    if not position.insurable:
        raise BadInput("Insurance is offered only where the rules have it, on the first two cards against an ace.")
    if not any(position.unseen):
        raise BadInput("No card is left to be the hole card. Count it among the unseen.")
    if position.spare < 0.5:
        return {"decline": 0.0}
    natural = ten_share(position)
    value = natural - (1 - natural) / 2
    poorer = position._replace(spare=position.spare - 0.5)
    played = 1 - natural * position.rules.peek
    if played and int(poorer.spare) < int(position.spare) < (AMPLE if "split" in position.moves else 2):
        # The price leaves a stake fewer for doubling or splitting.
        value -= played * (max(analyse(position).ev.values()) - max(analyse(poorer).ev.values()))
    return {"decline": 0.0, "insure": value}


def ten_share(position: Position) -> float:
    return position.unseen[9] / sum(position.unseen)
