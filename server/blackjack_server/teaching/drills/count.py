"""A counter's skills: each card's value, the running count, the decks left and the true count."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from random import Random

from blackjack_protocol import Rules
from blackjack_protocol.cards import DECK, Card, show_card
from blackjack_protocol.game.counting import System, running_count, show_count, tag, true_count
from blackjack_protocol.view.counts import ASK, given_number, on_number, show_tags
from blackjack_protocol.view.wording import plural
from blackjack_protocol.wire.drills import SKILLS, Grid, Line, Question, Skill, Square
from blackjack_protocol.wire.progress import TOP, Topic

from .drill import Exercise, Marked

_CARDS_AT_LEVEL = (6, 8, 10, 14, 18, 26, 40)


class CountDrill:
    spaced = False

    def __init__(self, rules: Rules, system: System, skill: Skill | None = None) -> None:
        self._decks, self._system, self._skill = rules.decks, system, skill
        self.topic, self.title = f"count {system.name}", f"Counting, {system.title}"

    def weights(self) -> Mapping[str, float]:
        if self._skill:
            return {self._skill: 1}
        # The point of an unbalanced system is to need no division.
        return {"values": 2, "running": 3} | ({"decks": 1, "true": 2} if self._system.balanced else {})

    def fact_of(self, subject: str) -> str:
        return subject

    def exercise(self, fact: str, level: int, chance: Random) -> Exercise | None:
        makers = {"values": self._value, "running": self._running, "decks": self._decks_left, "true": self._true}
        return makers[fact](level, chance) if fact in makers else None

    def _value(self, level: int, chance: Random) -> Exercise:
        """One card, and later two or three at a glance, which is how a table is counted."""
        cards = tuple(chance.sample(DECK, 1 + level // 3))
        asked = f"What {'does' if len(cards) == 1 else 'do'} {' '.join(map(show_card, cards))} add to the count?"
        value = sum(tag(self._system, card) for card in cards)
        return _exact(
            Question("", asked, "" if level else show_tags(self._system), cards=cards),
            value,
            lambda: [show_tags(self._system)],
        )

    def _running(self, level: int, chance: Random) -> Exercise:
        cards = tuple(chance.sample(DECK * self._decks, _CARDS_AT_LEVEL[level]))
        start = running_count(self._system, self._decks) + (chance.randint(-6, 6) if level > 2 else 0)
        setting = f"The count stands at {show_count(start)}. Count {plural(len(cards), 'card')}."
        question = Question("", ASK, setting, flash=cards)
        counts = list(accumulate((tag(self._system, card) for card in cards), initial=start))
        return _exact(question, counts[-1], lambda: [_card_by_card(cards, counts[1:]), show_tags(self._system)])

    def _decks_left(self, level: int, chance: Random) -> Exercise:
        size = 52 * self._decks
        dealt = chance.randint(size // 10, size * 85 // 100)
        left, within = (size - dealt) / 52, (0.5 if self._decks > 2 else 0.25) / (1 + (level > 3))
        setting = f"These are the discards. {plural(self._decks, 'deck')} would fill the tray."
        asked = f"How many decks are left, to within {within:g}?"

        def mark(text: str) -> Marked:
            reason = f"The tray holds {plural(dealt, 'card')}, which is {dealt / 52:.2f} of the {self._decks} decks."
            given = given_number(text)
            return Marked(on_number(abs(given - left) <= within + 1e-9, f"{left:.2f}", f"{given:g}", [reason]))

        return Exercise(Question("", asked, setting, tray=round(dealt / size, 3)), mark)

    def _true(self, level: int, chance: Random) -> Exercise:
        """An unbalanced count drifts up by so much a deck. Taking that out gives it a true count too."""
        step = 1 if self._decks > 2 and level < 2 else 0.5 if self._decks > 1 else 0.25
        left = step * chance.randint(1, round(self._decks / step) - 1)
        drift = sum(tag(self._system, card) for card in DECK)
        expected = running_count(self._system, self._decks) + drift * (self._decks - left)
        running = round(expected + chance.uniform(-4 if level else 0, 7) * left * max(self._system.tags))
        decks, lead = f"{left:g} deck{'' if left == 1 else 's'}", running - expected
        setting = f"The running count is {show_count(running)}, with {decks} left."
        true = true_count(lead, round(52 * left))
        reasons = [f"{show_count(lead)} ÷ {left:g} = {lead / left:+z.2f}, and a true count is rounded down."]
        if drift:
            average = f"This count rises by {drift:g} a deck, so here its average is {show_count(expected)}."
            setting += f" Its average at this depth is {show_count(expected)}."
            reasons.insert(0, f"{average} Divide only the difference.")
        return _exact(Question("", "What is the true count, rounded down?", setting), true, lambda: reasons)

    def grids(self, topic: Topic) -> tuple[Grid, ...]:
        def square(skill: Skill) -> Square:
            level = topic.facts[skill].level if skill in topic.facts else 0
            return Square(f"{level} of {TOP}", topic.stage(skill))

        skills = [skill for skill in SKILLS if skill in topic.facts or skill in self.weights()]
        return (Grid("Skill", ("Level",), tuple(Line(SKILLS[skill], (square(skill),)) for skill in skills)),)


def _exact(question: Question, right: float, reasons: Callable[[], Sequence[str]]) -> Exercise:
    def mark(text: str) -> Marked:
        given = given_number(text)
        return Marked(on_number(given == right, show_count(right), show_count(given), reasons()))

    return Exercise(question, mark)


def _card_by_card(cards: Sequence[Card], counts: Sequence[float]) -> str:
    steps = (f"{show_card(card)} {show_count(count)}" for card, count in zip(cards, counts, strict=True))
    return f"After each card: {', '.join(steps)}."
