"""What the drills ask, when, and how they mark it."""

import re
from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from blackjack_protocol import PRESETS, BadInput, Rules
from blackjack_protocol.game.counting import SYSTEMS, tag
from blackjack_protocol.game.strategy import row_of
from blackjack_protocol.view.counts import given_number
from blackjack_protocol.wire.lessons import Slip
from blackjack_protocol.wire.progress import Progress, Topic
from blackjack_server.advisor.chart import chart_move
from blackjack_server.teaching.drills.count import show_tags
from blackjack_server.teaching.drills.course import Course
from blackjack_server.teaching.drills.spacing import is_due, record, stage_of
from blackjack_server.teaching.lessons import cell_name

TODAY = date(2026, 12, 25)
HI_LO = SYSTEMS["hi-lo"]


class Learner:
    def __init__(self, kind="strategy", rules=PRESETS["classic"], system=HI_LO, skill=None):
        self.course, self.topic, self.chance, self.day = Course(kind, rules, system, skill), Topic(), Random(1), TODAY

    def slip(self, slip):
        Progress(topics={slip.topic: self.topic}).add([slip])

    def ask(self):
        self.question = self.course.ask(self.topic, self.day, self.chance)
        return self.question

    @property
    def fact(self):
        return self.question.ticket.split("|")[0]

    def answer(self, given):
        return self.course.mark(self.topic, self.day, self.question.ticket, str(given))

    def peek(self):
        """The right answer, with nothing recorded."""
        guess = self.question.choices[0].answer if self.question.choices else "0"
        return self.course.mark(Topic(), self.day, self.question.ticket, guess).answer

    def miss(self):
        return self.answer(next(one.answer for one in self.question.choices if one.answer != self.peek()))

    def facts_of(self, questions):
        """Those asked in a faultless run."""
        return [(self.ask(), self.answer(self.peek()), self.fact)[2] for _ in range(questions)]


@pytest.mark.parametrize("preset", ["vegas", "simple", "european"])
def test_each_hand_lies_in_its_cell_and_the_answer_is_the_charts(preset):
    learner = Learner(rules=PRESETS[preset])
    for _ in range(30):
        question = learner.ask()
        right = chart_move(PRESETS[preset], question.cards, question.dealer, [one.answer for one in question.choices])
        cell = "insurance" if right == "decline" else cell_name(row_of(question.cards), question.dealer)
        assert learner.fact == f"{cell}: {right}"
        assert learner.answer(right).right
    assert len(learner.topic.facts) == 30


def test_a_miss_gets_the_rule_and_the_reason_and_comes_back_soon_with_other_cards():
    learner = Learner()
    learner.slip(Slip("strategy", "hard 12 v 5: stand", 3))
    first = learner.ask()
    feedback = learner.answer(" HIT ")
    assert (first.why, feedback.words) == ("From your play", "Wrong: the answer is Stand, not Hit.")
    assert feedback.reasons[0] == "Hard 12: Stand against 4 to 6; otherwise Hit."
    assert "the dealer busts" in feedback.reasons[1]
    asked = learner.facts_of(40)
    second, third = (number for number, fact in enumerate(asked) if fact == "hard 12 v 5: stand")
    assert 3 <= second <= 8
    assert 10 < third - second < 20
    learner.slip(Slip("strategy", "hard 12 v 5: stand", 3))
    assert len({frozenset(card[0] for card in learner.ask().cards) for _ in range(10)}) > 3


def test_mistakes_from_play_come_first_by_cost_and_those_of_other_rules_wait():
    learner = Learner()
    for fact, loss in (("hard 13 v 2: stand", 2), ("hard 16 v 10: surrender", 90), ("pair 8 v 6: split", 40)):
        learner.slip(Slip("strategy", fact, loss))
    learner.slip(Slip("strategy", "soft 18 v 4: stand", 10))
    assert learner.facts_of(2) == ["pair 8 v 6: split", "soft 18 v 4: stand"]
    assert len(learner.question.cards) == 3
    assert learner.facts_of(1) == ["hard 13 v 2: stand"]
    assert "hard 16 v 10: surrender" not in learner.facts_of(20)


def test_what_is_known_comes_back_after_ever_more_days_and_cramming_does_not_count():
    topic, due_on = Topic(), []
    record(topic, "fact", True, 0, TODAY)
    for days in range(40):
        due_on += [days] * is_due(topic, "fact", TODAY + timedelta(days))
        record(topic, "fact", True, 0, TODAY + timedelta(days))
    assert (due_on, stage_of(topic, "fact")) == ([1, 4, 11, 32], "mastered")
    record(topic, "fact", False, 0, TODAY + timedelta(40))
    assert stage_of(topic, "fact") == "missed"


def test_yesterdays_facts_are_reviewed_among_the_new_and_the_trend_has_both_days():
    learner = Learner()
    yesterday = set(learner.facts_of(10))
    learner.day += timedelta(1)
    assert "10 due now." in learner.course.mastery(learner.topic, learner.day).words
    assert yesterday < set(learner.facts_of(30))
    learner.ask()
    learner.miss()
    mastery = learner.course.mastery(learner.topic, learner.day)
    assert [(day.day, day.asked, day.percent) for day in mastery.days] == [("Dec 25", 10, 100), ("Dec 26", 31, 96)]
    assert {key.stage: key.count for key in mastery.legend if key.count} == {"new": 309, "missed": 1, "known": 30}


def test_what_is_no_answer_is_refused_and_not_recorded():
    learner = Learner()
    learner.ask()
    for given, words in (("x", "'x' is no move. Type h for Hit"), ("r", "Surrender is not open here.")):
        with pytest.raises(BadInput, match=words):
            learner.answer(given)
    for ticket in ("", "hard 99 v 2: hit|0|1", "hard 20 v 2: hit|0|1", "hard 12 v 2: hit|9|1"):
        with pytest.raises(BadInput, match="not from this drill"):
            learner.course.mark(learner.topic, TODAY, ticket, "h")
    assert learner.topic == Topic()


@pytest.mark.parametrize(
    ("typed", "number"), [("+3", 3), (" − 2 ", -2), ("1,5", 1.5), ("2½", 2.5), ("2 1/2 decks", 2.5), ("-.5", -0.5)]
)
def test_numbers_are_read_as_people_type_them(typed, number):
    assert given_number(typed) == number


@pytest.mark.parametrize("typed", ["", "nan", "1e9", "1.2.3", "9" * 5000])
def test_what_is_no_number_is_refused(typed):
    with pytest.raises(BadInput, match="is no number"):
        given_number(typed)


def numbers_in(text):
    return [float(found) for found in re.findall(r"[-+]?\d+(?:\.\d+)?", text)]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_each_skill_is_marked_by_what_the_question_shows_and_gets_harder(system):
    running, decks, true = (Learner("count", system=system, skill=skill) for skill in ("running", "decks", "true"))
    for _ in range(8):
        question = running.ask()
        assert running.answer(numbers_in(question.setting)[0] + sum(tag(system, card) for card in question.flash)).right
        assert decks.answer(round(6 * (1 - decks.ask().tray) * 4) / 4).right
        count, left, average = [*numbers_in(true.ask().setting), 0][:3]
        assert true.answer((count - average) // left).right
    assert len(question.flash) == 40
    assert not decks.answer(round(6 * (1 - decks.ask().tray) + 0.4, 1)).right
    assert running.ask() and running.answer(999).reasons[1] == show_tags(system)
    mixed = Counter(Learner("count", system=system).facts_of(30))
    assert len(mixed) == (4 if system.balanced else 2)


def test_the_tags_are_told_in_runs():
    assert show_tags(SYSTEMS["red-7"]) == "Red 7: 2 to 6 = +1; 7 to 9 = 0; 10 and A = -1. But a red 7 = +1."


def test_an_index_play_is_asked_on_both_sides_of_its_index():
    learner, answers = Learner("index"), {}
    for _ in range(30):
        learner.slip(Slip("index hi-lo", "hard 15 v 10", 1))
        [count] = numbers_in(learner.ask().setting)
        answers[count] = learner.peek()
    assert answers == {1: "hit", 2: "hit", 3: "hit", 4: "stand", 5: "stand", 6: "stand"}
    assert learner.miss().reasons[0] == "Hard 15 against 10: Stand at a true count of +4 or more; below that, Hit."


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_system_has_index_plays(system):
    learner = Learner("index", Rules(insurance=True, surrender=True), system)
    assert len(set(learner.facts_of(3))) == 3
    assert ("true count" if system.balanced else "running count") in learner.question.setting


async def test_a_page_drills_through_any_server_with_the_progress_that_it_keeps(start_server, wire_to, tmp_path):
    one, other = [await wire_to(await start_server(tmp_path / name)) for name in ("one", "other")]
    asking = {"kind": "strategy", "day": "2026-12-25", "rules": {"surrender": True}}
    first = await one.ask(
        "drill", **asking, slips=[{"topic": "strategy", "fact": "hard 16 v 10: surrender", "loss": 4}]
    )
    second = await other.ask("drill", **asking, progress=first["progress"], answer=[first["question"]["ticket"], "r"])
    assert (second["feedback"]["words"], second["score"]) == ("Right: Surrender.", "Today: 1 right of 1 answer (100%).")
    mastery = (await one.ask("drill", **asking, progress=second["progress"], mastery=True))["mastery"]
    assert mastery["grids"][0]["rows"][16 - 5]["squares"][8] == {"text": "R", "stage": "learning"}
    assert "is damaged" in (await one.ask("drill", **asking, progress=second["progress"][9:]))["set_aside"]
    for wrong, code in (
        ({"rules": {"decks": 99}}, "bad_rules"),
        ({"system": "tarot"}, "bad_request"),
        ({"day": "today"}, "bad_request"),
        ({"answer": ["|", "h"]}, "bad_request"),
    ):
        assert (await one.ask("drill", **asking | wrong))["code"] == code


def test_the_index_drill_teaches_the_best_first_and_says_when_a_second_rule_holds():
    assert Learner("index", Rules(insurance=True)).facts_of(3) == ["insurance", "hard 16 v 10", "hard 15 v 10"]
    learner = Learner("index", Rules(surrender=True))
    learner.slip(Slip("index hi-lo", "hard 16 v 10", 1))
    learner.ask()
    surrender, stand, *_ = learner.miss().reasons
    assert "cannot" not in surrender
    assert stand.endswith("below that, Hit. That is for when you cannot surrender.")


@pytest.mark.parametrize(
    ("rules", "fact", "cards", "words"),
    [
        (Rules(charlie=5), "hard 15 v 6: hit", 4, "Stand (Hit from 4 cards) against 2 to 6"),
        (Rules(early_surrender="any"), "hard 6 v A: surrender", 2, "Hard 6: Surrender against A; otherwise Hit."),
    ],
)
def test_a_charlie_and_an_early_surrender_are_drilled(rules, fact, cards, words):
    learner = Learner(rules=rules)
    learner.slip(Slip("strategy", fact, 1))
    assert (len(learner.ask().cards), learner.fact) == (cards, fact)
    assert words in learner.miss().reasons[0]
