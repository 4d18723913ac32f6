"""Charts and index plays as people publish and save them. tests/data/charts has one strategy in five layouts."""

import re
from pathlib import Path

import pytest

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Index, Row
from blackjack_server.advisor.chart import printed_code
from blackjack_server.offline.simulation.files.chart import parse_chart
from blackjack_server.offline.simulation.files.indices import parse_indices
from blackjack_server.offline.simulation.files.words import read_code, read_hands
from blackjack_server.offline.simulation.plan import Strategy, make_chart

CHARTS = Path(__file__).parents[2] / "data" / "charts"
BARE, SECTIONS = ((CHARTS / name).read_text() for name in ("bare_totals.csv", "three_sections.csv"))
RULES = Rules()


def printed(rules=RULES):
    rows = (",".join([row.name, *(printed_code(rules, row, up) for up in UP_CARDS)]) for row in ROWS)
    return "\n".join(["hand,2,3,4,5,6,7,8,9,10,A", *rows]) + "\n"


def cells(text, rules=RULES):
    return parse_chart(text, rules)[0].cells


def grid(text):
    return [line.split(",") for line in text.splitlines()]


def joined(rows, separator=","):
    return "\n".join(separator.join(row) for row in rows)


def yes_or_no(text):
    totals, title, pairs = text.partition("Pairs")
    return totals + title + re.sub(r"\b[HSD]\b", "N", pairs).replace("P", "Y")


def line_a_cell(text, head, form):
    (_, *ups), *rows = grid(text)
    return "\n".join([head, *(form(*row[0].split(), *cell) for row in rows for cell in zip(ups, row[1:], strict=True))])


LAYOUTS = {
    **{path.stem: path.read_text for path in CHARTS.iterdir()},
    "as written": printed,
    "capitals and semicolons": lambda: printed().upper().replace(",", " ; "),
    "titles": lambda: "sep=;\nDealer stands on soft 17;;\n\n" + BARE.replace(",", ";") + ";;;\nSaved on Monday\n",
    "tabs, backwards": lambda: joined(([f'"{field}"' for field in row[::-1]] for row in grid(printed())), "\t"),
    "notes": lambda: printed().replace("\n", ",why?\n"),
    "numbered": lambda: joined([str(number or ""), *row] for number, row in enumerate(grid(printed()))),
    "spaces": lambda: printed().replace(",", "  "),
    "markdown": lambda: joined(
        (["", *row, ""] for row in grid(BARE.replace("A\n", "A\n" + "---," * 10 + "---\n", 1))), " | "
    ),
    "no corner": lambda: BARE[1:],
    "unquoted commas": lambda: (CHARTS / "two_letter_codes.csv").read_text().replace('"', ""),
    "letters for kinds": lambda: printed().replace("hard ", "H").replace("soft ", "S").replace("pair ", "P"),
    "a column of kinds": lambda: "kind," + printed().replace(" ", ","),
    "courts": lambda: joined(
        [*row[:10], *(["J", "Q", "K"] if not row[0] else row[9:10] * 3), row[10]] for row in grid(BARE)
    ),
    "on its side": lambda: joined(zip(*grid(BARE), strict=True)),
    "titles in the corner": lambda: re.sub(r"(Hard|Soft|Pairs).*\n", r"\1", SECTIONS),
    "no titles": lambda: re.sub(r"(Hard|Soft|Pairs).*\n", "", SECTIONS),
    "long titles and a key": lambda: SECTIONS.replace("Soft totals", "Soft hands (with an ace)") + "H,Hit\nS,Stand\n",
    "commas in labels only": lambda: re.sub(r"\nA(\d)", r"\nA,\1", BARE.replace(",", ";")),
    "yes or no": lambda: yes_or_no(SECTIONS),
    "no Ds": lambda: BARE.replace("Ds", "D"),
    "ranges": lambda: (
        re.sub(r"\n(?:[5-7]|1[4-689]|2[01]),.*", "", BARE)
        .replace("\n8,", "\n8 or less,")
        .replace("\n13,", "\n13-16,")
        .replace("\n17,", "\n>=17,")
    ),
    "a line a cell": lambda: line_a_cell(printed(), "HandType,PlayerTotal,DealerCard,Action", lambda *f: ",".join(f)),
    "flags": lambda: line_a_cell(
        printed(),
        "total,is_soft,is_pair,up,move",
        lambda kind, n, *f: f"{n},{kind == 'soft'},{kind == 'pair'},{f[0]},{f[1]}",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_plays_as_the_printed_chart(layout):
    without_surrender = {
        cell: tuple(move for move in moves if move != "surrender") for cell, moves in cells(LAYOUTS[layout]()).items()
    }
    assert without_surrender == make_chart(RULES, Strategy.BASIC).cells


def test_what_was_supplied_is_told():
    assert parse_chart(BARE, RULES)[1] == []
    short = re.sub("\n(TT|55).*", "", (CHARTS / "hard_8_to_17.csv").read_text()).replace("Ds", "D").replace("17+", "17")
    assert parse_chart(short, RULES)[1] == [
        "Rows that the chart leaves out were filled in: hard 5-7 (always hit); hard 18-20 (always stand); "
        "pair 5, pair 10 (by the total).",
        "Where the chart's soft 18 cannot double, it stands.",
    ]
    assert cells(short) == cells(BARE)


def test_the_rules_decide_a_split_for_das_and_a_charlies_number():
    text, twos = (CHARTS / "two_letter_codes.csv").read_text(), (Row("pair", 2), "2")
    assert (cells(text)[twos], cells(text, Rules(double_after_split=False))[twos]) == (("split",), ("hit",))
    text = BARE.replace("\n13,S", "\n13,S4")
    moves = [parse_chart(text, rules)[0].move("2245", "2", ("hit", "stand"), 0) for rules in (RULES, Rules(charlie=5))]
    assert moves == ["stand", "hit"]


def test_a_table_of_surrenders_goes_over_the_totals():
    found = cells(SECTIONS + "Late surrender\n16,,,,,,,,SUR,SUR,SUR\n17,N,N,N,N,N,N,N,N,N,Y\n")
    assert {(row.number, up): moves for (row, up), moves in found.items() if "surrender" in moves} == {
        **{(16, up): CODES["R"] for up in "9TA"},
        (17, "A"): CODES["Rs"],
    }


@pytest.mark.parametrize(
    ("labels", "rows"),
    [
        ("A7|7,A|ace-7|A + 7|18s|Soft 18|soft 7|A/7", "soft 18"),
        ("88|8s|8,8|8-8|pair of 8s|eights|P8,8|[8, 8]", "pair 8"),
        ("1111|PA,A|aces|A-A|pair 11|ace, ace", "pair A"),
        ("TT|1010|K-K|T,10|tens|10s", "pair 10"),
        ("11|11.0|H11", "hard 11"),
        ("A2-A3|A,2 / A,3|soft 13-14|soft 13 to 14", "soft 13,soft 14"),
        ("2-2, 3-3|22,33", "pair 2,pair 3"),
        ("A9+|soft 20 or more", "soft 20,soft 21"),
        (">19|20 and up|20-21", "hard 20,hard 21"),
        ("10,6|30|hrad 6|2-Feb|", ""),
    ],
)
def test_a_label_is_read(labels, rows):
    assert {label: ",".join(row.name for row in read_hands(label)) for label in labels.split("|")} == dict.fromkeys(
        labels.split("|"), rows
    )


def test_a_code_is_read():
    for code, forms in {
        "Ds": "DS|D/S|Double down, else stand",
        "R": "Rh|H/R|Uh",
        "Rp": "RP|Sur/Split",
        "P": "SP|Y",
    }.items():
        assert {read_code(form).moves for form in forms.split("|")} == {CODES[code]}
    assert not any(map(read_code, ["", "X", "2", "HS", "hit hit hit"]))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\n6,H", "\n6,X", "Line 3, hard 6 against 2: 'X' is no move"),
        ("\n6,H", "\n6,", "hard 6 against 2: the cell is empty"),
        ("\n6,H", "\n6,P", "only a pair can split"),
        ("\n6,H", "\n6,H,H", "more cells than the header"),
        ("\nA2,", "\n13,", 'Line 10 and line 19 are both for hard 13.*title "Soft"'),
        ("\n6,", "\nhrad 6,", "Line 3: 'hrad 6' is no hand"),
        (BARE[BARE.index("77") :], "", "no row for pair 7-9, pair A"),
        ("9,10,A", "9,9,10,A", "more than one column for 9"),
        ("9,10,A", "9,10", "no column for A"),
        (",2,3,4,5,6,7,8,9,10,A", "", "no header"),
        (BARE, "", "no header"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_chart_names_the_place_and_the_cause(old, new, cause):
    with pytest.raises(BadInput, match=cause):
        cells(BARE.replace(old, new))


INDICES = "Mine\nHand;Up;Move;Otherwise;Index\nany;A;insure;decline;3\n16;T;S;H;−0,4\npair 10;6;split;stand;+4\n"


def test_indices_are_read_and_only_those_are_played():
    rules = Rules(insurance=True)
    plays = parse_indices(INDICES, rules, SYSTEMS["hi-lo"])
    assert plays[1] == Index(Row("hard", 16), "T", "stand", "hit", -0.4)
    chart, legal = make_chart(rules, Strategy.COUNT, plays), ("hit", "stand", "split")
    asked = [("T6", "K", -1), ("T6", "K", 0), ("TT", "6", 3), ("TT", "6", 4), ("T5", "T", 9)]
    assert [chart.move(cards, up, legal, count) for cards, up, count in asked] == [
        "hit",
        "stand",
        "stand",
        "split",
        "hit",
    ]
    assert (chart.insure_from, len(parse_indices(INDICES, RULES, SYSTEMS["hi-lo"]))) == (3, 2)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("+4", "four", "Line 5: 'four' is no index"),
        ("16;T;S", "16;T;P", "two different moves"),
        ("16;T", "16;Z", "'Z' is no up card"),
        ("pair 10;6;split;stand", "16;10;hit;stand", "Lines 4 and 5 decide the same move"),
        ("Index", "", "no header"),
    ],
)
def test_broken_indices_name_the_line_and_the_cause(old, new, cause):
    with pytest.raises(BadInput, match=cause):
        parse_indices(INDICES.replace(old, new), RULES, SYSTEMS["hi-lo"])
