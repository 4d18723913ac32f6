import pytest

from blackjack_clients import Table
from blackjack_clients.bots import bots_at
from tests.support.waiting import until


@pytest.fixture
async def ann(server, client_of):
    return await client_of(server)


@pytest.fixture
def bots(server):
    return lambda table, count, **options: bots_at(server.url, table, count, "secret", pace=0, **options)


@pytest.fixture
def considered(monkeypatch):
    """`await considered(table, 2)` waits until two bots have done all that they mean to about the table as it is."""
    next_update, shown, done = Table.__anext__, {}, {}

    async def noting(table):
        done[table] = shown.get(table)
        update = await next_update(table)
        shown[table] = table.seq
        return update

    monkeypatch.setattr(Table, "__anext__", noting)
    return lambda table, count: until(lambda: list(done.values()) == [table.seq] * count)


async def gone(table):
    await until(lambda: not any("(bot)" in seat.name for seat in table.state.seats))


async def test_bots_wait_for_a_persons_bet_follow_the_advice_and_leave(ann, bots, considered):
    table = await ann.join(await ann.create("t", cards="T 6 T 6  T 5 3 T  9 K"))
    async with bots(table, 2):
        await considered(table, 2)
        assert [(seat.name, seat.bet) for seat in table.state.seats] == [
            ("Ann", 0),
            ("Ace (bot)", 0),
            ("Bolt (bot)", 0),
        ]
        await table.bet(1000)
        await until(lambda: table.turn)
        await table.move("stand")
        settled = await until(lambda: table.state.settled)
        assert [(hand.total, hand.bet) for hand in settled.hands] == [(20, 1000), (20, 200), (13, 100)]
        await table.leave()
        await considered(table, 2)
        assert (table.state.round, [seat.bet for seat in table.state.seats]) == (1, [0, 0])
    await gone(table)


async def test_when_asked_bots_play_alone_and_rebuy_even_without_advice(ann, bots):
    rules = {"advice": False, "starting_funds": 100, "seats": 1}
    table = await ann.watch(await ann.create("t", rules=rules, cards="T T 3 T 4"))
    async with bots(table, 1, keep_playing=True):
        async for update in table:
            if (state := getattr(update, "after", None)) and state.settled:
                assert [(hand.total, hand.net) for hand in state.settled.hands] == [(17, -100)]
                break
        await until(lambda: table.state.round > 2)


async def test_bots_give_way_to_a_person_and_a_second_group_takes_other_names(ann, bots):
    table = await ann.watch(await ann.create("t", rules={"seats": 4}))
    async with bots(table, 1):
        await until(lambda: table.state.seats)
        async with bots(table, 7) as more:
            assert len(more) == 3
            await table.join()
            assert len({seat.name for seat in table.state.seats} - {"Ann"}) == 3
            assert table.seat


async def test_the_command_seats_bots_until_it_is_stopped(server, ann, blackjack):
    table = await ann.watch(await ann.create("t"))
    process = await blackjack.start("bots", "t", "--count", 2, "--server", server.url, "--keep-playing", "--pace", 0.01)
    await process.expect("Seated 2 bots.")
    await process.expect("Round 2, Bolt (bot)")
    process.process.terminate()
    assert await process.ended() == 0
    await gone(table)
