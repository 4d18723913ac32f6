from playwright.async_api import expect

from tests.support.browser import button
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
    await order("Finish the night")
    await page.get_by_label("More rounds").fill("2")
    await button(await sheet(page, "When does the night end?"), "Set").click()
    await says(page.locator(".notices"), "Last 2 rounds")

    await bob.do("bet", amount=2000)
    await bet(page)
    await button(page, "Stand").click()
    await order("Stakes", "$5 to $100")
    await says(page, "after this round")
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
