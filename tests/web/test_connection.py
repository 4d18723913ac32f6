import json
import shutil
from pathlib import Path
from urllib.parse import unquote

from playwright.async_api import expect

from blackjack_protocol.wire.names import player_id
from tests.conftest import PAGES
from tests.support.balancer import Balancer
from tests.support.browser import HOST, button, sit_down, violations
from tests.web.pages import bet, events, from_menu, holds, mine, says, seated, sheet

STORED = (Path(__file__).parents[1] / "data/formats/browser-player-1.json").read_text(encoding="utf-8")
COOKIE = (Path(__file__).parents[1] / "data/formats/browser-cookie-1.txt").read_text(encoding="utf-8")


async def test_the_hand_comes_back_after_a_reload_a_dead_link_and_a_new_server(
    browser, start_site, wire_to, stack, tmp_path
):
    site = await start_site()
    link = await stack.enter_async_context(Balancer([site.port]))
    wire = await wire_to(site)
    page = await seated(browser, site, wire, "2S 9D 3H 8C 4S 5S", via=link)
    await bet(page)
    await holds(page, "2 of spades", "3 of hearts")
    await page.reload()
    await expect(page.locator(".hint button")).to_be_visible()
    await page.wait_for_function("() => [...document.querySelectorAll('[rel=stylesheet]')].every((link) => link.sheet)")

    # The link dies unnoticed, so the page must find that out, and its second try must not draw a second card.
    link.mute()
    await button(page, "Hit").click()
    await holds(page, "2 of spades", "3 of hearts", "4 of spades")
    assert (await events(wire)).count("Hit") == 1

    await site.close()
    await says(page, "Reconnecting")
    await expect(button(page, "Hit")).to_be_disabled()
    assert await violations(page) == []
    newer = shutil.copytree(PAGES, tmp_path / "newer")
    (newer / "new.js").touch()
    link.ports = [(await start_site(pages=newer)).port]
    await says(page, "This page is out of date")
    async with page.expect_event("load"):
        await button(page, "Stand").click()
    await says(mine(page), "$90")


async def test_two_tabs_are_one_player_who_can_move_to_another_device_or_a_terminal(browser, site, wire_to):
    page = await seated(browser, site, await wire_to(site), "TS 9D QH 8C")
    tab = await browser.open(site, "/t/t", device=page.context)
    await bet(tab, "half")
    await button(page, "Stand").click()
    await says(mine(tab), "$150")
    await from_menu(page, "Your player")
    await page.get_by_text("Take it to another device").click()
    mover = await sheet(page, "Your player")
    link = await mover.get_by_label("Your player's link", exact=True).input_value()
    token = await mover.get_by_label("Your token", exact=True).input_value()
    await page.context.close()
    assert [seat["funds"] for seat in (await (await wire_to(site, token=token)).do("join"))["state"]["seats"]] == [
        15000
    ]

    phone = await browser.open(site, "/t/t")
    await sit_down(phone, "ann")
    await button(phone, "Bring my funds").click()
    await phone.get_by_label("Link or token").fill("nonsense")
    await button(phone, "Bring").click()
    await says(phone, "neither a player's link nor a token")
    await phone.get_by_label("Link or token").fill(f" {token} ")
    await button(phone, "Bring").click()
    await says(mine(phone), "$150")
    await expect(phone.locator(".seat")).to_have_count(1)

    path = link.partition(str(site.port))[2]
    tablet = await browser.open(site, path.partition("&")[0][:-1])
    await says(await sheet(tablet, "Your player"), "This link is cut off")
    assert token[:32] not in await tablet.evaluate("JSON.stringify(localStorage)")
    tablet = await browser.open(site, path, device=tablet.context)
    await button(await sheet(tablet, "Continue as Ann?"), "Continue").click()
    await says(mine(tablet), "$150")
    assert tablet.url == f"http://{HOST}:{site.port}/t/t"


async def test_a_player_that_version_1_stored_opens_whole_and_a_damaged_one_is_set_aside(browser, start_site, wire_to):
    stored = json.loads(STORED)
    site = await start_site(password=stored["password"])
    wire = await wire_to(site, password=stored["password"])
    await wire.do("create", table="friday")
    page = await browser.open(site, "/t/friday")
    await page.get_by_label("Password", exact=True).fill("wrong")
    await sheet(page, "This server has a password")
    await button(page, "Go in").click()
    await says(page, "That is not the password")
    await page.get_by_label("Password", exact=True).fill(stored["password"])
    await button(page, "Go in").click()
    await expect(button(page, "Sit down")).to_be_enabled()

    await page.evaluate("text => localStorage['blackjack:/'] = text", STORED)
    await page.reload()
    await button(page, "Sit down").click()
    await says(mine(page), "Łucja")
    assert (await wire.do("watch", table="friday"))["state"]["seats"][0]["player"] == player_id(stored["token"])
    await from_menu(page, "Settings")
    await expect(page.get_by_label("Four colours")).to_be_checked()
    assert json.loads(await page.evaluate("localStorage['blackjack:/']")) == stored

    # The cookie has the player, but not the password.
    table = page.url
    await page.goto(table.replace("t/friday", "healthz"))
    await page.evaluate("text => localStorage['blackjack:/'] = text", STORED[:90])
    await page.goto(table)
    await says(page, "This server has a password")
    assert json.loads(await page.evaluate("localStorage['blackjack:/']"))["token"] == stored["token"]
    assert await page.evaluate("localStorage['blackjack:/:damaged']") == STORED[:90]


async def test_blackjack_webs_link_makes_a_new_browser_its_player_and_asks_one_that_has_played(browser, site):
    page = await (await browser.device()).new_page()
    for name in ("Ann", "Bob"):
        await page.goto("about:blank")
        await page.goto(f"http://127.0.0.1:{site.port}/#player={name * 20}&name={name}")
        if name == "Bob":
            await button(await sheet(page, "Continue as Bob?"), "Continue").click()
        await expect(button(page, f"Your player: {name}")).to_be_visible()
    await button(page, "Your player: Bob").click()
    await expect(button(page, "Go back to Ann")).to_be_visible()


async def test_the_home_screens_page_starts_from_the_cookie_of_version_1(browser, site):
    device, home = await browser.device(), f"http://{HOST}:{site.port}/"
    page = await browser.open(site, "/train", device=device)
    manifest = await (await device.new_cdp_session(page)).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], home)
    for icon in manifest["manifest"]["icons"]:
        assert await page.evaluate("url => Object.assign(new Image(), {src: url}).decode().then(() => 1)", icon["url"])

    await page.goto(f"{home}healthz")
    headers = {"Blackjack-Root": home, "Blackjack-Player": COOKIE.strip()}
    await page.evaluate("headers => fetch('/player', { headers }).then(() => localStorage.clear())", headers)
    await page.goto(home)
    await expect(page.get_by_role("link", name="friday")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "de")
    stored = json.loads(await page.evaluate("localStorage['blackjack:/']"))
    assert stored == {"version": 1} | json.loads(unquote(COOKIE))
