import pytest

from blackjack_protocol.wire.requests import Bet, Hit, Rebuy, Stand
from tests.support.hands import Felt, kinds, play


def net(*args, **options):
    return play(*args, **options).seats[0].net


@pytest.mark.parametrize(("odds", "won"), [("1:1", 100), ("6:5", 120), ("3:2", 150), ("2:1", 200), ("3:1", 300)])
def test_a_natural_on_one_dollar_pays_exactly(odds, won):
    assert net("A 9 K 8", bets=[100], blackjack_pays=odds) == won


def test_the_dealer_hits_soft_17_only_where_the_rules_say():
    assert net("T 6 8 A 4", "stand") == 1000
    assert net("T 6 8 A 4", "stand", dealer_hits_soft_17=True) == -1000
    assert net("T 6 8 T A 4", "stand", dealer_hits_soft_17=True) == 1000


@pytest.mark.parametrize(("cards", "moves"), [("T 6 6 5 K", "hit"), ("A 6 K 5", ""), ("T 6 6 5", "surrender")])
def test_the_dealer_does_not_draw_against_no_live_hand(cards, moves):
    assert play(cards, moves, surrender=True).dealer_total == 11


def test_a_natural_beats_a_drawn_21():
    assert net("A 6 K 5 T", preset="simple") == 1500


def test_a_bust_loses_even_if_the_dealer_busts_too():
    assert net("T 6 6 T K K", "hit", preset="simple") == -1000


def test_surrender_returns_half_and_is_open_only_at_first():
    assert net("T T 6 9", "surrender", preset="vegas", bets=[500]) == -250
    assert net("T T 4 9 2", "hit !surrender stand", preset="vegas") == -1000
    assert net("8 T 8 9 2 3", "split !surrender stand stand", preset="vegas") == -2000
    assert net("T T 6 9", "!surrender stand") == -1000


def test_a_double_takes_one_card_and_can_bust():
    settled = play("T 6 2 T K", "double")
    assert (settled.hands[0].bet, settled.hands[0].outcome, settled.seats[0].funds) == (2000, "player_bust", 8000)


def test_doubling_after_a_split_follows_the_rules():
    assert net("8 7 8 T 3 T", "split !double stand stand", double_after_split=False) == 0


def test_vegas_splits_tens_by_value_up_to_four_hands():
    settled = play("K 7 Q T J 2 T 3 K 4", "split split split !split stand stand stand stand", preset="vegas")
    assert [[card[0] for card in hand.cards] for hand in settled.hands] == [
        ["K", "K"],
        ["T", "4"],
        ["J", "3"],
        ["Q", "2"],
    ]


def test_split_aces_are_not_split_again():
    assert [hand.total for hand in play("A 7 A T A A", "split", preset="vegas").hands] == [12, 12]


def test_insurance_is_lost_when_the_dealer_has_no_natural():
    settled = play("T A K 8", "!hit insure !insure stand", preset="vegas")
    assert (settled.hands[0].net, settled.seats[0].net, settled.seats[0].funds) == (1000, 500, 100_500)


def test_an_insured_natural_wins_even_money():
    assert net("A A K Q", "insure", preset="vegas") == 1000
    assert net("A A K 8", "insure", preset="vegas") == 1000


def test_insurance_is_offered_in_seat_order_to_those_who_can_pay():
    felt = Felt("T T T A 9 9 9 K", preset="vegas", seated=3, starting_funds=1500)
    for name, amount in (("Cy", 1000), ("Bob", 1100), ("Ann", 500)):
        felt.bet(name, amount)
    assert felt.state.turn.seat == 1
    felt.moves("decline")
    assert felt.state.turn.seat == 3
    assert kinds(felt.moves("insure")) == "Insured DealerRevealed Settled"
    assert [seat.funds for seat in felt.state.seats] == [1000, 400, 1500]


def test_funds_never_include_what_is_at_stake():
    felt = Felt("8 6 8 T 3 2 9")
    felt.bet()
    felt.moves("split double")
    assert (felt.seat("Ann").funds, felt.seat("Ann").bet) == (7000, 1000)


def test_the_earliest_refusal_wins():
    felt = Felt("T 9 7 5 6 T", seated=2, starting_funds=2000)
    assert felt.refusal("Cy", Hit, turn=9) == "not_seated"
    assert felt.refusal("Ann", Hit, turn=9) == "stale_turn"
    assert felt.refusal("Ann", Hit) == "wrong_phase"
    assert felt.refusal("Ann", Bet, amount=1, round=2) == "stale_turn"
    assert {felt.refusal("Ann", Bet, amount=amount) for amount in (0, -100, 150, 10_100)} == {"bad_bet"}
    assert felt.refusal("Ann", Bet, amount=2100) == "insufficient_funds"
    felt.bet("Ann", round=1)
    assert felt.refusal("Ann", Bet, amount=1) == "wrong_phase"
    felt.bet("Bob")
    assert felt.refusal("Bob", Stand, turn=1) == "not_your_turn"
    assert felt.refusal("Bob", Rebuy) == "illegal_move"


def test_arcade_takes_only_its_choices():
    assert Felt(preset="arcade").refusal("Ann", Bet, amount=200) == "bad_bet"
