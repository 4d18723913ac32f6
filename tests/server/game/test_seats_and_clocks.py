from blackjack_protocol.events import Insured, Joined, Left, Rebought, Stood, TurnStarted
from blackjack_protocol.wire.requests import Join, Leave, Rebuy
from tests.support.hands import Felt, kinds, player


def both_dealt(cards="T 9 7 9 8 T", **rules):
    felt = Felt(cards, seated=2, **rules)
    felt.bet("Ann")
    felt.bet("Bob")
    return felt


def test_a_lone_player_has_no_clock_until_someone_sits_down():
    felt = Felt("T 7 9 T")
    assert felt.bet()[-1].deadline is None
    assert felt.wait(9999) == ()
    assert felt.do("Bob", Join)[-1] == TurnStarted(1, 1, 0, ("hit", "stand", "double"), felt.now + 30_000)
    assert felt.wait(29) == ()
    assert felt.wait(1)[0] == Stood(1, 0, timed_out=True)


def test_finding_the_table_full_starts_the_clock_once():
    felt = Felt("T 7 9 T", seats=1)
    felt.bet()
    assert felt.refusal("Bob", Join) == "table_full"
    assert (felt.state.turn.deadline, felt.private.request) == (30_000, None)
    seq = felt.game.seq
    assert felt.refusal("Bob", Join) == "table_full"
    assert felt.game.seq == seq


def test_the_betting_deadline_runs_from_the_first_bet_and_sits_out_the_rest():
    felt = Felt("T 9 7 9 8 T", seated=3)
    assert felt.bet("Ann")[0].deadline == 15_000
    felt.wait(10)
    assert felt.bet("Bob")[0].deadline == 15_000
    assert kinds(felt.wait(5)) == "SatOut Shuffled Dealt TurnStarted"
    felt.moves("stand stand")
    felt.bet("Ann")
    assert "Dealt" in kinds(felt.bet("Bob"))


def test_joining_again_ends_sitting_out_and_is_otherwise_nothing():
    felt = Felt("T 7 9 T", seated=2)
    assert felt.do("Bob", Join) == ()
    felt.bet("Ann")
    felt.wait(15)
    assert kinds(felt.do("Bob", Join)) == "Joined"
    assert not felt.seat("Bob").sitting_out


def test_an_insurance_turn_that_times_out_is_declined():
    felt = both_dealt("T 9 A 9 8 7", preset="vegas")
    assert felt.wait(30)[0] == Insured(1, 0, timed_out=True)


def test_leaving_refunds_a_bet_and_lapses_the_deadline():
    felt = Felt(seated=2)
    felt.bet("Ann")
    assert felt.do("Ann", Leave) == (Left(1, 10_000, "left"),)
    assert felt.wait(60) == ()


def test_the_deal_comes_when_the_last_awaited_player_leaves():
    felt = Felt("T 7 9 T", seated=2)
    felt.bet("Ann")
    assert kinds(felt.do("Bob", Leave)) == "Left Shuffled Dealt TurnStarted"


def test_a_leaver_is_stood_in_turn_and_settled_and_keeps_the_funds():
    felt = both_dealt("T T 7 9 K T")
    assert kinds(felt.do("Bob", Leave)) == "Leaving"
    assert felt.do("Bob", Leave) == ()
    assert kinds(felt.moves("stand")) == "Stood Stood DealerRevealed Settled Left"
    assert felt.do("Bob", Join, seat=5) == (Joined(5, player("Bob").id, "Bob", 11_000, profit=1000),)


def test_leaving_on_your_turn_decides_at_once():
    felt = both_dealt("T 9 A 9 8 7", preset="vegas")
    assert kinds(felt.do("Ann", Leave)) == "Leaving Insured TurnStarted"
    assert kinds(felt.moves("decline")) == "Insured Stood TurnStarted"


def test_a_join_before_settlement_keeps_the_seat():
    felt = both_dealt()
    felt.do("Bob", Leave)
    felt.do("Bob", Join)
    felt.moves("stand")
    assert felt.state.turn.seat == 2


def test_a_newcomer_with_no_cards_leaves_at_once_in_mid_round():
    felt = both_dealt()
    felt.do("Cy", Join)
    assert kinds(felt.do("Cy", Leave)) == "Left"


def test_seats_are_checked():
    felt = Felt(seats=3)
    assert felt.refusal("Bob", Join, seat=4) == "bad_request"
    assert felt.refusal("Bob", Join, seat=1) == "seat_taken"
    felt.do("Bob", Join, seat=3)
    assert felt.do("Cy", Join)[0].seat == 2
    assert felt.refusal("Di", Join, seat=1) == "table_full"


def test_a_newcomer_takes_the_seat_that_has_been_idle_longest():
    felt = Felt(seats=3, seated=0, bet_seconds=9999)
    for name, seat in (("Cy", 3), ("Bob", 2), ("Ann", 1)):
        felt.do(name, Join, seat=seat)
        felt.wait(1)
    felt.bet("Cy")
    felt.wait(597)
    assert felt.refusal("Di", Join) == "table_full"
    felt.wait(9)
    assert felt.do("Di", Join)[0] == Left(2, 10_000, "idle")


def test_timing_out_is_not_moving():
    felt = both_dealt(seats=2, idle_seconds=50)
    felt.wait(30)
    felt.moves("stand")
    felt.wait(20)
    assert felt.do("Cy", Join)[0] == Left(1, 11_000, "idle")


def test_a_broke_player_is_not_awaited_and_may_rebuy():
    felt = both_dealt("T T 7 6 9 T T 7 9 T", starting_funds=1400, min_bet=500)
    assert felt.refusal("Ann", Rebuy) == "illegal_move"
    felt.moves("stand stand")
    assert "Dealt" in kinds(felt.bet("Bob"))
    assert felt.do("Ann", Rebuy) == (Rebought(1, 1000),)
    assert (felt.seat("Ann").funds, felt.seat("Ann").profit) == (1400, -1000)


def test_time_never_goes_back():
    felt = Felt()
    felt.wait(5)
    felt.do("Bob", Join)
    felt.wait(-3)
    felt.do("Cy", Join)
    assert felt.commits[-1].at == 5000
