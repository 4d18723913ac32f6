"""In the pseudo-language, nothing that teaches is left outside the catalogue."""

from datetime import date
from itertools import combinations_with_replacement
from random import Random

import pytest

from blackjack_clients.coach.coach import Tally, hint
from blackjack_clients.terminal.train.draw import Asked, draw_drill, draw_header, draw_mastery
from blackjack_clients.terminal.train.review import review_lines
from blackjack_clients.terminal.train.sitting import Sitting
from blackjack_protocol import PRESETS, BadInput, Rules, State, fold
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.game.round import rounds_of
from blackjack_protocol.text import speaking
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.progress import Topic
from blackjack_server.advisor import advise
from blackjack_server.advisor.position import typed_position
from blackjack_server.teaching.answers import advised, counted, drilled, odds
from blackjack_server.teaching.drills.course import Course
from blackjack_server.teaching.review import Reviewer, players_of
from tests.support.hands import player
from tests.support.learners import dealer_copier, played
from tests.support.pseudo import english_in, pseudo_language

NAMES = ("Ann", "Hi-Lo", "Red", "classic", "Enter", "Ds", "Rs", "Rp")


@pytest.fixture
def pseudo():
    with speaking(pseudo_language()):
        yield


def outside(*texts):
    assert any(texts)
    return english_in("\n".join(texts), *NAMES)


def test_every_reason(pseudo):
    for rules in (PRESETS["european"], Rules(surrender=True, insurance=True)):
        for cards in combinations_with_replacement("A268T", 2):
            for position in (typed_position(cards, up, rules) for up in "6TA"):
                assert outside(*hint(advise(position)), *hint(advise(position, insurance=position.insurable))) == []


@pytest.mark.parametrize("standard", ["chart", "index", "exact"])
def test_hints_the_tally_and_the_review(standard):
    rules = {"insurance": True, "charlie": 5, "early_surrender": "any", "side_bets": ["21+3"]}
    felt, tally, state = (
        played(dealer_copier, 30, {"side": {"21+3": 100}}, decks=1, seats=1, **rules),
        Tally(player("Ann").id),
        State(),
    )
    with speaking(pseudo_language()):
        for commit in felt.commits:
            if state.turn:
                asking = requests.Advise(id="1", table="t", standard=standard)
                tally.advice = told = advised(asking, state, state.turn)
                count = counted(requests.Count(id="2", table="t", guess="1"), state)
                marks = [mark.words for mark in told.lesson.marks.values()]
                assert outside(*hint(told, told.lesson.note), *marks, count.words, count.feedback.words) == []
            tally.follow(state, commit)
            state = fold(state, commit)
        assert outside(*odds(asking, state).words.values()) == []
        rounds = list(rounds_of(felt.commits))
        reviewer = Reviewer(state.rules, players_of(rounds)[0], standard, SYSTEMS["hi-lo"])
        reviewer.add(rounds)
        report = reviewer.report()
        instances = [instance.words for habit in report.habits for instance in habit.instances]
        assert outside(*tally.summary(), *review_lines(report, len(report.habits) - 1, 100), *instances) == []
    assert (tally.mistakes, tally.avoidable) == (report.mistakes, pytest.approx(report.avoidable, abs=0.001))


@pytest.mark.parametrize("kind", ["strategy", "count", "index"])
@pytest.mark.parametrize("system", ["hi-lo", "red-7"])
def test_a_drill_on_the_screen(pseudo, kind, system):
    sitting = Sitting(Course(kind, Rules(insurance=True, surrender=True), SYSTEMS[system]), seed=1)
    for _ in range(8):
        question = sitting.ask()
        with pytest.raises(BadInput) as refused:
            sitting.answer(question, "??")
        feedback = sitting.answer(question, question.choices[-1].answer if question.choices else "1")
        for asked in (Asked(question, remark=refused.value.message), Asked(question, feedback=feedback)):
            assert outside(*(row.text for row in (draw_header(sitting, 100), *draw_drill(asked, 100, 30)))) == []
    mastery = sitting.mastery()
    shown = "\n".join(row.text for row in draw_mastery(mastery, 100))
    assert outside(shown.replace(mastery.days[0].day, ""), *sitting.summary()) == []


def test_stored_progress_is_the_same_in_every_language():
    def learnt():
        course, topic, chance = Course("strategy", Rules(), SYSTEMS["hi-lo"]), Topic(), Random(1)
        for _ in range(5):
            course.mark(topic, date.min, course.ask(topic, date.min, chance).ticket, "stand")
        return topic

    with speaking(pseudo_language()):
        translated = learnt()
    assert translated == learnt()


def test_a_pages_drill():
    asking = {"id": "1", "kind": "count", "skill": "true", "system": "red-7", "day": date.min, "progress": "damaged"}
    with speaking(pseudo_language()):
        reply = drilled(requests.Drill(**asking))
        assert outside(reply.title, reply.score, reply.set_aside, reply.question.setting, reply.question.words) == []
        with pytest.raises(BadInput) as refused:
            drilled(requests.Drill(**asking, answer=(reply.question.ticket, "??")))
        assert outside(refused.value.message) == []
    assert (drilled(requests.Drill(**asking))).score == "No answers yet today."
