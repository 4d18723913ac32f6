"""The marks for a table's open turn."""

from blackjack_protocol import State
from blackjack_protocol.game.counting import System, count_of
from blackjack_protocol.view.marks import Advised, lesson_for
from blackjack_protocol.wire.lessons import Lesson, Standard

from ..advisor.chart import chart_move
from ..advisor.indices import index_move


def lesson_of(state: State, advice: Advised, standard: Standard, system: System) -> Lesson:
    assert state.turn
    rules, cards = state.rules, state.seat(state.turn.seat).hands[state.turn.hand].cards
    up, legal, index = state.dealer[0], state.turn.moves, None
    if standard == "index":
        index = index_move(rules, system, cards, up, legal, count_of(system, rules.decks, state.shoe.seen).acting)
    return lesson_for(state, advice, standard, chart_move(rules, cards, up, legal), index, system.name)
