import pytest

from blackjack_protocol import BadInput
from blackjack_server import play_blackjack_multi


def test_two_players_who_always_hit_go_bust_and_the_dealer_still_plays(capsys):
    prompts = []
    rows = play_blackjack_multi(
        input_fn=lambda prompt: prompts.append(prompt) or "h", cards="8S 7S 6C QH 7H 5H JC TC AC 8H"
    )
    assert rows == [
        {"player": "Player 1", "hand": "8♠ Q♥ J♣", "score": 28, "result": "Player busts"},
        {"player": "Player 2", "hand": "7♠ 7♥ 10♣", "score": 24, "result": "Player busts"},
    ]
    assert {type(row) for row in rows} == {dict}
    assert prompts == ["Hit (h) or stand (s)? "] * 2
    assert "The dealer ends on 20." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("cards", "results"),
    [("T T T T T 9 8 9", ["Player wins", "Push", "Dealer wins"]), ("T T 2 T T 9 2 6 K", ["Dealer busts"] * 3)],
)
def test_answers_may_be_typed_loosely_and_a_slip_is_asked_again(cards, results):
    answers = iter(["\ufeffS\r\n", "what?", " Stand ", None, "s"])
    rows = play_blackjack_multi(3, lambda _: next(answers), cards.split())
    assert [row["result"] for row in rows] == results


def test_a_seed_repeats_a_round():
    first, again, other = (play_blackjack_multi(7, lambda _: "s", seed=seed) for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(({"n_players": count}, "1 to 7 players") for count in (0, 8, -1, 2.5, "2", True, None)),
        ({"cards": ["8S", "1X"]}, "'1X' is no card"),
        ({"cards": ["AS"] * 5}, "A♠ more often than this shoe holds"),
        ({"seed": "x"}, "seed must be a whole number"),
        ({"cards": "5 5 5 6 6 6"}, "10 answers in a row were neither hit"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(BadInput, match=cause):
        play_blackjack_multi(input_fn=lambda _: "banana", **options)
