"""Marking a player's rounds, and splitting the result into the edge, mistakes and luck."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.cards import Card, show_card
from blackjack_protocol.events import DealtHand, Move
from blackjack_protocol.game.counting import System
from blackjack_protocol.view.marks import STANDARDS, show_cost, show_situation, situation_of
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.view.standings import Names
from blackjack_protocol.view.wording import plural, show_hand
from blackjack_protocol.wire.lessons import Mark, Standard
from blackjack_protocol.wire.review import Habit, Instance, Part, Point, Report, Reviewed

from ..advisor import advise_turn
from ..advisor.advice import reason_for
from ..advisor.rounds import round_value
from ..advisor.spot import spot_of
from .lessons import lesson_of
from .rounds import Decision, Round

MOST_INSTANCES, MOST_POINTS = 12, 500
_DEVIATION = 1.15
"""Of a round's result, in opening bets. Rules move it by a few hundredths."""


class _Mistake(NamedTuple):
    round: int
    decision: Decision
    mark: Mark


def players_of(rounds: Iterable[Round]) -> list[Reviewed]:
    """Those who played most come first."""
    names, called, played = Names(), {}, Counter[str]()
    for one in rounds:
        for hand in one.dealt.hands:
            called[hand.player] = names.of(hand.player, hand.name)
            played[hand.player] += 1
    return [Reviewed(player, called[player], count) for player, count in played.most_common()]


class Reviewer:
    """Pass it the rounds in order, then take the `report`."""

    def __init__(self, rules: Rules, who: Reviewed, standard: Standard, system: System) -> None:
        self._rules, self._who, self._standard, self._system = rules, who, standard, system
        self._expected = self._avoidable = self._hidden = self._clock = self._bets_lost = self._variance = 0.0
        self._net = self._decisions = self._unchosen = self._differed = 0
        self._mistakes: defaultdict[tuple[str, Move], list[_Mistake]] = defaultdict(list)
        self._plot: list[Point] = []

    @property
    def _cost(self) -> float:
        return self._avoidable + self._hidden + self._clock

    def add(self, rounds: Iterable[Round]) -> None:
        for played in rounds:
            if hand := played.hand_of(self._who.player):
                self._add(played, hand)

    def _add(self, played: Round, hand: DealtHand) -> None:
        number, before = played.dealt.round, self._avoidable
        try:
            self._expected += hand.bet * round_value(self._rules, played.seen)
            for decision in played.decisions(self._rules, hand.seat):
                self._judge(number, decision)
            self._net += played.result_of(hand.seat).net
            self._bets_lost += (self._avoidable - before) / hand.bet
        except (LookupError, ValueError, ArithmeticError):
            problem = f"Round {number} is impossible, so it cannot be marked."
            raise BadInput(f"{problem} 'blackjack verify' finds the first thing that is wrong.") from None
        self._variance += (_DEVIATION * hand.bet) ** 2
        self._plot.append(Point(number, self._net, round(self._expected - self._cost), self._avoidable > before))

    def _judge(self, number: int, decision: Decision) -> None:
        lesson = lesson_of(decision.state, advise_turn(decision.state), self._standard, self._system)
        mark = lesson.marks[decision.move]
        if not decision.chosen:
            self._unchosen += 1
            self._clock += mark.cost
            return
        self._decisions += 1
        self._avoidable += mark.avoidable
        self._hidden += mark.cost - mark.avoidable
        self._differed += mark.cost - mark.avoidable > 1e-6
        if mark.mistake:
            self._mistakes[situation_of(decision.state), lesson.move].append(_Mistake(number, decision, mark))

    def report(self) -> Report:
        rounds, mistakes = len(self._plot), sum(map(len, self._mistakes.values()))
        accuracy = round(100 * math.exp(-10 * self._bets_lost / max(rounds, 1)), 1)
        luck = self._net - self._expected + self._cost
        habits = [_habit(cell, move, found) for (cell, move), found in self._mistakes.items()]
        standard = STANDARDS[self._standard] + (f" ({self._system.title})" if self._standard == "index" else "")
        found = plural(mistakes, "mistake") if mistakes else "no mistakes"
        return Report(
            self._who.player,
            self._who.name,
            self._standard,
            rounds,
            self._decisions,
            mistakes,
            min(accuracy, 99.9) if mistakes else accuracy,
            _cents(self._expected),
            _cents(self._cost),
            _cents(self._avoidable),
            _cents(self._hidden),
            _cents(self._clock),
            _cents(luck),
            self._net,
            f"{plural(rounds, 'round')} and {plural(self._decisions, 'decision')}, with {found} against {standard}.",
            self._parts(mistakes, luck),
            tuple(sorted(habits, key=lambda habit: -habit.avoidable)),
            _thinned(self._plot),
        )

    def _parts(self, mistakes: int, luck: float) -> tuple[Part, ...]:
        edge = "The house edge" if self._expected <= 0 else "The player's edge"
        parts = [
            Part(edge, round(self._expected), "what best play averages, on these shoes"),
            Part("Mistakes", -round(self._avoidable), f"{mistakes:,} of {plural(self._decisions, 'decision')}"),
        ]
        if self._differed:
            words = f"{plural(self._differed, 'decision')} where exact play differs; not marked"
            parts.append(Part("Hidden in the shoe", -round(self._hidden), words))
        if self._unchosen:
            words = f"{plural(self._unchosen, 'move')} made by the clock or by leaving; not marked"
            parts.append(Part("The clock", -round(self._clock), words))
        # Luck takes up the rounding, so that the lines add up.
        rest = self._net - sum(part.cents for part in parts)
        return (*parts, Part("Luck", rest, _luck(luck / math.sqrt(self._variance or 1), len(self._plot))))


def _cents(amount: float) -> float:
    return round(amount, 3) or 0.0


def _luck(deviations: float, rounds: int) -> str:
    if rounds < 10:
        return "how the cards fell"
    if abs(deviations) < 0.25:
        return "about average cards"
    beaten = min(50 + 50 * math.erf(abs(deviations) / math.sqrt(2)), 99)
    return f"{'better' if deviations > 0 else 'worse'} cards than in about {beaten:.0f}% of such sittings"


def _habit(cell: str, right: Move, mistakes: Sequence[_Mistake]) -> Habit:
    ranked = sorted(mistakes, key=lambda mistake: -mistake.mark.avoidable)
    played = " or ".join(MOVES[move].label for move, _ in Counter(one.decision.move for one in ranked).most_common())
    cost, worst = sum(one.mark.avoidable for one in ranked), ranked[0]
    times = {1: "once", 2: "twice"}.get(len(ranked), f"{len(ranked):,} times")
    return Habit(
        show_situation(cell),
        f"{MOVES[right].label}, not {played}: {times}, for {show_cost(cost)}.",
        reason_for(spot_of(worst.decision.state), right),
        len(ranked),
        _cents(cost),
        tuple(sorted(map(_instance, ranked[:MOST_INSTANCES]), key=lambda instance: instance.round)),
        worst.mark.slip,
    )


def _instance(mistake: _Mistake) -> Instance:
    state, move, _ = mistake.decision
    assert state.turn
    cards: Sequence[Card] = state.seat(state.turn.seat).hands[state.turn.hand].cards
    words = f"{MOVES[move].label} on {show_hand(cards)} against {show_card(state.dealer[0])}"
    return Instance(mistake.round, f"{words}: {show_cost(mistake.mark.avoidable)}", _cents(mistake.mark.avoidable))


def _thinned(plot: Sequence[Point]) -> tuple[Point, ...]:
    """Each point that is kept stands for the rounds since the one before."""
    step = math.ceil(len(plot) / MOST_POINTS) or 1
    runs = (plot[start : start + step] for start in range(0, len(plot), step))
    return tuple(Point(run[-1].round, run[-1].net, run[-1].worth, any(one.mistake for one in run)) for run in runs)
