"""A whole night on two servers, with every kind of client."""

import asyncio

from playwright.async_api import expect

from tests.support.bot_api import FakeBotApi
from tests.support.browser import HOST, button, sit_down
from tests.support.telegram import CY, QUICK_LIMITS, Bot, Chat
from tests.support.waiting import until
from tests.web.pages import bet, says

# Ann, Bob, Di and Cy, against 18 each time: 19, 17, 18 and 20, and then 16, 20, 19 and 20.
CARDS = "T 9 T T 9 9 8 8 K 9  9 T T T 9 7 Q 9 J 9"


async def test_a_night_goes_through_a_pause_new_stakes_a_kick_and_a_crash_to_its_finish(
    blackjack, redis, browser, stack, home, client_of
):
    serve = ("--redis", redis.url, "--allow-origin", f"http://{HOST}")
    one, two = await asyncio.gather(blackjack.serve(*serve), blackjack.serve(*serve))
    pest = await client_of(two, "Ann", token="p" * 32)
    seen = await pest.watch(await pest.create("t", cards=CARDS, rules={"turn_seconds": 900, "bet_seconds": 900}))

    ann = await blackjack.start("play", "t", "--server", one.url, "--name", "Ann", "--hints", "off")
    await ann.expect("You are the host.")
    bob = await browser.open(one, "/t/t")
    await sit_down(bob, "Bob")
    await ann.expect("Bob takes seat 2")
    di = await blackjack.start("play", "t", "--server", two.url, "--name", "Di", "--hints", "off")
    await di.expect("Your wager")
    bot = Bot(await stack.enter_async_context(FakeBotApi(**QUICK_LIMITS)), two, home / "telegram")
    await bot.start()
    stack.push_async_callback(bot.stop)
    cy = Chat(bot.api, CY["id"])
    cy.say("/join t", CY)
    await until(lambda: cy.tables)

    async def bets(*dollars):
        cy.say(f"/bet {dollars[3]}", CY)
        await ann.expect(f"Cy bets ${dollars[3]}")
        await bet(bob, dollars[1])
        di.type(dollars[2])
        ann.type(dollars[0])
        await ann.expect("(H)it")

    async def the_others_stand():
        await button(bob, "Stand").click()
        await di.expect("(H)it")
        di.type("s")
        await until(lambda: any("Stand" in label for label in cy.tables[-1].buttons))
        await cy.press("Stand", CY)

    await bets("10", "10", "10", "10")
    ann.type("pause")
    await says(bob.locator(".notices"), "Paused")
    await until(lambda: seen.state.paused)
    assert seen.state.deadline is None
    await seen.say("I fold")
    await ann.expect(f'Ann (watching, {pest.player[:6]}) says: "I fold"')
    await seen.join()
    ann.type("kick seat 5")
    await ann.expect("You remove Ann (seat 5) from the table.")
    await button(bob, "Resume").click()
    await ann.expect("Bob resumes the game.")
    ann.type("stakes 5 50")
    ann.type("s")
    await the_others_stand()
    await ann.expect("You change the rules: bets are $5 to $50.")
    await di.expect("Your wager")
    ann.type("last round")
    await says(bob.locator(".notices"), "Last round")

    await bets("5", "20", "5", "25")
    await one.kill()
    await ann.expect("The server is not answering.")
    ann.type("s")
    await blackjack.serve(*serve, port=one.port)
    await the_others_stand()

    winner = "Cy wins the night, up $35"
    await ann.expect(winner)
    await ann.expect("2. Bob: +$10, funds $110, won 50% of 2 hands.")
    await says(bob.get_by_role("dialog"), winner)
    await expect(bob.locator(".chart .trend")).to_have_count(4)
    await until(lambda: any(winner in message.text for message in cy.messages))
    await di.expect("Funds: $105")
    ann.type("reshuffle")
    await ann.expect("matched the commitment")
    for player in (di, ann):
        player.type("q")
    assert await asyncio.gather(di.ended(), ann.ended()) == [0, 0]
    assert ([person.player for person in seen.state.kicked], bot.api.faults) == ([pest.player], [])

    verified = await blackjack.run("verify", "t", "--redis", redis.url)
    assert "All 20 cards of 1 retired shoe" in verified
    assert "Each act of a host was theirs to make: 5 in all." in verified
