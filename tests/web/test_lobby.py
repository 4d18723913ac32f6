import json
import re

from playwright.async_api import expect

from tests.support.browser import HOST, button, sit_down, violations
from tests.support.waiting import until
from tests.web.pages import mine, says, sheet


async def test_the_lobby_deals_at_once_lists_tables_and_opens_one_with_typed_rules(browser, site, wire_to):
    wire = await wire_to(site, "Bob")
    await wire.do("create", table="a-table-with-the-longest-name-allowed-40", preset="vegas")
    page = await browser.open(site)
    await says(page, "Vegas · $5 to $500")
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
    await setup.get_by_label("Casino", exact=True).check()
    await says(setup, "Lucky Lucky")
    for typed, words in {"2d 6cc es10": "6 cards", "starting_funds=1000": "could be cents or dollars"}.items():
        await setup.get_by_label("Or your own casino's rules").fill(typed)
        await says(setup, words)
    await expect(setup.locator(".presets :checked")).to_have_count(0)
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

    cut_off = "calm-fox-abcdefghijklm"
    for path in (f"t/{cut_off}", f"t/{cut_off}/r/1", f"t/{cut_off}/review", "r/abc"):
        await page.goto(f"http://{HOST}:{site.port}/{path}")
        await says(page, "cut off")
        await expect(button(page, "Open this table")).to_have_count(0)


async def test_play_now_passes_over_a_table_that_will_not_have_the_player_and_back_closes_a_sheet(
    browser, site, wire_to
):
    bob = await wire_to(site, "Bob")
    await bob.do("create", table="main", rules={"seats": 2})
    await bob.do("join", table="main")
    await bob.do("bots", table="main", count=1)
    page = await browser.open(site)
    await button(page, "Play now").click()
    await sit_down(page)
    await says(mine(page), "Ann")
    assert page.url.endswith("/t/main")

    await button(page, "Menu").click()
    await button(page, "Settings").click()
    await says(page, "Animation")
    await page.go_back()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await button(page, "Menu").click()
    await button(page, "Close").click()
    await bob.do("kick", table="main", player="Ann")
    await page.evaluate("history.back()")
    await button(page, "Play now").click()
    await page.wait_for_url(re.compile("/t/(?!main)"))

    await bob.do("lock", table="main")
    page = await browser.open(site)
    await says(page, "Locked: watch")
    await button(page, "Play now").click()
    await page.wait_for_url(re.compile("/t/(?!main)"))


async def test_the_lobby_deals_a_guided_first_hand(browser, site):
    page = await browser.open(site)
    await button(page, "Never played? Start here").click()
    await sit_down(page)
    await button(page, "Place bet").click()
    await says(page, "Hit takes another card")


async def test_the_language_is_the_browsers_until_another_is_picked(browser, site):
    page = await browser.open(site, locale="ar-EG")
    root, folders, hellos = page.locator("html"), set(), []
    await expect(root).to_have_attribute("dir", "rtl")
    await page.locator(".language").click()
    async with page.expect_event("load"):
        await button(page, "Deutsch").click()
    await expect(root).to_have_attribute("lang", "de")

    page = await page.context.new_page()
    page.on("request", lambda request: folders.update(re.findall(r"/a/\w+\.?(\w*)", request.url)))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: hellos.append(json.loads(frame))))
    await page.goto(f"http://{HOST}:{site.port}/")
    await until(lambda: hellos)
    assert (folders, hellos[0]["lang"]) == ({"de"}, "de")
    await page.locator(".language").click()
    await page.locator("dialog .body > button").click()
    await expect(page.locator("html")).to_have_attribute("lang", "ar")
