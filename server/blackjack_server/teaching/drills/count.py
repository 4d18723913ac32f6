"""A counter's skills: each card's value, the running count, the decks left and the true count."""

from collections.abc import Mapping
from itertools import accumulate
from random import Random

from blackjack_protocol import Rules
from blackjack_protocol.cards import DECK, show_card, show_cards
from blackjack_protocol.game.counting import System, running_count, show_count, tag, true_count
from blackjack_protocol.text import Lazy, all_of, lazy_tr, listed, sentences, show_number, tr, trc, trn
from blackjack_protocol.view.counts import ASK, given_number, on_number, show_decimal
from blackjack_protocol.wire.drills import Feedback, Grid, Line, Question, Skill, Square
from blackjack_protocol.wire.progress import TOP, Topic

from .drill import Exercise, spans
from .spacing import stage_of

_SKILLS: Mapping[Skill, Lazy] = {
    "values": lazy_tr("Card values"),
    "running": lazy_tr("Running count"),
    "decks": lazy_tr("Decks left"),
    "true": lazy_tr("True count"),
}
_CARDS_AT_LEVEL = (6, 8, 10, 14, 18, 26, 40)


class CountDrill:
    spaced = in_order = False

    def __init__(self, rules: Rules, system: System, skill: Skill | None = None) -> None:
        self._decks, self._system, self._skill = rules.decks, system, skill
        self.topic, self.title = f"count {system.name}", tr("Counting, {system}", system=system.title)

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
        asked = trn(
            "What does {cards} add to the count?",
            "What do {cards} add to the count?",
            len(cards),
            cards=show_cards(cards),
        )
        value, tags = sum(tag(self._system, card) for card in cards), show_tags(self._system)
        return _exact(Question("", asked, "" if level else tags, cards=cards), value, tags)

    def _running(self, level: int, chance: Random) -> Exercise:
        cards = tuple(chance.sample(DECK * self._decks, _CARDS_AT_LEVEL[level]))
        start = running_count(self._system, self._decks) + (chance.randint(-6, 6) if level > 2 else 0)
        stands = tr("The count stands at {number}.", number=show_count(start))
        setting = sentences(stands, trn("Count {count} card.", "Count {count} cards.", len(cards)))
        counts = [start + added for added in accumulate(tag(self._system, card) for card in cards)]
        steps = listed(f"{show_card(card)} {show_count(count)}" for card, count in zip(cards, counts, strict=True))
        reason = tr("After each card: {counts}.", counts=steps)
        return _exact(Question("", str(ASK), setting, flash=cards), counts[-1], reason, show_tags(self._system))

    def _decks_left(self, level: int, chance: Random) -> Exercise:
        size = 52 * self._decks
        dealt = chance.randint(size // 10, size * 85 // 100)
        left, within = (size - dealt) / 52, (0.5 if self._decks > 2 else 0.25) / (1 + (level > 3))
        full = trn("{count} deck would fill the tray.", "{count} decks would fill the tray.", self._decks)
        setting = sentences(tr("These are the discards."), full)
        asked = tr("How many decks are left, to within {margin}?", margin=show_decimal(within))
        held = trn("The tray holds {count} card.", "The tray holds {count} cards.", dealt)
        used = tr("In decks, that is {used} of {all}.", used=show_number(dealt / 52, 2), all=self._decks)

        def mark(text: str) -> tuple[Feedback, int]:
            right = abs((given := given_number(text)) - left) <= within + 1e-9
            return on_number(right, show_number(left, 2), show_decimal(given), [sentences(held, used)]), 0

        return Exercise(Question("", asked, setting, tray=round(dealt / size, 3)), mark)

    def _true(self, level: int, chance: Random) -> Exercise:
        """An unbalanced count drifts up by so much a deck. Taking that out gives it a true count too."""
        step = 1 if self._decks > 2 and level < 2 else 0.5 if self._decks > 1 else 0.25
        left = step * chance.randint(1, round(self._decks / step) - 1)
        drift = sum(tag(self._system, card) for card in DECK)
        expected = running_count(self._system, self._decks) + drift * (self._decks - left)
        running = round(expected + chance.uniform(-4 if level else 0, 7) * left * max(self._system.tags))
        decks, lead, average = show_decimal(left), running - expected, show_count(expected)
        setting = [tr("The running count is {number}.", number=show_count(running))]
        setting.append(tr("Decks left: {decks}.", decks=decks))
        division = f"{show_count(lead)} ÷ {decks} = {show_number(lead / left, 2, signed=True)}"
        reasons = [tr("{division}, and a true count is rounded down.", division=division)]
        if drift:
            setting.append(tr("The count's average at this depth is {average}.", average=average))
            rises = tr("This count rises by {drift} a deck.", drift=drift)
            reasons.insert(0, sentences(rises, setting[-1], tr("Divide only the difference.")))
        question = Question("", tr("What is the true count, rounded down?"), sentences(*setting))
        return _exact(question, true_count(lead, round(52 * left)), *reasons)

    def grids(self, topic: Topic) -> tuple[Grid, ...]:
        def line(skill: Skill) -> Line:
            level = tr("{number} of {total}", number=topic.facts[skill].level if skill in topic.facts else 0, total=TOP)
            return Line(str(_SKILLS[skill]), (Square(level, stage_of(topic, skill)),))

        lines = (line(skill) for skill in _SKILLS if skill in topic.facts or skill in self.weights())
        return (Grid(tr("Skill"), (tr("Level"),), tuple(lines)),)


def _exact(question: Question, right: float, *reasons: str) -> Exercise:
    def mark(text: str) -> tuple[Feedback, int]:
        given = given_number(text)
        return on_number(given == right, show_count(right), show_count(given), reasons), 0

    return Exercise(question, mark)


def show_tags(system: System) -> str:
    """`Hi-Lo: 2 to 6 = +1; 7 to 9 = 0; 10 and A = -1.`"""
    tags = trc("between the changes to the rules", "; ").join(
        f"{all_of(ranks)} = {show_count(value)}" for value, ranks in spans(lambda rank: tag(system, rank))
    )
    red = system.red_seven and tr("But a red 7 = {value}.", value=show_count(tag(system, "7H")))
    return sentences(f"{system.title}: {tags}.", red)
