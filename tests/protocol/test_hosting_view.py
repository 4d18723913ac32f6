import pytest

from blackjack_protocol import BadInput, State
from blackjack_protocol.game.people import seat_name
from blackjack_protocol.typed.orders import USAGE, is_order, parse_order
from blackjack_protocol.view.boards import standings_lines
from blackjack_protocol.view.controls import controls_for
from blackjack_protocol.view.narration import narrate
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.table import view_of
from blackjack_protocol.wire import requests as r
from blackjack_protocol.wire.orders import Order
from blackjack_server.game import decide, standings
from tests.support.hands import Felt, player
from tests.support.logs import game_night, scenes_of

ANN, BOB = player("Ann").id, player("Bob").id


def stakes(least, most, choices=None):
    return Order("set_rules", rules={"min_bet": least, "max_bet": most, "bet_choices": choices})


TYPED = [
    (Order("pause"), [" PAUSE ", "/pause"]),
    (Order("skip", round=1), ["skip"]),
    (Order("kick", "Mary Ann"), ["kick  Mary Ann", "/ban Mary Ann"]),
    (Order("kick", "Zo\ufffd"), ["kick Zo\udceb"]),
    (Order("hand_over", "Toby"), ["hand over Toby", "hand_over Toby", "Hand-over to Toby", "handover Toby"]),
    (Order("finish", rounds=3), ["finish 3", "last three rounds", "finish after 3 more rounds"]),
    (Order("finish", rounds=1), ["last round", "finish one"]),
    (Order("finish", rounds=0), ["finish 0", "finish now"]),
    (stakes(500, 5000), ["stakes 5 50", "stakes $5-$50", "stakes 5 to 50", "stakes 5,50", "stakes $5 - $50"]),
    (stakes(500, 10_000), ["stakes 5", "stakes 5, 100", "stakes 5,100", "stakes $5–$100"]),
    (stakes(500, 150_000), ["stakes 5 1,500", "stakes 5-1500"]),
    (stakes(500, 2500, [500, 1000, 2500]), ["chips 5 10 25", "stakes 5,10,25", "chips $5, $10 or $25"]),
    (Order("set_rules", rules={"turn_seconds": 60, "bet_seconds": 20}), ["clocks 60 20", "clock 60s, 20s"]),
    (Order("set_rules", rules={"advice": False}), ["advice off", "set advice=false"]),
    (
        Order("set_rules", rules={"min_bet": 500, "bet_choices": [500, 1000]}),
        ["set_rules min_bet=$5 bet_choices=[$5, $10]", "set rules min_bet = $5, bet_choices=$5,$10"],
    ),
]


@pytest.mark.parametrize(("order", "text"), [(order, text) for order, texts in TYPED for text in texts])
def test_an_order_is_read_as_people_type_it(order, text):
    assert is_order(text)
    assert parse_order(text, State()) == order


@pytest.mark.parametrize(
    "text",
    ["", "fold", "pause 5", "kick", "finish", "finish -1", "finish 101", "stakes", "stakes 2.50", "stakes -5", "set 5"],
)
def test_an_order_that_cannot_be_read_is_refused(text):
    with pytest.raises(BadInput):
        parse_order(text, State())


def test_every_example_and_every_button_is_taken_by_the_game():
    felt = Felt(seated=3)
    felt.do("Ann", r.Kick, player="Cy")
    controls = controls_for(felt.state, ANN)
    orders = [control.order for control in controls if control.order]
    orders += [option.order for control in controls for option in control.options]
    assert len({control.key for control in controls}) == len(controls) == 9
    assert all(decide(felt.game, player("Ann"), order.request("1", "t"), 0, None).events for order in orders)
    for text in set(USAGE) - {"skip"}:
        request = parse_order(text.replace("NAME", "Bob"), felt.state).request("1", "t")
        assert not decide(felt.game, player("Ann"), request, 0, None).refusal


def test_others_get_only_resume():
    felt = Felt("5 6 9 3 5 8", seated=2)
    felt.bet("Bob")
    assert (controls_for(felt.state, ANN)[1].label, controls_for(felt.state, BOB)) == ("Deal now", ())
    felt.do("Ann", r.Pause)
    assert [[one.label for one in controls_for(felt.state, who)] for who in (BOB, "x")] == [["Resume"], []]


def test_the_scenes_count_down_to_the_closing_screen():
    state, notices, closings = State(), [], []
    for commit in game_night().commits[:22]:
        scenes, state = scenes_of(state, commit)
        notices += [scene.view.hosting.notices for scene in scenes]
        closings += [scene.view.closing for scene in scenes if scene.view.closing]
    assert list(dict.fromkeys(notices)) == [
        (),
        ("Paused",),
        ("Locked",),
        ("Last 2 rounds", "Locked"),
        ("One more round", "Locked"),
        ("Last round", "Locked"),
    ]
    (closing,) = closings
    assert (closing.title, closing.low, closing.high) == ("Ann wins the night, up $40", 7000, 14_000)
    assert scenes[-1].pause == 2


def test_a_tie_and_a_night_that_the_dealer_won_are_said_so():
    def title(cards, seated):
        felt = Felt(cards, seated=seated)
        for name in ("Ann", "Bob")[:seated]:
            felt.bet(name)
        felt.moves("stand " * seated)
        felt.do("Ann", r.Finish, rounds=0)
        return view_of(felt.state).closing.title

    assert title("T T T T T 9", 2) == "Ann and Bob share the night, up $10"
    assert title("T T T 9 8 9", 2) == "Ann wins the night, breaking even"
    assert title("T T 8 9", 1) == "Ann ends the night down $10"


def test_a_kicked_player_is_told_and_offered_no_seat():
    felt = Felt(seated=2)
    before = felt.state
    felt.do("Ann", r.Kick, player=BOB)
    assert next(narrate(before, felt.commits[-1], BOB)) == "Ann removes you from the table."
    assert prompt_for(felt.state, BOB).choices == ()


@pytest.mark.parametrize("name", ["Ann (seat 1)", "Ann (watching)", "The Operator", "ＡＮＮ", "A\u200dnn"])
def test_a_name_that_poses_as_another_is_marked(name):
    felt = Felt()
    felt.do(name, r.Join)
    assert seat_name(felt.state, 2).endswith(" (seat 2)")


def test_standings_are_told_for_tonight_and_all_time():
    assert list(standings_lines(standings(game_night().game, r.Standings("1", "t"), ANN))) == [
        "Tonight:",
        "  1. Cy: +$5, funds $100, won 100% of 1 hand.",
        "  2. Ann: -$20, funds $120, won 0% of 1 hand.",
        "All time:",
        "  1. Ann: +$20, funds $120, won 50% of 4 hands.",
        "  2. Cy: $0, funds $100, won 50% of 4 hands.",
        "  3. Bob: -$30, funds $70, won 0% of 1 hand, has left.",
    ]
