"""The expected value of each move, per unit of the hand's bet, with the chances that explain it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from blackjack_protocol import BadInput, total
from blackjack_protocol.cards import PIPS, is_natural
from blackjack_protocol.events import Move
from blackjack_protocol.game.payouts import natural_pays
from blackjack_protocol.text import Lazy, lazy_tr

from .dealer import prospects
from .playing import after_a_card, play_out
from .position import AMPLE, Position, refilled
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
    if problem := _unplayable(position, room):
        if position.refill is None or sum(position.unseen) >= 52 * rules.decks:
            raise BadInput(problem)
        # The table would go on from the discards, so they are counted among the unseen from the start.
        return analyse(refilled(position, position.refill))
    to_charlie = rules.charlie and rules.charlie - len(values)
    ahead = prospects(position.unseen, position.up, rules.dealer_hits_soft_17, room)
    returns = play_out(ahead, pips, 1 in values, to_charlie, may_hit="hit" in moves)
    no_natural = float(ahead.no_natural[0])
    played = no_natural if rules.peek else 1.0
    # With original bets only, stakes are at risk where there is no natural, and a natural takes the opening one.
    stake = no_natural if rules.peek or rules.original_bets_only else 1.0
    forfeit = (played - stake) * position.opening
    ev: dict[Move, float] = {"stand": (float(returns.stand[0]) - stake) / played - forfeit}
    if position.hands == 1 and is_natural(position.cards):
        ev["stand"] = natural_pays(rules, 100) / 100 * (1 if rules.blackjack_always_wins else no_natural / played)
    hit_busts = 0.0
    if "hit" in moves:
        ev["hit"] = (after_a_card(returns.best) - stake) / played - forfeit
        hit_busts = _bust_chance(position, pips)
    if "double" in moves:
        ev["double"] = 2 * (after_a_card(returns.stand) - stake) / played - forfeit
    if "split" in moves:
        ev["split"] = split_value(position, ahead) / played - forfeit
    if "surrender" in moves:
        ev["surrender"] = -0.5
    stands = ahead.dealer_stands[:, 0].tolist()
    busts = no_natural - sum(stands)
    wins = no_natural if to_charlie == 0 else busts + sum(stands[: max(total(position.cards) - 17, 0)])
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


def _unplayable(position: Position, room: int) -> Lazy | None:
    # Whatever the player draws, the dealer must still be able to reach 17.
    if position.pips - sum(PIPS[card] for card in position.cards) - room < 17 or sum(position.unseen) < 1 + bool(room):
        return lazy_tr("Too few cards are left: the shoe could run dry in this hand.")
    if not any(_holes(position)):
        return lazy_tr("Every unseen card gives the dealer a blackjack, so this hand would never be played.")
    return None


def early_values(position: Position) -> dict[Move, float]:
    """Before the peek. Playing on includes insurance, where that pays."""
    if not position.early:
        raise BadInput("Early surrender has a turn only where the rules have it, before the dealer's peek.")
    natural = natural_share(position)
    value = (1 - natural) * max(analyse(position).ev.values()) - natural if natural < 1 else -1
    return {
        "decline": value + (max(insurance_values(position).values()) if position.insurable else 0),
        "surrender": -0.5,
    }


def insurance_values(position: Position, others: Sequence[Position] = ()) -> dict[Move, float]:
    """What insuring adds to each unit bet on this spot and the `others`. The price is half, and it pays 2:1."""
    if not position.insurable:
        raise BadInput("Insurance is offered only where the rules have it, on the first two cards against an ace.")
    natural, spots = natural_share(position), (position, *others)
    left = position.spare - len(spots) / 2
    if left < 0:
        return {"decline": 0.0}
    value = natural - (1 - natural) / 2
    played = 1 - natural * position.rules.peek
    for spot in spots:
        if played and int(left) < int(spot.spare) < (AMPLE if "split" in spot.moves else 1 + math.ceil(len(spots) / 2)):
            # The price leaves fewer stakes for doubling or splitting.
            richer, poorer = (max(analyse(one).ev.values()) for one in (spot, spot._replace(spare=left)))
            value -= played * (richer - poorer) / len(spots)
    return {"decline": 0.0, "insure": value}


def natural_share(position: Position) -> float:
    """The chance of a natural under a ten or an ace, before the peek."""
    if not any(position.unseen):
        raise BadInput("No card is left to be the hole card. Count it among the unseen.")
    return position.unseen[10 - position.up] / sum(position.unseen)
