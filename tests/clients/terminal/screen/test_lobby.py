from textual import events

from tests.support.screens import screen_of
from tests.support.waiting import until


async def test_opening_a_public_table_and_then_moving_to_a_private_one(server, client_of):
    ann = await client_of(server)
    async with screen_of(ann) as seen:
        await seen.expect("No public tables yet")
        seen.type("n")
        await seen.expect("Open a public table")
        seen.type("Fri night!\n")
        await seen.expect("is no table name")
        await seen.click("vegas")
        await seen.pilot.press("backspace", "enter")
        await seen.expect("fri-night  vegas", "Your bet", "$1,000")
        seen.type("l")
        await seen.expect("fri-night (here)", "4 of 5 free", "$5 to $500", "hits soft 17")
        seen.type("p")
        await seen.expect("Open a private table")
        seen.type("\n")
        await seen.expect("Your bet", without=["fri-night"])
        seen.type("i")
        await seen.expect(f"blackjack play http{seen.app.model.table.invite[2:]}", "is private", "this machine only")
        assert [(listing.table, listing.seated) for listing in await ann.tables()] == [("fri-night", 0)]


async def test_a_full_table_is_watched_and_a_deleted_one_leads_back_to_the_lobby(seat, server, client_of):
    await seat("Ann", rules={"seats": 1})
    async with screen_of(await client_of(server, "Bob")) as seen:
        await seen.expect("full")
        seen.type("\n")
        await seen.expect("Every seat is taken, so you are watching.", "Ann")
        await server.store.commits.delete("t")
        await seen.expect("Table 't' has been deleted.", "No public tables yet")


async def test_the_seat_is_kept_in_the_lobby_which_says_when_it_is_your_turn(seat):
    ann, bob = await seat("Ann", "Bob", cards="2 3 9 4 5 8")
    async with screen_of(ann.client, ann) as seen:
        await ann.bet(100)
        seen.type("l")
        await seen.expect("t (here)")
        await bob.bet(100)
        await seen.expect("It is your turn")
        seen.type("\x1b\x1b\x1b")
        await seen.expect("Your turn", "▲ 6", "h  Hit")
        seen.type("s")
        await until(lambda: bob.turn)


async def test_a_burst_of_keys_is_taken_in_order_and_stays_on_its_page(server, client_of):
    ann = await client_of(server)
    for name in ("one", "two"):
        await ann.create(name)
    async with screen_of(ann) as seen:
        await seen.expect("one", "two")
        seen.type("nfri\n")
        await seen.expect("type one, or have one made up")
        for key, char in (("a", "a"), ("x", "x"), ("backspace", None), ("b", "b")):
            seen.app.post_message(events.Key(key, char))
        await seen.expect("Name   ab ")
        seen.type("\x1b")
        await seen.expect("w watch")
        seen.app.post_message(events.Key("down", None))
        seen.type("W")
        await seen.expect("Welcome to table two")
        assert [(listing.table, listing.seated) for listing in await ann.tables()] == [("one", 0), ("two", 0)]
