"""A counter's bets, as they are typed and as they are suggested."""

from collections import Counter
from itertools import combinations

import pytest

from blackjack_protocol import PRESETS, BadInput, Rules
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_server.offline.simulation.best_ramp import Goal, best_ramp, parse_goal
from blackjack_server.offline.simulation.ramp import Ramp, parse_ramp, parse_side, parse_spots, usual_ramp
from blackjack_server.offline.simulation.results import Outcome, Totals


def words(text, system="hi-lo"):
    return parse_ramp(text, Rules(), SYSTEMS[system]).in_words()


@pytest.mark.parametrize(
    "text",
    [
        "1:10,2:20,3:40",
        " TC +3 = $40; tc1=$10; 2 : 20 ",
        "1:10 2:20 3+:40",
        "10,20,40",
        "[10, 20, 40]",
        "10-20-40",
        "$10 to $40",
        "10–40",
    ],
)
def test_a_ramp_is_read_in_any_usual_form(text):
    assert words(text) == "$10 up to +1, $20 from +2, $40 from +3"


@pytest.mark.parametrize(
    ("text", "system", "ramp"),
    [
        ("−1:0,0:$1,500,4:2k", "hi-lo", "nothing up to -1, $1,500 from 0, $2,000 from +4"),
        ("100,500,1,000", "hi-lo", "$100 up to +1, $500 from +2, $1,000 from +3"),
        ("25", "hi-lo", "$25 on every round"),
        ("1-12", "hi-lo", "$1 up to +1, $2 from +2, $4 from +3, $8 from +4, $12 from +5"),
        ("1,2,4", "zen", "$1 up to +3, $2 from +4, $4 from +5"),
        ("1,2,4", "ko", "$1 up to -3, $2 from -2, $4 from +1"),
    ],
)
def test_a_ramp_says_what_it_was_taken_for(text, system, ramp):
    assert words(text, system) == ramp


def test_the_usual_ramp_keeps_within_the_tables_limits():
    assert [bet for _, bet in usual_ramp(PRESETS["vegas"], SYSTEMS["hi-lo"]).steps] == [500, 1000, 2000, 4000]
    assert [bet for _, bet in usual_ramp(Rules(max_bet=300), SYSTEMS["hi-lo"]).steps] == [100, 200, 300]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "1 to 40 bets"),
        ("lots", "'lots' is no bet"),
        ("1:10,2:-5", "'-5' is no bet"),
        ("10,-5", "'-5' is no bet"),
        ("1:10,20", "'20' lacks its count"),
        ("1.5:10", "'1.5' is no count"),
        ("1:10,+1:20", r"\+1 has two bets"),
        ("10,4x20", "1 to 3 spots"),
        ("0,0", "never bets"),
        ("80-10", "from its smallest bet"),
        ("1:0.25", "whole dimes"),
        ("1," * 600, "over 1,000 characters"),
    ],
)
def test_a_bad_ramp_names_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        words(text)


@pytest.mark.parametrize("text", ["1:10, 2:2x20, 3:40 × 2", "10,2x20,2x$40"])
def test_a_ramp_may_spread_to_more_spots(text):
    assert words(text) == "$10 up to +1, 2 x $20 from +2, 2 x $40 from +3"


def test_spots_and_side_bets_are_read():
    assert Ramp(((1, 100), (2, 200)), parse_spots("2 at TC +3")).in_words() == "$1 up to +1, $2 from +2, 2 x $2 from +3"
    assert parse_spots(" 3 hands") == ((0, 3),)
    assert parse_side("Lucky Lucky=$5, pp 21+3 2") == {"perfect_pairs": 100, "21+3": 200, "lucky_lucky": 500}
    for parse, text in [(parse_spots, "4"), (parse_spots, "2 from"), (parse_side, "pp, bust it"), (parse_side, "")]:
        with pytest.raises(BadInput, match="Cannot use the"):
            parse(text)


def test_a_goal_is_read():
    for spread, risk in [(None, None), ("12", "5"), ("1:12", "5 %"), ("1 to 12", "0.05")]:
        assert parse_goal(1, spread, risk, Rules()) == Goal(1, 12, 0.05)
    assert parse_goal(1, "$25-$200", "0.5%", Rules()) == Goal(1, 8, 0.005, 2500)
    for spread, risk in [("0-8", None), ("8-1", None), ("wide", None), (None, "0"), (None, "100%"), (None, "low")]:
        with pytest.raises(BadInput, match="is no"):
            parse_goal(1, spread, risk, Rules())


def test_the_best_ramp_wins_most_of_those_that_keep_to_the_risk():
    tally = Counter()
    for count, rounds in zip(range(-1, 5), (400, 300, 150, 80, 40, 30), strict=True):
        tally[Outcome(count, 100)], tally[Outcome(count, -100)] = rounds * (199 + count), rounds * (201 - count)
    best = best_ramp(tally, Goal(5_000_000, 16, 0.05), Ramp(()))
    totals = Totals.of(tally, best)
    assert best.bet(9) == 16 * best.bet(-9)
    assert 0.03 < totals.risk_of_ruin(5_000_000) <= 0.05
    others = (Ramp(tuple(enumerate((100, *bets, 1600)))) for bets in combinations(range(100, 1700, 100), 3))
    assert totals.score() > 0.99 * max(Totals.of(tally, ramp).score() or 0 for ramp in others)
    assert best_ramp(tally, Goal(100, 16, 0.05), Ramp(())).bet(0) == 100
