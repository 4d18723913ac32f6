from msgspec.structs import replace

from blackjack_clients.coach.coach import Tally, hint
from blackjack_protocol import State, fold
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.game.moves import chosen_move
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.replies import Advice
from blackjack_server.teaching.lessons import lesson_of
from tests.support.hands import Felt, player

STAND = Advice("", "t", 1, "stand", {"hit": -0.4, "stand": -0.15, "double": -0.1502}, "Because\x1b.")


def followed(felt, advice):
    tally, state, said = Tally(player("Ann").id, advice), State(), []
    for commit in felt.commits:
        if advice and state.turn:
            tally.advice = replace(advice, lesson=lesson_of(state, advice, "exact", SYSTEMS["hi-lo"]))
        said.append(tally.follow(state, commit))
        state = fold(state, commit)
    return tally, [mark.words for mark in said if mark]


def played(moves, cards="T 6 6 T K K"):
    felt = Felt(cards)
    felt.bet()
    felt.moves(moves)
    return felt


def test_a_hint_ranks_the_moves_and_keeps_a_servers_text_harmless():
    assert hint(STAND) == [
        "The recommended strategy is to: Stand",
        "  Expected value per $1 bet: Stand -0.150, Double -0.150, Hit -0.400",
        "  Because\ufffd.",
    ]


def test_the_result_is_split_into_mistakes_and_the_rest():
    tally, said = followed(played("hit"), STAND)
    assert said == ["Stand was better than Hit: that mistake cost $2.50 on average. Because\x1b."]
    assert tally.summary() == [
        "You played 1 hand. You made the best move in 0 of 1 decision (0%).",
        "Result: -$10. Mistakes cost $2.50; the rest, -$7.50, was luck and the house edge.",
    ]


def test_a_double_is_priced_on_the_bet_before_it_and_a_near_tie_is_still_a_mistake():
    tally, said = followed(played("double"), STAND)
    assert "less than a cent" in said[0]
    assert (tally.decisions, tally.mistakes, round(tally.avoidable), tally.net) == (1, 1, 0, -2000)


def test_without_advice_only_hands_and_the_result_are_counted():
    tally, said = followed(played("split stand stand", "9 6 9 T T T K"), None)
    assert (said, tally.summary()) == ([], ["You played 2 hands. Result: +$20."])
    assert followed(Felt(), None)[0].summary() == []


def test_what_the_clock_or_leaving_decides_is_nobodys_choice():
    felt = Felt("T T T 6 6 6 9 9", seated=3)
    for name in ("Ann", "Bob", "Cy"):
        felt.bet(name)
    felt.wait(31)
    felt.do("Bob", requests.Leave)
    felt.moves("stand")
    assert [chosen_move(commit) for commit in felt.commits[-3:]] == [None, None, "stand"]
    assert followed(felt, STAND)[0].decisions == 0
