"""Fair marks, on real turns."""

import pytest

from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.wire.lessons import Slip
from blackjack_server.advisor import advise_turn
from blackjack_server.teaching.lessons import lesson_of
from tests.support.hands import Felt

TEN_AND_TWO = "T 4 2 T 9 9"
"""The chart stands on 12 against 4, and with these very cards a hit is a shade better."""


def lesson(felt, standard="chart"):
    return lesson_of(felt.state, advise_turn(felt.state), standard, SYSTEMS["hi-lo"])


def dealt(cards, **rules):
    felt = Felt(cards, **rules)
    felt.bet()
    return felt


def test_where_the_shoe_disagrees_with_the_chart_both_are_said_and_neither_is_a_mistake():
    taught = lesson(dealt(TEN_AND_TWO))
    stand, hit, double = (taught.marks[move] for move in ("stand", "hit", "double"))
    assert taught.note == "The chart says Stand. This shoe favours Hit, by $0.01. Neither is a mistake."
    assert (stand.mistake, stand.avoidable, stand.slip, round(stand.cost)) == (False, 0, None, 1)
    assert stand.words == "The chart says Stand. So that was right. This shoe favours Hit, by $0.01."
    assert (hit.mistake, hit.cost, hit.words) == (False, 0, "The chart says Stand. But in this shoe Hit was no worse.")
    assert double.mistake
    assert double.cost == pytest.approx(double.avoidable + stand.cost)
    assert double.words.startswith("The chart says Stand. Stand was better than Double: that mistake cost $2.")
    assert double.slip == Slip("strategy", "hard 12 v 4: stand", 21, double.slip.mistake)


def test_against_exact_play_the_charts_move_can_be_a_mistake_but_is_never_drilled():
    stand = lesson(dealt(TEN_AND_TWO), "exact").marks["stand"]
    assert (stand.mistake, stand.slip, stand.avoidable) == (True, None, stand.cost)
    assert stand.words.startswith("The chart says Stand. But you are marked against exact play")


def test_where_all_agree_the_right_move_gets_no_words():
    taught = lesson(dealt("T 6 4 T"))
    assert (taught.move, taught.note, taught.marks["stand"].words) == ("stand", "", "")
    assert taught.marks["hit"].words.startswith("Stand was better than Hit: that mistake cost $1.48 on average. ")


def test_an_index_play_is_the_standard_only_for_those_who_count():
    felt = dealt("2 5 3 4 4 2 6 3 6 T A 9 7", decks=1, seats=1, insurance=True)
    felt.moves("hit hit hit stand")
    felt.bet()
    by_chart, by_index = lesson(felt), lesson(felt, "index")
    assert (by_chart.move, by_index.move) == ("decline", "insure")
    assert not any(mark.mistake for mark in by_chart.marks.values())
    assert by_index.marks["decline"].words.startswith("At this count the index play is Insure. Insure was better ")
    assert (by_index.marks["decline"].slip.topic, by_index.marks["decline"].slip.fact) == ("index hi-lo", "insurance")
