"""The replies to a page's `drill` and `count`. The page keeps the progress, and sends it with each request."""

from random import Random

from blackjack_protocol import State
from blackjack_protocol.game.counting import system_named
from blackjack_protocol.rules import make_rules
from blackjack_protocol.view.counts import ASK, count_words, on_guess, time_to_ask
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.wire import replies, requests
from blackjack_protocol.wire.progress import Progress, Unreadable, pack, unpack

from ..advisor.rounds import round_value
from .drills.course import Course, score


def drilled(request: requests.Drill) -> replies.DrillReply:
    rules = make_rules(overrides=request.rules)
    course = Course(request.kind, rules, system_named(request.system or "hi-lo"), request.skill)
    try:
        progress, set_aside = unpack(request.progress) if request.progress else Progress(), None
    except Unreadable as problem:
        progress, set_aside = Progress(), f"Your progress in this drill {problem}. It is set aside; you start afresh."
    progress.add(slip for slip in request.slips or () if slip.topic == course.topic)
    topic, today = progress.topic(course.topic), request.day
    feedback = course.mark(topic, today, *request.answer) if request.answer else None
    return replies.DrillReply(
        request.id,
        f"{course.title}, {course.setting}",
        describe_rules(rules).of_play,
        pack(progress),
        score(topic, today),
        question=None if request.mastery else course.ask(topic, today, Random()),
        feedback=feedback,
        mastery=course.mastery(topic, today) if request.mastery else None,
        set_aside=set_aside,
    )


def counted(request: requests.Count, state: State) -> replies.CountReply:
    system = system_named(request.system or "hi-lo")
    edge = round_value(state.rules, state.shoe.seen) if state.phase == "betting" else None
    feedback = None if request.guess is None else on_guess(state, system, request.guess)
    question = ASK if time_to_ask(state) else None
    return replies.CountReply(request.id, request.table, count_words(state, system, edge), question, feedback)
