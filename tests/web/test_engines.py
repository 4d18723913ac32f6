"""A first visit in WebKit and in Firefox, on a slow link, where late modules meet early taps."""

import pytest

from tests.support.engines import engine
from tests.support.slow_link import SlowLink

HELPERS = """() => {
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
  window.until = async (find) => {
    for (const end = Date.now() + 45000; !find(); await new Promise((done) => setTimeout(done, 20)))
      if (Date.now() > end) throw new Error(`Never true: ${find} ${faults} ${document.body.innerText}`);
    return find();
  };
  const usable = (name) => (node) => (node.getAttribute("aria-label") ?? node.textContent).startsWith(name)
    && node.offsetWidth && !node.disabled && node.getAttribute("aria-disabled") !== "true";
  window.button = (name) => until(() => [...document.querySelectorAll("button")].find(usable(name)));
  window.press = async (name) => (await button(name)).click();
  window.shows = (words) => until(() => document.querySelector("dialog[open]")?.innerText.includes(words));
}"""
PLAY = """async () => {
  const menu = await button("Menu");
  menu.click();
  await new Promise((done) => setTimeout(done, 150));
  menu.click();
  await shows("Settings");
  history.back();
  await until(() => !document.querySelector("dialog"));
  await button("Sit down");
  document.querySelector("[aria-label='Your name']").value = "Ann";
  for (const name of ["Sit down", "Place bet", "Stand"]) await press(name);
  await until(() => document.body.innerText.includes("You win $1"));
  for (const name of ["Menu", "Is it fair?"]) await press(name);
  await shows("Shoe 1: matched");
  return [JSON.parse(localStorage["blackjack:/"]).token, faults, document.documentElement.scrollWidth <= innerWidth];
}"""
BACK = """async () => {
  await until(() => document.querySelector(".seat.mine")?.innerText.includes("Ann"));
  return [JSON.parse(localStorage["blackjack:/"]).token, faults];
}"""


@pytest.mark.parametrize("name", ["webkit", "firefox"])
async def test_a_newcomer_plays_a_hand_and_is_known_after_storage_is_erased(name, server, wire_to, tmp_path):
    await (await wire_to(server, "Bob")).do("create", preset="simple", cards=["TS", "9D", "QH", "8C"])
    link = SlowLink(server.port, latency=0.3)
    await link.start()
    url = f"http://127.0.0.1:{link.port}/t/t"
    async with engine(name, tmp_path) as browser:
        await browser.visit(url)
        await browser.run(HELPERS)
        token, faults, fits = await browser.run(PLAY)
        assert (faults, fits) == ([], True)
        await browser.visit(f"http://127.0.0.1:{link.port}/healthz")
        await browser.run("() => localStorage.clear()")
        await browser.visit(url)
        await browser.run(HELPERS)
        assert await browser.run(BACK) == [token, []]
