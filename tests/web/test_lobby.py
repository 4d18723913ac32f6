import re

from playwright.async_api import expect

from tests.support.browser import button, sit_down, violations
from tests.web.pages import mine, says, sheet


async def test_the_lobby_deals_at_once_lists_tables_and_opens_one_with_typed_rules(browser, site, wire_to):
    wire = await wire_to(site, "Bob")
    await wire.do("create", table="a-table-with-the-longest-name-allowed-40", preset="vegas")
    page = await browser.open(site)
    await says(page, "vegas · $5 to $500")
    assert await violations(page) == []
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    await button(page, "Play now").click()
    await sit_down(page)
    await expect(button(page, "Place bet")).to_be_visible()
    assert page.url.endswith("/t/main")

    await page.get_by_role("link", name="Lobby").click()
    await says(page, "1 of 7 seated")
    await button(page, "Open a table").click()
    await says(page, "6 decks")
    setup = await sheet(page, "Open a table")
    await setup.get_by_label("Or your own casino's rules").fill("2d charlie")
    await says(setup, "Charlie")
    await setup.get_by_label("Or your own casino's rules").fill("2d, h17 / 6:5")
    await setup.get_by_label("Private").check()
    await button(setup, "Open the table").click()
    await page.wait_for_url(re.compile("/t/(?!main)"))
    await says(mine(page), "Ann")
    state = (await wire.do("watch", table=page.url.rpartition("/")[2]))["state"]
    assert (state["private"], state["rules"]["decks"], state["rules"]["blackjack_pays"]) == (True, 2, "6:5")

    await button(page, "Invite").click()
    await expect(page.locator(".qr path")).to_be_visible()
    await expect((await sheet(page, "Invite friends")).get_by_label("Invite link", exact=True)).to_have_value(page.url)


async def test_an_invite_offers_to_open_its_table_and_a_deleted_one_says_so(browser, site, blackjack):
    page = await browser.open(site, "/t/Friday")
    await button(await sheet(page, "Nobody has opened this table yet"), "Open this table").click()
    await sit_down(page)
    await expect(button(page, "Place bet")).to_be_visible()
    await blackjack.run("delete", "friday", "--yes")
    await (await sheet(page, "This table was deleted")).get_by_role("link", name="Go to the lobby").click()
    await says(page, "No public table is open")
