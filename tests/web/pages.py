"""What the page's tests do again and again."""

from playwright.async_api import expect

from tests.support.browser import DESKTOP, LANDSCAPE, PHONE, button, sit_down, violations

_OVERLAPS = """(body) => {
  const inFlow = (node) => node.checkVisibility() && getComputedStyle(node).position === "static";
  const parts = [...body.children].filter(inFlow);
  const over = (node, at) => at && node.getBoundingClientRect().top < parts[at - 1].getBoundingClientRect().bottom - 1;
  return parts.filter(over).map((node) => node.outerHTML.slice(0, 80));
}"""

_OUT_OF_PLACE = """async (whole) => {
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  const box = (node) => node.getBoundingClientRect();
  const outside = (node, margin, { left, right, top, bottom } = box(node)) =>
    left < margin || top < 0 || right > innerWidth - margin || bottom > innerHeight;
  const covered = (card, { left, top, width } = box(card)) =>
    !card.contains(document.elementFromPoint(left + width * 0.16, top + width * 0.22));
  const all = (selector) => [...document.querySelectorAll(selector)];
  return [
    ...all(".seat .card, .plate, .dock button").filter((node) => outside(node, 5)),
    ...all(".mine .card, .dealer .card").filter((card) => covered(card)),
    ...all(".mine").filter((seat) => box(seat).bottom > box(seat.closest(".felt")).bottom + 2),
    ...all(".name").filter((name) => whole.includes(name.textContent) && name.scrollWidth > name.clientWidth),
    ...all(".controls button").filter((node) => box(node).height < 44 || box(node).width < 44),
    ...all("html").filter((page) => page.scrollWidth > innerWidth || page.scrollHeight > innerHeight),
  ].map((node) => node.ariaLabel ?? node.outerHTML.slice(0, 80));
}"""


async def fits_every_screen(page, whole=()):
    """Nothing is off the screen, at its edge or covered, and the names in `whole` are not cut short."""
    for size in ((802, 290), LANDSCAPE, DESKTOP, (320, 568), (390, 844), PHONE):
        await page.set_viewport_size({"width": size[0], "height": size[1]})
        assert not (found := await page.evaluate(_OUT_OF_PLACE, list(whole))), (size, found)
    assert await violations(page) == []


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
