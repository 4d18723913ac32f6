"""The review, the drills and the count, on a phone."""

import json
from pathlib import Path

from playwright.async_api import expect

from blackjack_protocol.game.counting import SYSTEMS
from blackjack_server.teaching.answers import unpack
from tests.support.browser import button, sit_down, violations

SAMPLE = json.loads((Path(__file__).parents[1] / "data" / "formats" / "browser-progress-1.json").read_text())
KEY = "blackjack:/:progress:strategy"


async def stored(page):
    return await page.evaluate("({ ...localStorage })")


async def fits(page):
    return await page.evaluate("document.documentElement.scrollWidth <= innerWidth") and await violations(page) == []


async def test_a_mistake_at_the_table_is_counted_reviewed_and_drilled(browser, site, client_of):
    await (await client_of(site)).create("t", cards="A 9 K 9 A 9 K 9 T 6 4 T K")
    page = await browser.open(site, "/train")
    await button(page, "Options").click()
    await expect(page.get_by_label("Counting system").locator("option")).to_have_text(
        [one.title for one in SYSTEMS.values()]
    )
    assert await fits(page)

    await page.goto(page.url.replace("train", "t/t"))
    await sit_down(page)
    await button(page, "Menu").click()
    await button(page, "Settings").click()
    await page.get_by_label("The count").select_option("show")
    await button(page, "Close").click()
    await expect(page.locator(".count")).to_contain_text(
        "Running count 0, true count 0, 6.0 decks left. Edge next round"
    )
    for count in ("-2", "-4", "-3"):
        await button(page, "Place bet").click()
        await expect(page.locator(".count")).to_contain_text(f"Running count {count}")
    await button(page, "Menu").click()
    await button(page, "Settings").click()
    await page.get_by_label("The count").select_option("ask")
    await button(page, "Close").click()
    await button(page, "Hit").click()
    for key in ("Minus", "5"):
        await button(page, key).click()
    assert await fits(page)
    await button(page, "Answer").click()
    await expect(page.locator(".count")).to_contain_text("Right: -5.")
    assert (await stored(page))["blackjack:/:slip:strategy:hard 14 v 6: stand"].split()[0] == "13"

    await button(page, "Menu").click()
    await page.get_by_role("link", name="Your review").click()
    await expect(page.get_by_text("3 rounds and 1 decision, with 1 mistake against the chart.")).to_be_visible()
    assert await fits(page)
    review = page.url
    await page.get_by_role("link", name="Round 3").click()
    await expect(page.locator(".told")).to_have_text("The better move here: Stand")
    await expect(page.locator(".seat").get_by_role("img")).to_have_count(2)

    other = await browser.open(site, "/t/t/review")
    await expect(other.get_by_text("You have no rounds here yet.")).to_be_visible()
    await other.get_by_label("Player").select_option(label="Ann")
    await other.get_by_role("link", name="Drill these rules").click()
    await expect(button(other, "Hit")).to_be_visible()
    await expect(other.get_by_text("From your play")).to_have_count(0)

    await page.goto(review)
    await page.get_by_role("link", name="Drill these mistakes").click()
    await expect(page.get_by_text("From your play")).to_be_visible()
    await button(page, "Hit").click()
    await expect(page.get_by_text("Hard 14: Stand against 2 to 6; otherwise Hit.")).to_be_visible()
    assert await fits(page)
    learnt = unpack((await stored(page))[KEY])
    await page.goto(review)
    await page.get_by_role("link", name="Drill these mistakes").click()
    await expect(button(page, "Hit")).to_be_visible()
    assert unpack((await stored(page))[KEY]) == learnt


async def test_format_1_opens_two_tabs_lose_nothing_and_a_damaged_topic_is_set_aside(browser, site):
    device = await browser.device()
    one = await browser.open(site, "/train#count", device=device)
    await button(one, "Answer").wait_for()
    assert await fits(one)
    await one.evaluate("all => Object.assign(localStorage, all)", SAMPLE)
    await one.get_by_role("link", name="Strategy").click()
    await expect(one.get_by_text("(16) against the dealer's 6")).to_be_visible()

    # Both answers are sent on the same progress, and then the replies come.
    await one.evaluate("""async () => {
        const assets = document.querySelector("script").src;
        const { drill } = await import(new URL("progress.js", assets));
        const { Link } = await import(new URL("../core.js", assets));
        const answer = (fact) => drill(new Link(), { kind: "strategy", answer: [`${fact}|0|1`, "hit"] });
        await Promise.all(["hard 9 v 9: hit", "hard 9 v 8: hit"].map(answer));
    }""")
    assert unpack((await stored(one))[KEY]).topics["strategy"].asked == 7 + 2
    await button(one, "Progress").click()
    await expect(one.get_by_text("you know 4 of 340")).to_be_visible()
    await expect(one.get_by_role("cell", name="mastered")).to_have_text("H*, mastered")
    assert await fits(one)

    await one.evaluate("key => localStorage.setItem(key, '{ not ours')", KEY)
    await button(one, "Back to the drill").click()
    await expect(one.get_by_text("Your progress is damaged.")).to_be_visible()
    assert [value for key, value in (await stored(one)).items() if key.startswith(f"{KEY}:aside:")] == ["{ not ours"]
