import pytest

from blackjack_protocol import Refusal
from blackjack_protocol.events import Shuffled
from blackjack_protocol.game.shuffle import commitment, seeded_secret, shuffled
from blackjack_protocol.wire.requests import Reshuffle
from tests.support.hands import Felt, kinds


def stand_all(felt):
    events = ()
    while felt.state.turn:
        events = felt.moves("stand")
    return events


def test_the_entropy_of_the_first_deal_is_listed_in_seat_order():
    felt = Felt(seated=3)
    felt.bet("Cy", entropy="c")
    felt.bet("Bob")
    assert felt.bet("Ann", entropy="0a")[1] == Shuffled(1, ("0a", "c"))
    order = shuffled(bytes.fromhex(felt.privates[0].secret), ["0a", "c"], 6)
    assert [seat.hands[0].cards for seat in felt.state.seats] == list(zip(order[:3], order[4:7], strict=True))
    assert felt.state.dealer[0] == order[3]


def test_a_seeded_table_ignores_entropy_in_every_shoe():
    felt = Felt(seed=0, preset="simple")
    assert felt.state.practice
    assert felt.bet(entropy="ab")[1] == Shuffled(1, ())
    stand_all(felt)
    assert felt.state.shoe.commitment == commitment(seeded_secret(0, 2))


def test_the_shoe_is_retired_at_its_penetration():
    felt = Felt("T 7 9 T T 7 9 T", decks=1, seats=1, penetration=15)
    felt.bet()
    assert "ShoeRetired" not in kinds(felt.moves("stand"))
    felt.bet()
    assert kinds(felt.moves("stand")).endswith("Settled ShoeRetired ShoeCommitted")


def test_a_reshuffle_waits_for_any_stake_and_leaves_an_unused_shoe_alone():
    felt = Felt("T 7 9 T AS", seated=2)
    assert felt.do("Ann", Reshuffle) == ()
    felt.bet()
    felt.wait(15)
    assert kinds(felt.do("Bob", Reshuffle)) == "ReshuffleAsked"
    assert felt.do("Ann", Reshuffle) == ()
    retired = felt.moves("stand")[-2]
    assert (retired.secret, retired.stacked[-1]) == (felt.privates[0].secret, "AS")
    assert felt.game.shoe.stacked == ()
    felt.bet()
    stand_all(felt)
    assert kinds(felt.do("Ann", Reshuffle)) == "ReshuffleAsked ShoeRetired ShoeCommitted"


def test_cards_that_the_shoe_cannot_supply_are_refused():
    with pytest.raises(Refusal, match="A♠ more often"):
        Felt("AS AS", preset="arcade")
