"""What the page's tests do again and again."""

from playwright.async_api import expect

from tests.support.browser import button, sit_down, violations

_OVERLAPS = """(body) => {
  const inFlow = (node) => node.checkVisibility() && getComputedStyle(node).position === "static";
  const parts = [...body.children].filter(inFlow);
  const over = (node, at) => at && node.getBoundingClientRect().top < parts[at - 1].getBoundingClientRect().bottom - 1;
  return parts.filter(over).map((node) => node.outerHTML.slice(0, 80));
}"""


async def seated(browser, server, wire, cards, *, device=None, via=None, **table):
    """A page on which Ann has sat down at the new table `t`."""
    await wire.do("create", cards=cards.split(), **table)
    page = await browser.open(via or server, "/t/t", device=device)
    await sit_down(page)
    await expect(button(page, "Place bet")).to_be_enabled()
    return page


async def bet(page, typed="10"):
    await page.get_by_label("Bet amount").fill(typed)
    await button(page, "Place bet").click()


def mine(page):
    return page.locator(".seat.mine")


async def holds(page, *cards):
    shown = mine(page).get_by_role("img")
    await expect(shown).to_have_count(len(cards))
    assert [await card.get_attribute("aria-label") for card in await shown.all()] == list(cards)


async def says(where, text):
    """Waits for the text to be on the screen, and not just in the screen reader's log."""
    await expect(where.get_by_text(text).and_(where.locator(":not(.unseen *)")).first).to_be_visible()


async def from_menu(page, name):
    await button(page, "Menu").click()
    await button(page, name).click()


async def sheet(page, title):
    """Waits for a sheet, which axe-core must pass, and which must not scroll sideways or overlap itself."""
    dialog = page.get_by_role("dialog", name=title)
    await expect(dialog).to_be_visible()
    assert await violations(page) == []
    assert await dialog.locator(".body").evaluate("body => body.scrollWidth <= body.clientWidth")
    assert await dialog.locator(".body").evaluate(_OVERLAPS) == []
    return dialog


async def events(wire):
    return [event["type"] for commit in (await wire.do("history"))["commits"] for event in commit["events"]]
