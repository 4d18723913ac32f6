import pytest

from blackjack_protocol import BadInput
from blackjack_protocol.cards import hand_value, parse_cards, show_cards, with_suits
from blackjack_protocol.text import show_money
from blackjack_protocol.typed.bets import parse_money


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("A 6", (17, True)),
        ("A 6 T", (17, False)),
        ("A A K", (12, False)),
        ("A A 9", (21, True)),
        ("K Q 2", (22, False)),
    ],
)
def test_one_ace_is_eleven_while_that_fits(hand, expected):
    assert hand_value(hand.split()) == expected


def test_cards_are_read_as_people_type_them():
    assert parse_cards(" a,7  10 t K♠ 10h q♥\ufe0f\r\n") == ["A", "7", "T", "T", "KS", "TH", "QH"]
    assert show_cards(["AS", "TD", "T"]) == "A♠ 10♦ 10"
    assert show_cards(["ZS"]) == "Z♠", "a mismatch in a tampered file must still be told"


@pytest.mark.parametrize("text", ["1", "11", "AX", "SA", "100", "♠"])
def test_an_unknown_card_is_named(text):
    with pytest.raises(BadInput, match=f"'{text}' is no card"):
        parse_cards(text)


def test_bare_ranks_get_suits_that_one_deck_can_supply():
    assert with_suits(["A", "AS", "A", "A"]) == ["AH", "AS", "AD", "AC"]


@pytest.mark.parametrize(
    ("text", "cents"),
    [("10", 1000), (" $10\r", 1000), ("$ 10", 1000), ("10$", 1000), ("1,000", 100_000), ("7.5", 750), ("10.00", 1000)],
)
def test_amounts_are_read_as_people_type_them(text, cents):
    assert parse_money(text) == cents


@pytest.mark.parametrize("text", ["", "ten", "-5", "1,5", "1.000", "1e3", "9" * 5000])
def test_an_unclear_amount_is_not_guessed(text):
    with pytest.raises(BadInput, match="Type a number of dollars"):
        parse_money(text)


def test_money_is_shown_in_dollars():
    assert [show_money(cents) for cents in (12_000, 750, -1000, 100_000)] == ["$120", "$7.50", "-$10", "$1,000"]
    assert [show_money(cents, signed=True) for cents in (1000, 0, -50)] == ["+$10", "$0", "-$0.50"]
