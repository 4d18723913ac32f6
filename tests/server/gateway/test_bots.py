"""A table's own bots, which any server with a watcher plays."""

import pytest

from blackjack_server.live import bots


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(bots, "PACE_SECONDS", 0.01)


@pytest.fixture
def seated(wire_to):
    async def sit(server, table="t", **create):
        wire = await wire_to(server)
        await wire.do("create", table, **create)
        await wire.do("join", table)
        return wire

    return sit


async def names(wire, table="t"):
    return [seat["name"] for seat in (await wire.do("watch", table))["state"]["seats"]]


@pytest.mark.parametrize(("advice", "hands"), [(True, [2, 3]), (False, [3, 3])])
async def test_bots_outlive_their_server_and_two_others_play_each_move_once(
    store, start_server, seated, wire_to, advice, hands
):
    first = await start_server(store)
    # Against a six, the advice stands on 14 and doubles on 11. A dealer hits both.
    cards = ["TS", "TH", "5D", "6C", "KS", "4H", "6D", "TC", "7S", "7H", "TD"]
    ann = await seated(first, cards=cards, rules={"advice": advice})
    await ann.do("bots", count=2)
    await first.close()
    ann, bob = (
        await wire_to(await start_server(store), token=ann.welcome["token"]),
        await wire_to(await start_server(store)),
    )
    assert await names(ann) == await names(bob) == ["Ann", "Ace (bot)", "Bolt (bot)"]
    await ann.do("bet", amount=100)
    assert [(await ann.next("BetPlaced"))["seat"] for _ in range(3)] == [1, 2, 3]
    await ann.do("stand")
    settled = await bob.next("Settled")
    assert [len(hand["cards"]) for hand in settled["hands"][1:]] == hands
    assert settled["hands"][2]["bet"] == (200 if advice else 100)
    await ann.do("bots", count=1)
    assert await names(ann) == ["Ann", "Ace (bot)"]
    await ann.do("leave")
    assert await names(ann) == []


async def test_a_bot_rebuys_and_waits_for_a_person_to_bet(server, seated):
    ann = await seated(server, cards=["TS", "TH", "TD", "AS", "8H", "KD"], rules={"starting_funds": 100})
    await ann.do("bots", count=1)
    await ann.do("bet", amount=100)
    assert (await ann.next("Rebought"))["seat"] == 2
    assert [seat["bet"] for seat in (await ann.do("watch"))["state"]["seats"]] == [0, 0]


async def test_the_limits_count_the_bots_that_sit_at_tables_in_play(start_server, clock, seated, monkeypatch):
    monkeypatch.setattr(bots, "MOST_BOTS_AN_ADDRESS", 3)
    server = await start_server(clock=clock)
    ann, bob = await seated(server, rules={"seats": 3}), await seated(server, "u")
    assert await bob.refusal("bots", count=1) == "not_seated"
    assert await ann.refusal("bots", count=7) == "bad_request"
    await ann.do("bots", count=6)
    await bob.do("bots", "u", count=1)
    assert await bob.refusal("bots", "u", count=2) == "limit_reached"
    await ann.do("bots", count=0)
    await bob.do("bots", "u", count=3)
    monkeypatch.setattr(bots, "MOST_BOTS_AN_ADDRESS", 12)
    monkeypatch.setattr(bots, "MOST_BOTS", 3)
    assert await ann.refusal("bots", count=1) == "limit_reached"
    clock.advance(601)
    await ann.do("bots", count=1)


async def test_a_bot_that_was_skipped_comes_back(server, seated, monkeypatch):
    monkeypatch.setattr(bots, "PACE_SECONDS", 1000)
    ann = await seated(server, cards=["TS", "9C", "TH"], rules={"bet_seconds": 3000})
    await ann.do("bots", count=1)
    for kind, fields in (("bet", {"amount": 100}), ("skip", {}), ("stand", {})):
        await ann.do(kind, **fields)
    assert (await ann.next("SatOut"))["seat"] == (await ann.next("Joined"))["seat"] == 2
