from playwright.async_api import expect

from tests.support.browser import button, sit_down
from tests.web.pages import bet, events, fits_every_screen, mine, says, seated, sheet

SLOW = {"turn_seconds": 900, "bet_seconds": 900}


async def test_spots_and_side_bets_from_the_bet_to_the_result(browser, site, wire_to):
    wire = await wire_to(site)
    cards = "8H TS 9S TD 8D KS 9H 7C TH TC 9D 6S 9C 8S"
    page = await seated(browser, site, wire, cards, preset="casino", rules={"early_surrender": "ten"})
    pairs = page.get_by_role("button", name="Perfect Pairs")
    await expect(pairs).to_contain_text("-6.1%")
    await button(page, "Side bets").click()
    await says(await sheet(page, "Side bets"), "pair of one colour pays 12:1")
    await button(page, "Close").click()
    for control in (button(page, "$25 chip"), button(page, "1 hand"), button(page, "2 hands"), pairs, pairs):
        await control.click()
    await says(page, "$80 in all")
    await fits_every_screen(page)
    await button(page, "Place bet").click()
    await says(page, "Surrender now")
    for move in ("Play on", "Play on", "Surrender", "Stand", "Stand"):
        await button(page, move).click()
    await expect(mine(page).locator(".verdict")).to_have_text(["Lost $25", "Won $25", "Lost $12.50"])
    await expect(mine(page).locator(".sides")).to_have_text("pair of one colour+$60")
    await says(mine(page), "$1,047.50")
    await fits_every_screen(page)

    await bet(page, "10 x2 21+3 2")
    await expect(mine(page).locator(".hand")).to_have_count(2)
    await expect(mine(page).locator(".sides")).to_have_text("21+3$2")


async def test_a_plan_is_never_a_move_nor_a_move_a_plan(browser, site, wire_to):
    bob = await wire_to(site, "Bob")
    await bob.do(
        "create", cards=["TS", "5S", "9D", "TH", "6H", "8C", "KD", "TC", "2S", "9S", "9H", "3S", "8D"], rules=SLOW
    )
    await bob.do("join")
    page = await browser.open(site, "/t/t")
    await sit_down(page)
    await bob.do("bet", amount=500)
    await bet(page)
    await button(page, "Plan: Stand").click()
    await expect(button(page, "Plan: Stand")).to_have_attribute("aria-pressed", "true")
    await button(page, "Plan: Stand").click()
    await says(page, "Choose your first move")
    await page.locator(".controls:not([data-locked])").wait_for(state="attached")
    await page.keyboard.type("sh3")
    await says(page, "Plan: Double")
    await fits_every_screen(page)
    await bob.do("stand")
    await says(page, "You win $20")
    assert (await events(bob)).count("Planned") == 3

    await page.set_viewport_size({"width": 320, "height": 500})
    await bob.do("bet", amount=500)
    await bet(page)
    plans = await button(page, "Plan: Hit").locator("..").bounding_box()
    await bob.do("stand")
    await expect(button(page, "Hit")).to_be_enabled()
    moves = await page.locator(".controls").bounding_box()
    assert plans["y"] + plans["height"] <= moves["y"]
    await page.keyboard.type("1s")
    await says(page, "You lose $10")
    assert "Hit" not in await events(bob)
