"""The browser table on a slow link: bytes, the time from a link to play, and the way back from a dead connection.

Run it as `python -m benchmarks.page`. Chromium reaches a real server through `SlowLink`.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from typing import Any

from blackjack_protocol.text import speaking, tr
from blackjack_protocol.text.languages import language_for
from tests.support.browser import HOST, button, launched
from tests.support.processes import Commands
from tests.support.slow_link import BITS_A_SECOND, LATENCY, SlowLink
from tests.support.wire import Wire

# Timed inside the page, so that Playwright's polling is left out.
_WATCH = """
window.ready = (name) => new Promise(function look(done) {
  const found = [...document.querySelectorAll("button")].find((button) => button.firstChild?.data === words[name]);
  if (found && !found.disabled && found.ariaDisabled !== "true") done(performance.now());
  else setTimeout(look, 4, done);
});
window.seatOffered = ready("Sit down");
"""
_SIT_AND_BET = """async () => {
  const start = performance.now();
  document.querySelector(".controls form").requestSubmit();
  return await ready("Place bet") - start;
}"""
_WAKE = """async () => {
  const start = performance.now();
  document.dispatchEvent(new Event("visibilitychange"));
  while (!document.querySelector("[aria-label='2 of clubs']")) await new Promise((done) => setTimeout(done, 4));
  return await ready("Stand") - start;
}"""


async def visit(browser: Any, server: Any, table: str, lang: str) -> dict[str, float]:
    wire, link = await Wire.open(server.url), SlowLink(server.port)
    await wire.do("create", table=table, cards=["5S", "9D", "6H", "8C", "2C"])
    await link.start()
    with speaking(language_for(lang)):
        words = {name: tr(name) for name in ("Your name", "Sit down", "Place bet", "Stand")}
    device = await browser.device(motion=True, locale=lang)
    await device.add_init_script(f"window.words = {json.dumps(words)};{_WATCH}")
    page = await browser.open(link, f"/t/{table}", device=device)
    figures = {"link to a seat on offer, ms": await page.evaluate("seatOffered")}
    await page.get_by_label(words["Your name"]).press_sequentially("Annabel", delay=250)
    figures["Sit down to Place bet, ms"] = await page.evaluate(_SIT_AND_BET)
    figures["bytes both ways until the first bet"] = link.carried
    if lang != "en":
        await device.close()
        return figures
    await button(page, "Place bet").click()
    await page.evaluate("ready('Stand')")
    await page.reload()
    figures["reload to back on the hand, ms"] = await page.evaluate("ready('Stand')")

    token = await page.evaluate("JSON.parse(localStorage['blackjack:/']).token")
    elsewhere = await Wire.open(server.url, token=token)
    link.drop()
    await elsewhere.do("hit", table=table)
    figures["waking to back on the hand, ms"] = await page.evaluate(_WAKE)
    await device.close()
    return figures


async def main(visits: int, lang: str) -> None:
    commands = Commands()
    with tempfile.TemporaryDirectory() as home:
        try:
            server = await commands.serve("--allow-origin", f"http://{HOST}", env={"BLACKJACK_HOME": home})
            async with launched() as browser:
                runs = [await visit(browser, server, f"t{time.time_ns()}", lang) for _ in range(visits)]
        finally:
            await commands.end_all()
    print(f"{LATENCY * 1000:.0f} ms, {BITS_A_SECOND / 1e6} Mbit/s, an empty cache; median and worst of {visits}")
    for name in runs[0]:
        values = [run[name] for run in runs]
        print(f"{name:38}{statistics.median(values):9,.0f}{max(values):9,.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=5)
    parser.add_argument("--lang", default="en", help="in another language, a visit ends at the first bet")
    asyncio.run(main(**vars(parser.parse_args())))
