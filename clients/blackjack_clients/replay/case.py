"""One round taken out of its log, so that a fresh table can deal it again."""

import json
import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from msgspec.structs import asdict, replace

from blackjack_protocol import PRESETS, BadInput, Rules, State
from blackjack_protocol import events as e
from blackjack_protocol.cards import DECK, Card, is_natural
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.game.moves import EARLY_MOVES, insurance_price, legal_moves, move_of, next_offer
from blackjack_protocol.game.payouts import at_stake
from blackjack_protocol.game.state import Seat
from blackjack_protocol.rules import MAX_AMOUNT
from blackjack_protocol.text import lazy_tr

from .read.steps import Folded, of_round


@dataclass(frozen=True)
class Case:
    table: str
    number: int
    rules: Rules
    """The table's, with `starting_funds` changed where the round needs that to come out the same."""
    seats: tuple[Seat, ...]
    """Those that were dealt in, each with its bet."""
    cards: tuple[Card, ...]
    """In deal order. In an unfinished round, the hole card is a stand-in."""
    moves: tuple[e.Move, ...]
    settled: e.Settled | None


def extract_round(steps: Iterable[Folded], number: int) -> Case:
    dealt, end, start, funds = None, State(), 0, _Funds()
    moves: list[e.Move] = []
    for step in of_round(steps, number):
        for before, event, state in transitions(step.before, step.commit):
            if isinstance(event, e.Dealt):
                dealt, start = state, len(before.shoe.seen)
                funds.deal(state)
            elif isinstance(event, e.MoveEvent) and dealt:
                funds.move(before, event, state)
                moves.append(move_of(event))
            if "playing" in (before.phase, state.phase):
                end = state
    if dealt is None:
        problem = lazy_tr("Round {number} has no deal in this log.", number=number)
        raise BadInput(problem, lazy_tr("'blackjack verify' finds what is wrong."))
    rules = replace(end.rules, starting_funds=funds.choose(end.rules))
    settled = end.settled if end.phase == "betting" else None
    moves = funds.with_insurance(rules.starting_funds, moves)
    seats = tuple(Seat(s.seat, s.player, s.name, 0, s.bet, spots=s.spots, side=s.side) for s in dealt.seats if s.hands)
    return Case(step.commit.table, number, rules, seats, _cards(end, start), tuple(moves), settled)


def _cards(state: State, start: int) -> tuple[Card, ...]:
    seen, hole = state.shoe.seen, state.shoe.hole
    if hole is None:
        return seen[start:]
    left = Counter(DECK * state.rules.decks) - Counter(state.cards_out)
    stand_in = random.choice([card for card in left.elements() if not is_natural((state.dealer[0], card))] or DECK)
    return (*seen[start:hole], stand_in, *seen[hole:])


class _Funds:
    """A fresh table gives every seat the same funds, and what a seat can pay decides the moves that it is offered."""

    def __init__(self) -> None:
        self._enough: int = 0
        self._too_much: float = inf
        self._dealt = State()
        """The table where insurance falls due: after the deal and any early surrender."""
        self._early = 0
        self._insured: set[int] = set()

    def deal(self, state: State) -> None:
        self._dealt, self._enough = state, max(at_stake(state, seat) for seat in state.seats)

    def move(self, before: State, event: e.MoveEvent, after: State) -> None:
        seat = before.seat(event.seat)
        if (offer := next_offer(before)) and offer[2] == EARLY_MOVES:
            self._dealt, self._early = after, self._early + 1
            return
        if isinstance(event, e.Insured):
            self._insured.add(seat.seat)
            return
        hand, hands = seat.hands[event.hand], seat.hands_with(event.hand)
        rich, poor = (legal_moves(before.rules, hand.cards, hands, can_pay) for can_pay in (True, False))
        if rich != poor:
            self._second_stake(before, seat, hand.bet)

    def _may_insure(self, seat: Seat, funds: int) -> bool:
        """Whether the seat would have been asked, with these funds left after its bet."""
        return self._dealt.rules.insurance and self._dealt.dealer[0][0] == "A" and 0 < insurance_price(seat) <= funds

    def _second_stake(self, state: State, seat: Seat, price: int) -> None:
        needed = at_stake(state, seat) + price
        if seat.funds >= price:
            self._enough = max(self._enough, needed)
        else:
            self._too_much = min(self._too_much, needed)

    def choose(self, rules: Rules) -> int:
        for seat in self._dealt.seats:
            if self._may_insure(seat, insurance_price(seat)):
                self._second_stake(self._dealt, seat, insurance_price(seat))
        if self._enough <= rules.starting_funds < self._too_much:
            return rules.starting_funds
        return min(-(-self._enough // 100) * 100, MAX_AMOUNT)

    def with_insurance(self, starting_funds: int, moves: list[e.Move]) -> list[e.Move]:
        """A seat that could not pay for insurance then, and can now, has to decline it."""
        rest, state = iter(moves[self._early :]), self._dealt
        asked = [seat for seat in state.seats if self._may_insure(seat, starting_funds - at_stake(state, seat))]
        answers: list[e.Move] = [next(rest, "decline") if seat.seat in self._insured else "decline" for seat in asked]
        return [*moves[: self._early], *answers, *rest]


def as_case(played: Case) -> str:
    """The round in the form of `tests/data/rounds.json`. What it expects is what the log says happened."""
    settled = played.settled
    if settled is None:
        raise BadInput(f"Round {played.number} is not over, so it has no result to test. Finish it, or use --practice.")
    changes = {
        name: {rule: value for rule, value in asdict(played.rules).items() if value != getattr(preset, rule)}
        for name, preset in PRESETS.items()
    }
    preset = min(changes, key=lambda name: len(changes[name]))
    spots = [seat.spots for seat in played.seats]
    side = [seat.side.stakes() if seat.side else {} for seat in played.seats]
    case = {
        "name": f"table {played.table}, round {played.number}",
        **({"preset": preset} if preset != "classic" else {}),
        **({"rules": changes[preset]} if changes[preset] else {}),
        "dealer_total": settled.dealer_total,
        "bets": [seat.bet for seat in played.seats],
        **({"spots": spots} if max(spots) > 1 else {}),
        **({"side": side} if any(side) else {}),
        "cards": " ".join(played.cards),
        "moves": " ".join(played.moves),
        "outcomes": [hand.outcome for hand in settled.hands],
        "net": [result.net for result in settled.seats],
    }
    return json.dumps(case)
