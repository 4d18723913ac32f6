"""The bots that a server runs for a page."""

import pytest

from blackjack_clients.cli import company
from blackjack_server.gateway import bots
from tests.support.waiting import until


@pytest.fixture
def seated(wire_to):
    async def sit(server, table="t", **hello):
        wire = await wire_to(server, **hello)
        await wire.do("create", table, rules={"turn_seconds": 3, "bet_seconds": 1})
        await wire.do("join", table)
        return wire

    return sit


async def names(wire, table="t"):
    return [seat["name"] for seat in (await wire.do("watch", table))["state"]["seats"]]


async def only(wire, *wanted):
    return await names(wire) == list(wanted)


async def test_bots_come_and_go_as_asked_on_any_server_and_bet_after_their_player(start_server, seated, wire_to):
    ann = await seated(await start_server(password="sesame"), password="sesame")
    for _ in range(2):
        await ann.do("bots", count=2)
        assert await only(ann, "Ann", "Ace (bot)", "Bolt (bot)")
    elsewhere = await wire_to(await start_server(), token=ann.welcome["token"])
    await elsewhere.do("bots", count=1)
    assert await only(ann, "Ann", "Ace (bot)")
    await ann.do("bet", amount=100)
    assert [(await ann.next("BetPlaced"))["seat"] for _ in range(2)] == [1, 2]
    await ann.do("leave")
    await until(lambda: only(ann))


async def test_only_a_seated_player_gets_bots_and_only_so_many(server, seated, wire_to, monkeypatch):
    monkeypatch.setattr(bots, "MOST_BOTS_AN_ADDRESS", 3)
    ann, bob = await seated(server), await seated(server, "u")
    assert await bob.refusal("bots", count=1) == "not_seated"
    assert await ann.refusal("bots", count=7) == "bad_request"
    await ann.do("bots", count=2)
    await bob.do("bots", count=0)
    assert len(await names(ann)) == 3, "nobody else can send them away"
    assert await bob.refusal("bots", "u", count=2) == "limit_reached"
    await ann.do("bots", count=0)
    await bob.do("bots", "u", count=3)
    monkeypatch.setattr(bots, "MOST_BOTS_AN_ADDRESS", 12)
    monkeypatch.setattr(bots, "MOST_BOTS", 3)
    assert await ann.refusal("bots", count=1) == "limit_reached"


async def test_bots_leave_a_table_that_has_gone_quiet_and_a_server_that_stops(
    start_server, seated, wire_to, monkeypatch
):
    server = await start_server()
    ann = await seated(server)
    with monkeypatch.context() as patch:
        patch.setattr(company, "QUIET_SECONDS", 0.05)
        await ann.do("bots", count=1)
        assert (await ann.next("Left"))["seat"] == 2
    await ann.do("bots", count=1)
    await server.close()
    assert await only(await wire_to(await start_server()), "Ann")
