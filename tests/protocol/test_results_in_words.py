"""A result that is right must not look like an error, in the narration, the scene, the banner or the results."""

import pytest

from blackjack_clients.replay.read.steps import steps
from blackjack_clients.replay.report.results import results_table
from blackjack_protocol import Refusal, State, fold
from blackjack_protocol.view.narration import narrate
from blackjack_protocol.view.table import view_of
from blackjack_protocol.wire import requests
from tests.support.hands import Felt, player
from tests.support.logs import lines

ANN = player("Ann").id


def told(felt):
    state, said = State(), []
    for commit in felt.commits:
        said += narrate(state, commit, ANN)
        state = fold(state, commit)
    return said


@pytest.mark.parametrize(
    ("cards", "moves", "narrated", "result", "banner", "row"),
    [
        (
            "T A 9 K",
            "insure",
            "Dealer blackjack, and insurance pays $10. In all: broke even.",
            ("Dealer wins, -$10", "Lose", -1000),
            "Dealer has blackjack, insurance pays · You break even",
            "Insurance pays $5 +$10",
        ),
        (
            "A A K K",
            "insure",
            "Dealer blackjack, and insurance pays $10. In all: +$10.",
            ("Push, $0", "Push", 0),
            "Dealer has blackjack, insurance pays · You win $10",
            "Insurance pays $5 +$10",
        ),
        (
            "T A K 7",
            "insure stand",
            "insurance lost, -$5. In all: +$5.",
            ("Player wins, +$10", "Win", 1000),
            "Dealer has 18, insurance lost · You win $5",
            "Insurance lost $5 -$5",
        ),
        (
            "T T 6 7",
            "surrender",
            "Surrendered (half the bet is returned), -$5.",
            ("Surrendered, -$5", "Surrendered", -500),
            "Surrendered · You lose $5",
            "Surrendered $10 -$5",
        ),
    ],
)
def test_insurance_and_surrender_are_told_as_such(cards, moves, narrated, result, banner, row):
    felt = Felt(cards, preset="vegas")
    felt.bet()
    felt.moves(moves)
    view = view_of(felt.state)
    [hand] = view.scene.seats[0].hands
    assert told(felt)[-1] == f"Round 1, you: {narrated}"
    assert (hand.result, hand.verdict, hand.net) == result
    assert view.banner_for(ANN).words == f"Round 1 · {banner}"
    assert " ".join(list(results_table(steps(lines(felt.commits))))[-1].split()).endswith(row)


def test_with_no_peek_21_is_said_to_lose_to_a_blackjack():
    felt = Felt("6 A 5 K T", peek=False)
    felt.bet()
    felt.moves("hit")
    assert told(felt)[-1] == "Round 1, you: Dealer wins (21 against blackjack), -$10."


def test_a_returned_bet_is_told():
    felt = Felt(seated=2)
    felt.bet("Bob")
    felt.do("Bob", requests.Leave)
    assert told(felt)[-1] == "Bob leaves with $100. The $10 bet is returned."


@pytest.mark.parametrize(
    ("cards", "before", "move", "rules", "reason"),
    [
        ("5 6 6 T", "", "double", {"starting_funds": 1500}, r"another \$10, and your funds are only \$5"),
        ("8 6 8 T", "", "split", {"starting_funds": 1500}, r"another \$10, and your funds are only \$5"),
        ("5 6 3 T", "", "double", {"double_on": "9-11"}, "only on hard 9-11"),
        ("8 6 8 T 3", "split", "double", {"double_after_split": False}, "not allowed after a split"),
        ("8 6 8 T 8", "split", "split", {}, "only 2 hands"),
        ("A 6 A T 3", "split", "double", {"hit_split_aces": True}, "not allowed with a split ace"),
        ("5 A 6 7", "", "double", {"insurance": True}, "Insurance comes first"),
        ("5 6 6 T", "", "split", {}, r"split now\. Your moves are: hit, stand, double"),
    ],
)
def test_a_refused_move_says_why(cards, before, move, rules, reason):
    felt = Felt(cards, **rules)
    felt.bet()
    felt.moves(before)
    with pytest.raises(Refusal, match=reason):
        felt.do("Ann", requests.MOVE_REQUESTS[move])
