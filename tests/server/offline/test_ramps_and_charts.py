"""What a person gives the simulator, as they type or save it."""

import pytest

from blackjack_protocol import PRESETS, BadInput, Rules
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS
from blackjack_server.offline.simulation.chart_file import parse_chart
from blackjack_server.offline.simulation.ramp import parse_ramp, usual_ramp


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
        ("0,0", "never bets"),
        ("80-10", "from its smallest bet"),
        ("1:0.25", "whole dimes"),
        ("1," * 600, "over 1,000 characters"),
    ],
)
def test_a_bad_ramp_names_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        words(text)


CELLS = "H S D Ds R Rs H H H S"
CHART = "hand,2,3,4,5,6,7,8,9,10,A\n" + "".join(f"{row.name},{CELLS.replace(' ', ',')}\n" for row in ROWS)


@pytest.mark.parametrize(
    "text",
    [
        CHART,
        CHART.upper().replace(",", " ; "),
        "sep=;\nMy chart;;\n\n" + CHART.replace(",", ";").replace("\n", ";;\n") + ";;;\nSaved on Monday\n",
        "\n".join("\t".join(f'"{field}"' for field in reversed(line.split(","))) for line in CHART.splitlines()),
        CHART.replace("10,A", "T,11,notes").replace(",H", ",hit").replace(",D,", ",Dh,").replace("S\n", "S,why?\n"),
    ],
    ids=["as written", "capitals and semicolons", "titles and blanks", "tabs, backwards", "other words and notes"],
)
def test_a_chart_is_read_as_a_spreadsheet_saves_it(text):
    moves = dict(zip(UP_CARDS, CELLS.split(), strict=True))
    assert parse_chart(text) == {(row, up): CODES[moves[up]] for row in ROWS for up in UP_CARDS}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hard 6,H", "hard 6,X", "Line 3, hard 6 against 2: 'X' is no move"),
        ("hard 6,H", "hard 6,", "hard 6 against 2: the cell is empty"),
        ("hard 6,H", "hard 6,P", "only a pair can split"),
        ("hard 6,H", "hard 6,H,H", "more cells than the header"),
        ("hard 6,", "hard 5,", "Lines 2 and 3 are both for hard 5"),
        ("hard 6,", "hrad 6,", "Line 3: 'hrad 6' is no hand"),
        ("hard 6,", "hard 30,", "there is no row hard 30"),
        (CHART[CHART.index("pair 7") :], "", "no row for pair 7, pair 8, pair 9 and 2 more"),
        ("9,10,A", "9,9,A", "more than one column for 9"),
        ("9,10,A", "9,10", "no column for A"),
        (CHART, "", "no header"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_chart_names_the_place_and_the_cause(old, new, cause):
    with pytest.raises(BadInput, match=cause):
        parse_chart(CHART.replace(old, new))
