"""Who is in charge, who may see the table, and whose seat a bot keeps."""

import pytest

from blackjack_clients.replay import verify
from blackjack_protocol.events import Person
from blackjack_protocol.wire import requests as r
from blackjack_server.game import OPERATOR, Player, may_read
from tests.support.hands import Felt, kinds, player
from tests.support.logs import lines


@pytest.fixture
def table():
    """Each table that a test opens must verify at its end."""
    opened = []

    def open_table(*cards, **options):
        opened.append(Felt(*cards, **options))
        return opened[-1]

    yield open_table
    assert [verify(lines(felt.commits)).unasked_shoes for felt in opened] == [0] * len(opened)


def test_a_private_tables_opener_is_its_host_and_can_take_the_crown_back(table):
    felt = table(private=True, seated=0)
    felt.do("Bob", r.Join)
    assert felt.state.host_name == "Ann"
    felt.do("Ann", r.HandOver, player="Bob")
    assert felt.refusal("Bob", r.Kick, player="Ann") == felt.refusal("Ann", r.Pause) == "not_allowed"
    felt.do("Ann", r.HandOver, player="Ann")
    assert felt.state.host_name == "Ann"


def test_the_opener_can_name_admins(table):
    felt = table(private=True, seated=3)
    felt.do("Ann", r.Kick, player="Cy")
    admins = [Person(*player("Cy"))]
    assert felt.refusal("Bob", r.SetAdmins, admins=admins) == table().refusal("Ann", r.SetAdmins, admins=admins)
    felt.do("Ann", r.SetAdmins, admins=admins)
    felt.do("Cy", r.HandOver, player=player("Cy").id)
    assert (felt.state.host_name, felt.state.kicked) == ("Cy", ())


def test_a_private_table_is_shut_to_the_kicked_and_the_locked_out(table):
    felt, public = table(private=True, seated=2), table(seated=2)
    for one in (felt, public):
        assert kinds(one.do("Ann", r.Kick, player="Bob", lock=True)) == "Kicked Left Locked"
    assert [may_read(felt.game, player(name)) for name in ("Ann", "Bob", "Cy")] == [True, False, False]
    assert may_read(felt.game, OPERATOR) and may_read(public.game, player("Bob"))
    assert {felt.refusal("Bob", kind) for kind in (r.Leave, r.Hit, r.Rebuy, r.Join)} == {"not_allowed"}


def test_a_host_who_has_gone_can_be_replaced_in_time(table):
    felt = table(seated=3)
    felt.wait(700)
    assert felt.refusal("Bob", r.HandOver, player="Bob") == "not_allowed"
    felt.do("Ann", r.Leave)
    felt.wait(599)
    assert felt.refusal("Bob", r.HandOver, player="Bob") == "not_allowed"
    felt.wait(1)
    assert felt.refusal("Bob", r.HandOver, player="Cy") == felt.refusal("Di", r.HandOver, player="Di") == "not_allowed"
    felt.do("Bob", r.HandOver, player="bob")
    assert felt.state.host_name == "Bob"


def test_a_bot_is_never_the_host(table):
    felt = table(seated=0)
    felt.do("Rex (bot)", r.Join)
    felt.do("Ann", r.Join)
    assert (felt.state.host_name, felt.refusal("Ann", r.HandOver, player="Rex")) == ("Ann", "not_allowed")


def test_the_operator_can_keep_a_table_without_a_host(table):
    felt = table()
    felt.request(OPERATOR, r.HandOver("1", "t", "nobody"))
    felt.do("Bob", r.Join)
    assert (felt.state.host, felt.refusal("Bob", r.HandOver, player="Bob")) == ("", "not_allowed")


def test_at_a_public_table_a_lock_and_a_pause_do_not_outlast_the_players(table):
    for private in (False, True):
        left, quiet = table(private=private), table(private=private)
        for felt in (left, quiet):
            felt.do("Ann", r.Lock)
            felt.do("Ann", r.Pause)
        left.do("Ann", r.Leave)
        assert quiet.wait(599) == ()
        quiet.wait(1)
        assert (left.state.locked, left.state.paused, quiet.state.locked, quiet.state.paused) == (private,) * 3 + (
            True,
        )


def test_a_change_of_stakes_waits_in_the_table_for_the_rounds_end(table):
    felt = table("T 7 T T")
    felt.bet()
    assert kinds(felt.do("Ann", r.SetRules, rules={"min_bet": 500})) == "RulesQueued"
    felt.do("Ann", r.SetRules, rules={"turn_seconds": 5})
    assert felt.state.rules.min_bet == 100
    assert kinds(felt.moves("stand")).endswith("Settled RulesChanged")
    assert (felt.state.rules.min_bet, felt.state.rules.turn_seconds, felt.state.queued) == (500, 5, None)


def test_a_finish_can_be_cancelled_and_a_seated_player_renamed(table):
    felt = table()
    felt.do("Ann", r.Finish, rounds=1)
    felt.do("Ann", r.CancelFinish)
    felt.request(Player(player("Ann").id, "Anna"), r.Join("x", "t"))
    assert (felt.state.last_round, felt.state.seats[0].name, felt.state.host_name) == (None, "Anna", "Anna")


def test_a_shoe_is_revealed_when_the_table_empties_or_someone_with_standing_asks(table):
    emptied, asked = table("T T 7 T T T", seated=2), table("T T 7 T T T", seated=2)
    for felt in (emptied, asked):
        felt.bet("Ann")
        felt.bet("Bob")
        felt.moves("stand stand")
        assert kinds(felt.do("Bob", r.Leave)) == "Left"
    assert kinds(emptied.do("Ann", r.Leave)) == "Left ShoeRetired ShoeCommitted"
    assert asked.refusal("Bob", r.Reshuffle) == "not_seated"
    asked.wait(600)
    assert asked.refusal("Cy", r.Reshuffle) == "not_seated"
    assert kinds(asked.do("Bob", r.Reshuffle)) == "ShoeCalled ShoeRetired ShoeCommitted"


def test_bots_belong_to_the_table(table):
    felt = table(seated=2)
    felt.do("Ann", r.Bots, count=2)
    felt.do("Ann", r.Lock)
    felt.do("Ann", r.Kick, player="Ace")
    felt.do("Bob", r.Bots, count=3)
    assert sorted(seat.name for seat in felt.state.seats if seat.bot) == ["Bolt (bot)", "Chip (bot)", "Dot (bot)"]
    felt.do("Ann", r.Leave)
    felt.do("Bob", r.Leave)
    assert felt.state.seats == ()


def test_a_bot_gives_its_seat_to_a_person_at_once_or_after_its_hand(table):
    felt = table("T T T 7 T T T T", seats=3)
    felt.do("Ann", r.Bots, count=6)
    assert kinds(felt.do("Bob", r.Join)) == "Left Joined"
    for seat in felt.state.seats:
        felt.bet(seat.name)
    assert kinds(felt.do("Cy", r.Join)) == "SeatPromised"
    assert felt.refusal("Di", r.Join) == "table_full"
    felt.do("Ann", r.Lock)
    felt.moves("stand stand stand")
    assert [seat.name for seat in felt.state.seats] == ["Ann", "Cy", "Bob"]
