"""Every screen in the pseudo-language, in which plain English is what the catalogue did not supply."""

import re

import pytest
from playwright.async_api import expect

from blackjack_protocol.game.counting import SYSTEMS
from blackjack_protocol.rules import PRESETS
from blackjack_server.gateway.languages import LOADED
from tests.support.browser import button
from tests.support.pseudo import accented, english_in, pseudo_language

# It gathers all that the page ever holds, however briefly. Commands, keys, hashes, raw events and dates aside.
WATCH = """
const typed = "code, kbd, time, noscript, .raw li p, .verdict-of-shoe dd, .trend li > :first-child";
const worded = ["aria-label", "aria-valuetext", "title", "placeholder", "data-value"];
const read = (node) => {
  if ((node instanceof Element ? node : node.parentElement)?.closest(typed)) return;
  if (node instanceof Text) return seen.add(node.data);
  for (const name of worded) seen.add(node.getAttribute?.(name) ?? "");
  node.childNodes.forEach(read);
};
const seen = new Set();
new MutationObserver((changes) => {
  const known = seen.size;
  for (const { type, target, addedNodes } of changes) (type === "childList" ? addedNodes : [target]).forEach(read);
  if (seen.size > known) saw([...seen].slice(known));
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
"""
# Names that are the same in every language. `Ds` is a square of the strategy chart.
TYPED = (
    "6D S17 DAS LS",
    "vegas decks=2",
    "main",
    "Ds",
    *PRESETS,
    *(system.title for system in SYSTEMS.values()),
)


@pytest.fixture
async def site(start_site, monkeypatch):
    monkeypatch.setitem(LOADED, "en", pseudo_language())
    return await start_site()


async def test_no_screen_says_anything_from_outside_the_catalogue(browser, site, wire_to):
    seen, device = set(), await browser.device()
    await device.expose_function("saw", seen.update)
    await device.add_init_script(f"{{{WATCH}}}")
    bob = await wire_to(site, "Бо")
    await bob.do(
        "create", cards=["TS", "9S", "6D", "8H", "7H", "8C", "KD"], rules={"turn_seconds": 900, "bet_seconds": 900}
    )
    page = await browser.open(site, device=device)

    async def press(*names):
        for name in names:
            await button(page, accented(name)).click()

    async def look(*names, at=".body *"):
        await press(*names)
        await page.locator(f"dialog[open] :is({at})").first.wait_for()
        await page.locator("dialog .close").click()

    await expect(page.locator("html")).to_have_attribute("lang", "eo")
    await look("Open a table", at=".placard li")
    await page.locator(".tables a").click()
    await page.get_by_label(accented("Your name")).fill("Аня")
    await press("Sit down")
    await look("Add bots")
    await bob.do("join")
    await bob.do("say", text="Привет")
    await look("Host's controls")
    await look("Invite")
    await look("Chat and feed", at=".said")
    await press("Menu", "Settings")
    await page.get_by_label(accented("The count")).select_option("show")
    await look()
    await press("Host's controls", "Finish the night")
    await page.locator("dialog input").fill("1")
    await press("Set")
    await bob.do("bet", amount=1000)
    await press("Place bet")
    await page.locator(".hint button").click()
    await look(at=".values")
    await page.locator("[data-action=hit]").click()
    await expect(page.locator(".mine [data-status=bust]")).to_be_visible()
    await bob.do("stand")
    await look(at=".winner")
    for name in ("Standings", "Rules and keys", "Is it fair?", "Your player", "Get up and watch"):
        await look("Menu", name)

    home = page.url
    await page.goto(f"{home}/r/1")
    await page.locator(".check[data-verdict]").click()
    await look()
    await look("Raw events")
    await look("Share this round")
    await page.keyboard.press("End")
    await page.goto(f"{home}/review")
    await page.locator(".habit").wait_for()
    await page.locator("a.gold").click()
    await page.locator("[data-action=hit]").click()
    await page.locator(".verdict strong").wait_for()
    for panel, part in (("Progress", ".trend li"), ("Options", ".rules li")):
        await press(panel)
        await page.locator(part).first.wait_for()
    for kind in ("count", "index"):
        await page.locator(f"[href='#{kind}']").click()
        await page.locator(".answers button").first.wait_for()
    await page.goto(re.sub("t$", "0", home))
    await page.locator("dialog form").wait_for()

    assert len(seen) > 300
    assert sorted(text for text in seen if english_in(text, *TYPED)) == []
