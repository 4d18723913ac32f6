import random
import re

import pytest
from rich.cells import cell_len

from blackjack_clients.terminal.screen.draw import palette
from blackjack_clients.terminal.screen.draw.cards import SIZES, fans
from blackjack_clients.terminal.screen.draw.felt import draw_felt
from blackjack_protocol.cards import DECK, PIPS, show_card
from blackjack_protocol.view.table import view_of
from blackjack_protocol.wire import requests
from blackjack_server.game import Player
from tests.support.hands import NAMES, Felt, player, random_step

ANN = player("Ann").id


def drawn(felt, width=80, height=17, me=ANN, left=None):
    return "\n".join(row.text for row in draw_felt(view_of(felt.state), me, left, width, height))


def dealt(cards, seated, **rules):
    felt = Felt(cards, seated=seated, **rules)
    for name in NAMES[:seated]:
        felt.bet(name)
    return felt


def test_any_table_fills_any_window_exactly_and_shows_whose_turn_it_is():
    felt, chance = Felt(preset="vegas", seats=7, seated=5), random.Random(4)
    for _ in range(250):
        random_step(felt, chance)
        width, height = chance.choice([(80, 17), (122, 39), (chance.randint(1, 200), chance.randint(1, 60))])
        me = chance.choice([ANN, None])
        rows = draw_felt(view_of(felt.state), me, 9, width, height)
        assert [cell_len(row.text) for row in rows] == [width] * height
        if (width, height) in ((80, 17), (122, 39)):
            text = "\n".join(row.text for row in rows)
            assert all(seat.name in text for seat in felt.state.seats), text
            assert not felt.state.turn or ("▶" in text and " 9 s" in text), text


def test_the_hole_card_is_face_down_until_it_is_turned():
    felt = dealt("AS 9D 7H KC", 1)
    assert all(part in drawn(felt) for part in ("soft 18", "shows 9", "░", "$90 bet $10"))
    felt.moves("stand")
    assert "░" not in drawn(felt)
    assert all(part in drawn(felt) for part in ("K♣", "Round 1 · Dealer wins · You lose $10", "soft 18 -$10"))


@pytest.mark.parametrize("seated", [1, 2, 7])
def test_your_cards_are_the_tallest_and_grow_with_the_window(seated):
    felt = dealt(" ".join(["9H", *["5S"] * (seated - 1), "6C", "7H", *["4S"] * (seated - 1)]), seated)

    def heights(width, height):
        rows = draw_felt(view_of(felt.state), ANN, None, width, height)
        inks = (palette.RED_CARD, palette.BLACK_CARD)
        red, black = ([any(part.style == ink for part in row) for row in rows] for ink in inks)
        return sum(red), max(map(len, "".join("#" if inked else " " for inked in black).split()))

    (mine, theirs), (mine_large, theirs_large) = heights(80, 17), heights(122, 39)
    assert theirs < mine < mine_large
    assert theirs < theirs_large < mine_large


def test_someone_elses_four_hands_lie_side_by_side_among_seven_seats():
    felt = dealt("K 8 5 5 9 2 T 6 7 8 6 4 9 3 T 5 8 3 8 2 A 5", 7, max_hands=4)
    felt.moves("stand split split split")
    assert any(row.split()[:4] == ["▲s19", "13", "10", "11"] for row in drawn(felt).splitlines()), drawn(felt)


def test_a_small_window_lists_your_hand_and_the_one_to_move():
    felt = dealt("K 8 5 5 9 2 T 6 7 8 6 4 9 3 T", 7)
    felt.moves("stand stand stand stand")
    assert [row.split()[:2] for row in drawn(felt, 40, 4, left=3).splitlines()] == [
        ["Dealer", "6♠"],
        ["Ed's", "turn"],
        ["Ann", "(you)"],
        ["▶", "Ed"],
    ]


@pytest.mark.parametrize(
    "name", ["[red]x[/]", "\x1b[2J\x07", "漢字" * 16, "👨‍👩‍👧‍👦❤️👍🏽" * 3, "e" + "\u0301" * 31, " "]
)
def test_a_name_moves_nothing_else(name):
    def table_with(name):
        felt = Felt(seated=6)
        felt.request(Player("odd", name), requests.Join("odd", "t"))
        return drawn(felt).splitlines()

    rows, usual = table_with(name), table_with("Gus")
    assert [cell_len(row) for row in rows] == [80] * 17
    assert not set("".join(rows)) & set("\x1b\x07\u200d\ufe0f")
    [(row, usual_row)] = [pair for pair in zip(rows, usual, strict=True) if pair[0] != pair[1]]
    assert row[:66] == usual_row[:66]


@pytest.mark.parametrize("size", range(len(SIZES)))
def test_every_card_can_be_read_however_tightly_it_is_covered(size):
    for card in DECK:
        for fan in fans([card, None], size):
            text = "".join(row.text for row in fan)
            assert show_card(card)[:-1] in text and show_card(card)[-1] in text


def test_a_ten_never_runs_into_the_next_rank():
    assert not any("104" in fan[0].text for size in range(len(SIZES)) for fan in fans(["TS", "4H"], size))


@pytest.mark.parametrize("size", [4, 5])
def test_large_cards_have_as_many_pips_as_their_rank(size):
    for rank in "A23456789T":
        middle = next(fans([rank + "H"], size))[1:-1]
        assert "".join(row.text for row in middle).count("♥") == PIPS[rank]


@pytest.mark.parametrize("size", range(2, len(SIZES)))
def test_a_covered_ten_leaves_no_stray_one(size):
    for fan in fans(["TS", "TH", "4H"], size):
        assert not re.search("1(?!0)", "\n".join(row.text for row in fan))


@pytest.mark.parametrize("seated", [3, 5, 7])
def test_neighbouring_hands_share_a_size_and_a_baseline(seated):
    others = ["2H"] * (seated - 2)
    felt = dealt(" ".join(["KS", "2D", *["3H"] * (seated - 2), "6C", "QS", "2D", *others, "9C", *["AD"] * 4]), seated)
    felt.moves("stand hit hit hit hit")
    rows = draw_felt(view_of(felt.state), ANN, None, 92, 31)
    inked = [[part.style == palette.RED_CARD for part in row for _ in range(cell_len(part.text))] for row in rows]
    columns = {tuple(y for y, row in enumerate(inked) if row[x]) for x in range(92)}
    assert len(columns - {()}) == 1
