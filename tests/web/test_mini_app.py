"""The Mini App, from the bridge's button to a hand in the page. Telegram's service and its app are both faked."""

import contextlib
from urllib.parse import quote

import pytest
from playwright.async_api import expect

from blackjack_clients.telegram.store import bridge_secret
from blackjack_protocol.wire.mini_app import MiniAppKey
from tests.support.bot_api import TOKEN, FakeBotApi, launch_data
from tests.support.browser import button, violations
from tests.support.telegram import ANN, BOB, GROUP, QUICK_LIMITS, Bot, Chat
from tests.support.waiting import until

OPEN = "📱 Open the table"
APP = "heard = []; TelegramWebviewProxy = { postEvent: (type, json) => heard.push([type, JSON.parse(json)]) }"


@pytest.fixture
def key(home):
    return MiniAppKey.of_bot(TOKEN, bridge_secret(home / "telegram"))


@pytest.fixture
async def start_bot(home, caplog):
    caplog.set_level("INFO", "blackjack.telegram")
    async with FakeBotApi(**QUICK_LIMITS) as api, contextlib.AsyncExitStack() as stack:

        async def start(server, has_app=True):
            api.has_main_web_app, bot = has_app, Bot(api, server, home / "telegram")
            await bot.start(allowed=None)
            stack.push_async_callback(bot.stop)
            await until(lambda: "The Mini App is" in caplog.text)
            return api

        yield start
    assert api.faults == []


def launch_path(data):
    return f"/?tgWebAppStartParam=x#tgWebAppData={quote(data, safe='')}&tgWebAppVersion=9.0&tgWebAppPlatform=android"


@pytest.mark.parametrize(
    ("has_app", "secret", "why"),
    [(False, None, "@BotFather"), (True, "", "--print-key"), (True, "another-secret" * 3, "--print-key")],
)
async def test_there_is_no_button_unless_it_would_work(start_server, start_bot, key, caplog, has_app, secret, why):
    held = key if secret is None else MiniAppKey(key.signing, secret) if secret else None
    chat = Chat(await start_bot(await start_server(telegram=held), has_app))
    chat.say("/start")
    assert (await chat.shows()).links == {} and why in caplog.text


async def test_the_printed_key_is_the_bridges_own(blackjack, key):
    assert await blackjack.run("telegram", "--print-key", env={"TELEGRAM_BOT_TOKEN": TOKEN}) == f"{key.text}\n"


async def test_a_chats_button_opens_its_table_as_the_same_player(
    browser, start_site, start_bot, key, client_of, monkeypatch
):
    monkeypatch.setenv("BLACKJACK_PASSWORD", "sesame")
    site = await start_site(telegram=key, password="sesame")
    api = await start_bot(site)
    table = await (await client_of(site, "Tom")).create(private=True, cards="TS 9D QH 8C")
    private, group, start = Chat(api), Chat(api, GROUP), key.start_param(table, "sesame")
    for chat in (private, group):
        await chat.join(table)
        assert chat.tables[-1].links == {OPEN: f"https://t.me/dealer_bot?startapp={start}"}
    private.say("/bet 20")
    await private.shows("Q♥")

    device = await browser.device()
    await device.add_init_script(APP)
    page = await browser.open(site, launch_path(launch_data(ANN, start_param=start)), device=device)
    await button(page, "Stand").click()
    await expect(page.get_by_text("You win $20")).to_be_visible()
    assert "$120" in await private.ask("/funds")
    assert page.url.endswith(f"/t/{table}") and await violations(page) == []
    heard = await page.evaluate("heard")
    assert ["web_app_ready", {}] in heard and ["web_app_expand", {}] in heard
    assert ["web_app_trigger_haptic_feedback", {"type": "notification", "notification_type": "success"}] in heard

    await page.evaluate("Telegram.WebView.receiveEvent('content_safe_area_changed', {top: 46})")
    assert (await page.locator(".bar").bounding_box())["y"] == 46
    await button(page, "Menu").click()
    await expect(button(page, "Your player")).to_have_count(0)
    await page.get_by_role("link", name="Previous round").click()
    await expect(page.get_by_text("Your turn").first).to_be_visible()
    await page.evaluate("TelegramGameProxy.receiveEvent('back_button_pressed')")
    await expect(button(page, "Place bet")).to_be_visible()
    await button(page, "Menu").click()
    await page.get_by_role("link", name="Your review").click()
    await expect(page.get_by_role("heading", name="Ann")).to_be_visible()
    stored = await page.evaluate("JSON.stringify(localStorage)")
    assert not any(word in stored for word in ("Ann", "hash", table))

    # A refused launch is explained, and never becomes a guest.
    page = await browser.open(site, launch_path(launch_data(BOB, age=90_000, start_param=start)))
    for _ in range(2):
        await expect(page.get_by_role("dialog")).to_contain_text("open it again from the chat")
        await expect(button(page, "Sit down")).to_have_count(0)
        await page.reload()

    page = await browser.open(site, launch_path(launch_data(BOB, start_param=table)))
    await expect(page.get_by_role("dialog")).to_contain_text("This server has a password. Close the table")

    page = await browser.open(site, launch_path(launch_data(BOB | {"language_code": "pt-br"}, start_param=start)))
    await expect(page.locator("html[lang=pt] .seat")).not_to_have_count(0)
