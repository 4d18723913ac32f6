"""Marking a player's rounds, and splitting the result into the edge, mistakes and luck."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.cards import show_card
from blackjack_protocol.events import DealtHand, Move, SettledSide
from blackjack_protocol.game.counting import System
from blackjack_protocol.game.people import Names
from blackjack_protocol.game.round import Decision, Round
from blackjack_protocol.rules import SideBet
from blackjack_protocol.text import lazy_tr, one_of, show_number, show_percent, tr, trn
from blackjack_protocol.view.marks import STANDARDS, Totals, show_cost
from blackjack_protocol.view.moves import words_for
from blackjack_protocol.view.wording import show_hand
from blackjack_protocol.wire.lessons import Habit, Instance, Mark, Part, Point, Report, Reviewed, Standard

from ..advisor import advise_turn
from ..advisor.rounds import round_value
from ..advisor.side_bets import side_values
from .lessons import lesson_of, show_situation, situation_of

MOST_INSTANCES, MOST_POINTS = 12, 500
_VARIANCE, _COVARIANCE = 1.15**2, 0.48
"""Of a spot's result, and between two spots that face one dealer, in opening bets. Rules move them by a little."""


class _Mistake(NamedTuple):
    round: int
    place: int
    decision: Decision
    mark: Mark


def players_of(rounds: Iterable[Round]) -> list[Reviewed]:
    """Those who played most come first."""
    names, called, played = Names(), {}, Counter[str]()
    for one in rounds:
        for player, name in {hand.player: hand.name for hand in one.dealt.hands}.items():
            called[player] = names.of(player, name)
            played[player] += 1
    return [Reviewed(player, called[player], count) for player, count in played.most_common()]


class Reviewer:
    """Pass it the rounds in order, then take the `report`."""

    def __init__(self, rules: Rules, who: Reviewed, standard: Standard, system: System) -> None:
        self._rules, self._who, self._standard, self._system = rules, who, standard, system
        self._expected = self._clock = self._bets_lost = self._variance = self._side_expected = 0.0
        self._net = self._unchosen = self._side_net = self._side_bets = 0
        self._totals = Totals()
        self._mistakes: defaultdict[tuple[str, Move], list[_Mistake]] = defaultdict(list)
        self._plot: list[Point] = []

    @property
    def _cost(self) -> float:
        return self._totals.avoidable + self._totals.hidden + self._clock

    def add(self, rounds: Iterable[Round]) -> None:
        for played in rounds:
            if spots := [hand for hand in played.dealt.hands if hand.player == self._who.player]:
                self._add(played, spots[0], len(spots))

    def _add(self, played: Round, hand: DealtHand, spots: int) -> None:
        number, before = played.dealt.round, self._totals.avoidable
        try:
            self._expected += spots * hand.bet * round_value(self._rules, played.seen)
            places = (place for place, (event, _) in enumerate(played.moves) if event.seat == hand.seat)
            for place, decision in zip(places, played.decisions(self._rules, hand.seat), strict=True):
                self._judge(number, place, decision)
            result = played.result_of(hand.seat)
            self._net += result.net
            if result.side:
                self._add_side_bets(result.side, side_values(self._rules, played.seen))
            self._bets_lost += (self._totals.avoidable - before) / (spots * hand.bet)
        except (LookupError, ValueError, ArithmeticError):
            problem = lazy_tr("Round {number} is impossible, so it cannot be marked.", number=number)
            raise BadInput(problem, lazy_tr("'blackjack verify' finds the first thing that is wrong.")) from None
        self._variance += spots * (_VARIANCE + (spots - 1) * _COVARIANCE) * hand.bet**2
        self._plot.append(Point(number, self._net, round(self._expected - self._cost), self._totals.avoidable > before))

    def _add_side_bets(self, bets: Sequence[SettledSide], values: Mapping[SideBet, float]) -> None:
        expected = sum(side.bet * values[side.name] for side in bets)
        self._expected += expected
        self._side_expected += expected
        self._side_net += sum(side.net for side in bets)
        self._side_bets += len(bets)

    def _judge(self, number: int, place: int, decision: Decision) -> None:
        lesson = lesson_of(decision.state, advise_turn(decision.state), self._standard, self._system)
        mark = lesson.marks[decision.move]
        if not decision.chosen:
            self._unchosen += 1
            self._clock += mark.cost
            return
        self._totals.add(mark)
        if mark.mistake:
            self._mistakes[situation_of(decision.state), lesson.move].append(_Mistake(number, place, decision, mark))

    def report(self) -> Report:
        rounds, mistakes = len(self._plot), self._totals.mistakes
        accuracy = round(100 * math.exp(-10 * self._bets_lost / max(rounds, 1)), 1)
        luck = self._net - self._expected + self._cost
        side_luck = self._side_net - self._side_expected
        habits = [_habit(cell, move, found) for (cell, move), found in self._mistakes.items()]
        standard = STANDARDS[self._standard]
        verdict = tr(
            "{rounds} and {decisions}, with {mistakes} against {standard}.",
            rounds=trn("{count} round", "{count} rounds", rounds),
            decisions=trn("{count} decision", "{count} decisions", self._totals.decisions),
            mistakes=trn("{count} mistake", "{count} mistakes", mistakes) if mistakes else tr("no mistakes"),
            standard=f"{standard} ({self._system.title})" if self._standard == "index" else standard,
        )
        return Report(
            self._who.player,
            self._who.name,
            self._standard,
            rounds,
            self._totals.decisions,
            mistakes,
            min(accuracy, 99.9) if mistakes else accuracy,
            _cents(self._expected),
            _cents(self._cost),
            _cents(self._totals.avoidable),
            _cents(self._totals.hidden),
            _cents(self._clock),
            _cents(luck),
            self._net,
            verdict,
            self._parts(luck - side_luck),
            tuple(sorted(habits, key=lambda habit: -habit.avoidable)),
            _thinned(self._plot),
            _cents(self._side_expected),
            _cents(side_luck),
        )

    def _parts(self, luck: float) -> tuple[Part, ...]:
        expected, side = self._expected - self._side_expected, round(self._side_expected)
        edge, totals = tr("The house edge") if expected <= 0 else tr("The player's edge"), self._totals
        share = trn(
            "{some} of {count} decision",
            "{some} of {count} decisions",
            totals.decisions,
            some=show_number(totals.mistakes),
        )
        parts = [
            Part(edge, round(expected), tr("what best play averages, on these shoes")),
            Part(tr("Mistakes"), -totals.shown, share),
        ]
        if totals.differed:
            words = trn(
                "{count} decision where exact play differs; not marked",
                "{count} decisions where exact play differs; not marked",
                totals.differed,
            )
            parts.append(Part(tr("Hidden in the shoe"), -round(totals.hidden), words))
        if self._unchosen:
            words = trn(
                "{count} move made by the clock or by leaving; not marked",
                "{count} moves made by the clock or by leaving; not marked",
                self._unchosen,
            )
            parts.append(Part(tr("The clock"), -round(self._clock), words))
        if self._side_bets:
            words = trn("what {count} side bet averages", "what {count} side bets average", self._side_bets)
            parts.append(Part(tr("Side bets: the edge"), side, words))
            parts.append(Part(tr("Side bets: luck"), self._side_net - side, tr("how the cards fell")))
        # Luck takes up the rounding, so that the lines add up.
        rest = self._net - sum(part.cents for part in parts)
        return (*parts, Part(tr("Luck"), rest, _luck(luck / math.sqrt(self._variance or 1), len(self._plot))))


def _cents(amount: float) -> float:
    return round(amount, 3) or 0.0


def _luck(deviations: float, rounds: int) -> str:
    if rounds < 10:
        return tr("how the cards fell")
    if abs(deviations) < 0.25:
        return tr("about average cards")
    share = show_percent(min(0.5 + 0.5 * math.erf(abs(deviations) / math.sqrt(2)), 0.99))
    if deviations > 0:
        return tr("better cards than in about {share} of such sittings", share=share)
    return tr("worse cards than in about {share} of such sittings", share=share)


def _habit(cell: str, right: Move, mistakes: Sequence[_Mistake]) -> Habit:
    ranked = sorted(mistakes, key=lambda mistake: -mistake.mark.avoidable)
    played = Counter(_label(one, one.decision.move) for one in ranked).most_common()
    worst, cents = ranked[0], sum(round(one.mark.avoidable) for one in ranked)
    times = (
        trn("{count} time", "{count} times", len(ranked)) if ranked[2:] else tr("twice") if ranked[1:] else tr("once")
    )
    terms = {"right": _label(worst, right), "played": one_of(label for label, _ in played), "cost": show_cost(cents)}
    return Habit(
        show_situation(cell),
        tr("{right} was better than {played}: {times}, for {cost}.", times=times, **terms),
        advise_turn(worst.decision.state, right).reason,
        len(ranked),
        _cents(sum(one.mark.avoidable for one in ranked)),
        tuple(
            sorted((_instance(one, right) for one in ranked[:MOST_INSTANCES]), key=lambda one: (one.round, one.move))
        ),
        # The latest, so that a habit goes back into the drills only if it has come up again.
        next((one.mark.slip for one in reversed(mistakes) if one.mark.slip), None),
        cents,
    )


def _label(mistake: _Mistake, move: Move) -> str:
    assert mistake.decision.state.turn
    return words_for(move, mistake.decision.state.turn.moves).label


def _instance(mistake: _Mistake, right: Move) -> Instance:
    state, move, _ = mistake.decision
    assert state.turn
    hand, up = show_hand(state.seat(state.turn.seat).hands[state.turn.hand].cards), show_card(state.dealer[0])
    terms = {"move": _label(mistake, move), "cost": show_cost(mistake.mark.avoidable)}
    words = tr("{move} on {hand} against {card}: {cost}", hand=hand, card=up, **terms)
    note = tr(
        "{right} was better than {move}: that mistake cost {cost} on average.", right=_label(mistake, right), **terms
    )
    return Instance(mistake.round, words, _cents(mistake.mark.avoidable), mistake.place, right, note)


def _thinned(plot: Sequence[Point]) -> tuple[Point, ...]:
    """Each point that is kept stands for the rounds since the one before."""
    step = math.ceil(len(plot) / MOST_POINTS) or 1
    runs = (plot[start : start + step] for start in range(0, len(plot), step))
    return tuple(Point(run[-1].round, run[-1].net, run[-1].worth, any(one.mistake for one in run)) for run in runs)
