"""The replies to `advise`, `drill` and `count`. A page keeps its progress, and sends it with each `drill`."""

import base64
import zlib
from random import Random

import msgspec

from blackjack_protocol import State
from blackjack_protocol.game.counting import system_named
from blackjack_protocol.game.state import Turn
from blackjack_protocol.rules import SideBet, make_rules
from blackjack_protocol.text import listed, sentences, show_percent, tr
from blackjack_protocol.view.counts import ASK, count_words, on_guess, shuffle_news, time_to_ask
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.view.side_bets import SIDE_BETS
from blackjack_protocol.wire import replies, requests
from blackjack_protocol.wire.progress import Progress, Unreadable, read_progress

from ..advisor import advise_turn
from ..advisor.advice import MAY_RUN_OUT
from ..advisor.chart import chart_move
from ..advisor.rounds import round_value
from ..advisor.side_bets import side_values
from .drills.course import Course, score
from .lessons import lesson_of

_MOST_PACKED, _MOST_UNPACKED = 6000, 64 * 1024


def advised(request: requests.Advise, state: State, turn: Turn) -> replies.Advice:
    chart = chart_move(state.rules, state.seat(turn.seat).hands[turn.hand].cards, state.dealer[0], turn.moves)
    verdict = advise_turn(state)
    lesson = request.standard and lesson_of(state, verdict, request.standard, system_named(request.system or "hi-lo"))
    return replies.Advice(request.id, request.table, turn.turn, *verdict, chart, lesson)


def odds(request: requests.Advise, state: State) -> replies.Odds:
    """The answer to `advise` between rounds, at a table with side bets."""
    rules, seen = state.rules, state.cards_out
    short = 52 * rules.decks - len(seen) <= 2 * rules.spots * len(state.seats)

    def words(bet: SideBet, value: float) -> str:
        terms = {"bet": SIDE_BETS[bet].label, "share": show_percent(abs(value), 1)}
        if value > 0:
            return sentences(tr("{bet} now gains {share} of its stake on average.", **terms), short and MAY_RUN_OUT)
        return sentences(tr("{bet} now loses {share} of its stake on average.", **terms), short and MAY_RUN_OUT)

    values = side_values(rules, seen)
    return replies.Odds(request.id, request.table, values, {bet: words(bet, value) for bet, value in values.items()})


def drilled(request: requests.Drill) -> replies.DrillReply:
    rules = make_rules(overrides=request.rules)
    course = Course(request.kind, rules, system_named(request.system or "hi-lo"), request.skill)
    try:
        progress, set_aside = unpack(request.progress) if request.progress else Progress(), None
    except Unreadable as problem:
        progress, set_aside = Progress(), sentences(problem.message, tr("It is set aside; you start afresh."))
    progress.add(slip for slip in request.slips or () if slip.topic == course.topic)
    topic, today = progress.topic(course.topic), request.day
    feedback = course.mark(topic, today, *request.answer) if request.answer else None
    return replies.DrillReply(
        request.id,
        listed([course.title, course.setting]),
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
    edge = round_value(state.rules, state.cards_out) if state.phase == "betting" else None
    feedback = None if request.guess is None else on_guess(state, system, request.guess)
    question = str(ASK) if time_to_ask(state) else None
    news = shuffle_news(state)
    words = sentences(news, count_words(state, system, edge))
    return replies.CountReply(request.id, request.table, words, question, feedback, news or None)


def pack(progress: Progress) -> str:
    """The page must be able to send it back, so the oldest mistakes told give way where it is too long."""
    while True:
        packed = base64.b64encode(zlib.compress(msgspec.json.encode(progress))).decode()
        if len(packed) < _MOST_PACKED or not any(topic.told for topic in progress.topics.values()):
            return packed
        for topic in progress.topics.values():
            del topic.told[:20]


def unpack(text: str) -> Progress:
    try:
        json = zlib.decompressobj().decompress(base64.b64decode(text, validate=True), _MOST_UNPACKED)
    except (ValueError, zlib.error):
        json = b""
    return read_progress(json)
