from playwright.async_api import expect

from tests.support.browser import button, sit_down
from tests.web.pages import bet, from_menu, says, seated, sheet


async def test_a_host_runs_a_night_from_the_page(browser, site, wire_to):
    bob, pest = await wire_to(site, "Bob"), await wire_to(site, "Pest")
    page = await seated(
        browser, site, bob, "TS 9S 9D QH 7H 8C AS 5S 9H KS 6S 9C", rules={"turn_seconds": 900, "bet_seconds": 900}
    )

    async def order(*names):
        for name in ("Host's controls", *names):
            await button(page, name).click()

    await bob.do("join")
    await pest.do("say", text="boo")
    await says(page, "boo")
    await order()
    await sheet(page, "You are the host")
    await button(page, "Kick").click()
    await button(page, "Pest (watching)").click()
    await bob.next("Kicked")
    assert await pest.refusal("join") == "not_allowed"
    await order("Pause")
    await says(page.locator(".notices"), "Paused")
    await button(page, "Resume").click()
    await order("Finish the night", "Last round")
    await order("Finish the night", "Play on after all")
    await expect(page.locator(".notices")).to_be_empty()
    await order("Finish the night")
    await page.get_by_label("More rounds").fill("2")
    await button(await sheet(page, "When does the night end?"), "Set").click()
    await says(page.locator(".notices"), "Last 2 rounds")

    await bob.do("bet", amount=2000)
    await bet(page)
    await button(page, "Stand").click()
    await order("Stakes")
    for least, most, told in (("0", "9", "from 1 up"), ("9", "5", "cannot be below"), ("$5", "100.00", "next round")):
        await page.get_by_label("Smallest, in $").fill(least)
        await page.get_by_label("Largest, in $").fill(most)
        await button(page, "Set").click()
        await says(page, told)
    await page.reload()
    await says(page, "After this round: bets are $5 to $100.")
    await order("Skip Bob")
    await says(page.get_by_role("heading", level=1), "$5 to $100")
    await bob.do("bet", amount=500)
    await bet(page)
    await says(page, "Bob's turn")
    await bob.do("stand")
    await expect(page.locator(".chart .trend")).to_have_count(2)
    night = await sheet(page, "The night is over")
    for words in ("Ann wins the night, up $25", "Ann won $15 in round 2", "Bob lost $20 in round 1"):
        await says(night, words)

    await button(page, "Close").click()
    await bob.do("leave")
    await from_menu(page, "Standings")
    await page.get_by_label("All time").check()
    rows = (await sheet(page, "Standings")).locator("tbody tr")
    await expect(rows).to_have_text(["1Ann100% of 2$125+$25", "2Bob left0% of 2$75-$25"])


async def test_the_opener_takes_over_and_whoever_they_remove_is_left_with_nothing(browser, site, wire_to):
    host = await browser.open(site)
    await button(host, "Open a table").click()
    await host.get_by_label("Private").check()
    await button(host, "Open the table").click()
    await sit_down(host)
    pest = await browser.open(site, host.url.partition(str(site.port))[2])
    await sit_down(pest, "Pest")
    await from_menu(pest, "Your name")
    await pest.get_by_role("textbox", name="Your name").fill("Angel")
    await pest.keyboard.press("Enter")
    await says(host.locator(".felt"), "Angel")
    for name in ("Host's controls", "Hand over", "Angel"):
        await button(host, name).click()
    await says(host, "You make Angel the host")
    await from_menu(host, "Take over")
    for name in ("Host's controls", "Kick"):
        await button(host, name).click()
    await expect((await sheet(host, "Whom do you remove?")).get_by_label("Also lock the table")).to_be_checked()
    await button(host, "Angel").click()
    await says(host.locator(".notices"), "Locked")
    for _ in range(2):
        await says(pest, "removed you")
        assert await pest.locator(".felt, .dock, .lines").count() == 0
        await pest.reload()
