"""Which question comes next, the mark for its answer, and the progress so far: the same for terminal and page."""

from collections.abc import Iterator, Mapping
from datetime import date
from random import Random

from msgspec.structs import replace

from blackjack_protocol import PRESETS, BadInput, Rules
from blackjack_protocol.game.counting import System
from blackjack_protocol.text import ENGLISH, LANGUAGE, Lazy, lazy_tr, show_number, show_percent, tr, trn
from blackjack_protocol.view.rules import show_preset
from blackjack_protocol.wire.drills import Day, Feedback, Kind, Legend, Mastery, Question, Skill, Stage
from blackjack_protocol.wire.progress import KNOWN, TOP, Topic

from ...advisor.chart import of_play
from .count import CountDrill
from .drill import Drill
from .index import IndexDrill
from .spacing import is_due, record
from .strategy import StrategyDrill

DAYS_SHOWN = 14
_LEGEND: Mapping[Stage, tuple[str, Lazy]] = {
    "new": ("", lazy_tr("not asked")),
    "missed": ("!", lazy_tr("missed")),
    "learning": ("~", lazy_tr("learning")),
    "known": ("+", lazy_tr("known")),
    "mastered": ("*", lazy_tr("mastered")),
}
_MISSED_FIRST, _DUE_FIRST = 0.75, 0.6
"""How often each goes ahead of what is new, so that a bad run does not stop all progress."""


class Course:
    def __init__(self, kind: Kind, rules: Rules, system: System, skill: Skill | None = None) -> None:
        drills: Mapping[Kind, Drill] = {
            "strategy": StrategyDrill(rules),
            "count": CountDrill(rules, system, skill),
            "index": IndexDrill(rules, system),
        }
        self._drill = drills[kind]
        self.topic, self.title = self._drill.topic, self._drill.title
        self.setting = (
            tr("{preset} rules", preset=show_preset(PRESETS[preset]))
            if (preset := preset_like(rules))
            else tr("custom rules")
        )

    def ask(self, topic: Topic, today: date, chance: Random) -> Question:
        for fact, why in self._facts(topic, today, chance) if self._drill.spaced else self._skills(topic, chance):
            level = topic.facts[fact].level if fact in topic.facts else 0
            ticket = f"{fact}|{level}|{chance.getrandbits(32):x}"
            if exercise := self._drill.exercise(fact, level, Random(ticket)):
                return replace(exercise.question, ticket=ticket, why=why)
        raise BadInput(lazy_tr("Under these rules the count changes no play that is worth learning. Try other rules."))

    def mark(self, topic: Topic, today: date, ticket: str, given: str) -> Feedback:
        """Raises `BadInput`, and records nothing, for what is no answer."""
        fact, level, *_ = (*ticket.split("|"), "")
        exercise = level in map(str, range(TOP + 1)) and self._drill.exercise(fact, int(level), Random(ticket))
        if not exercise:
            raise BadInput(lazy_tr("That question is not from this drill. Ask for a new one."))
        feedback, loss = exercise.mark(given)
        record(topic, fact, feedback.right, loss, today, spaced=self._drill.spaced)
        return feedback

    def _facts(self, topic: Topic, today: date, chance: Random) -> Iterator[tuple[str, str]]:
        """The candidates in order, with why each is asked. Lazily, since the advisor must vouch for each."""
        memories = topic.facts
        due = [fact for fact in memories if is_due(topic, fact, today)]
        missed = [fact for fact in due if memories[fact].level < KNOWN]
        missed.sort(key=lambda fact: (memories[fact].due, -memories[fact].trouble))
        yield from ((fact, tr("From your play")) for fact in missed if not memories[fact].due)
        again = [(fact, tr("Missed before")) for fact in missed]
        troubles = {fact: 1.0 + memories[fact].trouble for fact in due if memories[fact].level >= KNOWN}
        reviews = [(fact, tr("Due for review")) for fact in _shuffled(troubles, chance)]
        yield from again if chance.random() < _MISSED_FIRST else ()
        yield from reviews if chance.random() < _DUE_FIRST else ()
        met = {fact.partition(": ")[0] for fact in memories}
        weights = self._drill.weights()
        for subject in sorted(weights if self._drill.in_order else _shuffled(weights, chance), key=met.__contains__):
            if (fact := self._drill.fact_of(subject)) and fact not in memories:
                yield fact, tr("New")
        yield from again + reviews
        latest = list(memories)[-3:]
        shaky = {fact: (1 + memory.trouble) / 2**memory.level for fact, memory in memories.items()}
        yield from ((fact, tr("Practice")) for fact in sorted(_shuffled(shaky, chance), key=latest.__contains__))

    def _skills(self, topic: Topic, chance: Random) -> Iterator[tuple[str, str]]:
        """Each in turn at first, and then the weakest most often."""
        weights = self._drill.weights()
        levels = {skill: topic.facts[skill].level for skill in weights if skill in topic.facts}
        yield from ((skill, tr("New")) for skill in weights if skill not in levels)
        weak = {skill: weights[skill] * (TOP + 2 - level) for skill, level in levels.items()}
        for skill in _shuffled(weak, chance):
            yield skill, tr("Level {level} of {top}", level=levels[skill], top=TOP)

    def mastery(self, topic: Topic, today: date) -> Mastery:
        grids = self._drill.grids(topic)
        stages = [square.stage for grid in grids for row in grid.rows for square in row.squares]
        legend = tuple(Legend(stage, sign, str(label), stages.count(stage)) for stage, (sign, label) in _LEGEND.items())
        known = stages.count("known") + stages.count("mastered")
        knows = tr("{drill}: you know {known} of {total}.", drill=self.title, known=known, total=len(stages))
        words = [knows, score(topic, today)]
        if self._drill.spaced:
            facts = (self._drill.fact_of(subject) for subject in self._drill.weights())
            due = sum(fact in topic.facts and is_due(topic, fact, today) for fact in facts if fact)
            words += [trn("{count} due now.", "{count} due now.", due)] if due else []
        days = sorted(topic.days.items())[-DAYS_SHOWN:]
        trend = (Day(_show_day(day), asked, _percent(right, asked)) for day, (asked, right) in days)
        return Mastery(tuple(words), grids, legend, tuple(trend))


def preset_like(rules: Rules) -> str | None:
    """The preset that is drilled alike, if any: stakes and clocks make no other game."""
    game = of_play(rules), rules.insurance
    return next((name for name, preset in PRESETS.items() if (of_play(preset), preset.insurance) == game), None)


def score(topic: Topic, today: date) -> str:
    asked, right = topic.days.get(today, (0, 0))
    if not asked:
        return tr("No answers yet today.")
    words = {"right": show_number(right), "share": show_percent(_percent(right, asked) / 100)}
    return trn(
        "Today: {right} right of {count} answer ({share}).",
        "Today: {right} right of {count} answers ({share}).",
        asked,
        **words,
    )


def _show_day(day: date) -> str:
    if (language := LANGUAGE.get()) is ENGLISH:
        return f"{day:%b} {day.day}"
    from babel.dates import format_skeleton

    return format_skeleton("MMMd", day, locale=language.tag)


def _percent(right: int, asked: int) -> int:
    """Rounded down, so that only a faultless day reads as 100."""
    return min(100 * right // max(asked, 1), 100)


def _shuffled(weights: Mapping[str, float], chance: Random) -> list[str]:
    """A draw without replacement, in which the heavier tend to come first."""
    return sorted(weights, key=lambda name: chance.expovariate(weights[name]))
