import asyncio

from playwright.async_api import expect

from tests.support.balancer import Balancer
from tests.support.browser import DESKTOP, button, sit_down, violations
from tests.web.pages import bet, events, fits_every_screen, from_menu, holds, mine, says, seated, sheet

FIRST_BET_BYTES = 60_000
SEVEN = {"seats": 7, "turn_seconds": 900, "bet_seconds": 900}

_RECORD_THE_DEALER = """() => {
  window.seen = [];
  new MutationObserver(() => {
    const cards = [...document.querySelectorAll(".dealer .card:not(.back)")].length;
    const now = `${cards} ${document.querySelector(".mine .verdict").textContent}`.trim();
    if (seen.at(-1) !== now) seen.push(now);
  }).observe(document.querySelector(".felt"), { subtree: true, childList: true });
}"""


_WAKE_LOCK = "awake = 0; navigator.wakeLock = { request: async () => (awake++, { release: () => awake-- }) }"

_STOPPABLE_CLOCK = """() => {
  const now = performance.now.bind(performance);
  window.still = null;
  window.hold = () => { still = now(); };
  performance.now = () => still ?? now();
}"""


async def test_a_friend_follows_a_link_and_wins_a_hand_as_the_dealer_draws_card_by_card(browser, site, wire_to, stack):
    link = await stack.enter_async_context(Balancer([site.port]))
    device = await browser.device(motion=True)
    page = await seated(browser, site, await wire_to(site), "5S 6D 6H 4C 9S 5H KD", device=device, via=link)
    assert not await page.evaluate("isSecureContext")
    for chip in ("$10 chip", "$5 chip"):
        await button(page, chip).click()
    await button(page, "Host's controls").wait_for()  # The last of what loads by itself.
    assert len(link.carried) < FIRST_BET_BYTES
    await button(page, "Place bet").click()
    await holds(page, "5 of spades", "6 of hearts")

    await says(page, "★ Double")
    await button(page, "Hit").click()
    await holds(page, "5 of spades", "6 of hearts", "9 of spades")
    await page.evaluate(_RECORD_THE_DEALER)
    await button(page, "Stand").click()
    await says(page, "You win $15")
    assert [step for step in await page.evaluate("seen") if step != "1"] == ["2", "3", "4", "4 Won $15"]
    await says(mine(page), "$115")
    await expect(page.get_by_label("Bet amount")).to_have_value("$15")
    await expect(page.get_by_role("log")).to_contain_text("You hit: 5♠ 6♥ 9♠ (20).")
    token = await page.evaluate("JSON.parse(localStorage['blackjack:/']).token")
    assert not [line for line in link.carried.split(b"\r\n") if line.startswith(b"GET") and token.encode() in line]


async def test_seven_seats_and_four_hands_fit_every_screen(browser, site, wire_to):
    others = [
        await wire_to(site, name)
        for name in ("Bartholomew Featherstonehaugh", "Alexander", "Alexandra", "Ed", "Flo", "Gus")
    ]
    cards = "8H TD TS 5C QH 7D 9S 6S 8S 6D KD 6C JC 7C 9H KH 8D 8C 8H 3C 2S KC 2H AD AH"
    page = await seated(browser, site, others[0], cards, preset="vegas", rules=SEVEN)
    for other in others:
        await other.do("join")
    for other in others:
        await other.do("bet", amount=50000)
    await bet(page, "25")
    for move in ("Split", "Split", "Split", "Hit", "Hit"):
        await button(page, move).click()
    await expect(mine(page).get_by_role("img")).to_have_count(10)
    await expect(mine(page).locator(".hand")).to_have_count(4)
    await fits_every_screen(page, whole=("Alexander", "Alexandra"))
    for _ in range(4):
        await button(page, "Stand").click()
    await says(page, "Featherstonehaugh's turn")
    for other in others:
        await other.do("stand")
    await expect(mine(page).locator(".verdict")).to_have_text(["Lost $25", "Won $25", "Lost $25", "Lost $25"])
    await fits_every_screen(page)


async def test_the_keys_alone_play_and_stray_typing_does_not(browser, site, wire_to):
    wire = await wire_to(site)
    await wire.do("create", cards=["TS", "AD", "KH", "7C", "5S", "9S", "9D", "7H", "8C"], preset="vegas")
    page = await browser.open(site, "/t/t", DESKTOP)
    keys, ready = page.keyboard, page.locator(".controls:not([data-locked])")
    await expect(button(page, "Sit down")).to_be_enabled()
    await keys.press("j")
    await says(page, "Type a name first")
    await keys.type("Ann")
    await ready.wait_for()
    await keys.press("Enter")
    await expect(button(page, "Place bet")).to_be_enabled()
    await keys.type("1o\n")
    await says(page, "is no amount")
    await page.get_by_label("Bet amount").fill("10%")
    await ready.wait_for()
    await keys.press("Enter")
    await expect(button(page, "Insure")).to_be_enabled()
    assert await violations(page) == []
    await keys.press("n")
    await expect(button(page, "Hit")).to_be_enabled()
    await keys.type("hahah")
    await says(page, "Hit on hard 20?")
    assert "Hit" not in await events(wire)
    await keys.press("y")
    await says(page, "You lose $100")
    await ready.wait_for()
    await keys.press("ArrowDown")
    await keys.press("Enter")
    await expect(button(page, "Surrender")).to_be_enabled()
    await page.evaluate(
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'к', code: 'KeyR', bubbles: true}))"
    )
    await says(mine(page), "$875")
    await keys.press("?")
    await says(await sheet(page, "Rules: Vegas"), "Late surrender")


async def test_a_double_tap_is_one_decision_and_leaves_the_next_button_alone(browser, site, wire_to):
    wire = await wire_to(site)
    page = await seated(browser, site, wire, "2S 9D 3H 8C 4S 5S")
    # The page's clock stands still between the taps, however busy the machine is.
    await page.evaluate(_STOPPABLE_CLOCK)

    async def double_tap(name, outcome):
        await expect(button(page, name)).to_be_enabled()
        box = await button(page, name).bounding_box()
        await page.evaluate("hold()")
        for _ in range(2):
            await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            await outcome()
        await page.evaluate("still = null")

    await double_tap("Place bet", lambda: holds(page, "2 of spades", "3 of hearts"))
    await double_tap("Hit", lambda: holds(page, "2 of spades", "3 of hearts", "4 of spades"))
    await double_tap("Stand", lambda: says(page, "You lose $1"))
    await expect(button(page, "Place bet")).to_be_enabled()
    assert [event for event in await events(wire) if event in ("BetPlaced", "Hit", "Stood")] == [
        "BetPlaced",
        "Hit",
        "Stood",
    ]


async def test_hints_rebuy_bots_and_leaving(browser, site, wire_to):
    wire = await wire_to(site)
    page = await seated(browser, site, wire, "5S TD 6H 9C", rules={"seats": 3})
    await from_menu(page, "Settings")
    await (await sheet(page, "Settings")).get_by_label("After a mistake").check()
    await button(page, "Close").click()
    await bet(page, " ")
    await says(page, "Tap a chip, or type an amount.")
    await bet(page, "9000")
    await says(page, "This table takes bets of")
    await expect(mine(page).locator(".wager")).to_have_text("")
    await bet(page, "all")
    await holds(page, "5 of spades", "6 of hearts")
    assert await page.get_by_role("alert").count() == 0
    await button(page, "Stand").click()
    await says(page, "Hit was better than Stand")
    await button(page, "Rebuy to $100").click()
    await from_menu(page, "Bots")
    await button(await sheet(page, "Bots for company"), "2 bots").click()
    await expect(page.locator(".seat.other")).to_have_count(2)

    late = await browser.open(site, "/t/t")
    await sit_down(late, "Bob")
    await expect(button(late, "Place bet")).to_be_visible()
    await from_menu(page, "Leave")
    await button(await sheet(page, "Leave the table?"), "Leave").click()
    await expect(button(page, "Play now")).to_be_visible()
    await from_menu(late, "Bots")
    await expect(button(late, "1 bot")).to_have_class("gold")
    await button(late, "Send them away").click()
    await expect(late.locator(".seat")).to_have_count(1)


async def test_names_and_chat_stay_text_and_a_watcher_is_marked(browser, site, wire_to):
    markup = "<img src=x onerror=alert(1)>"
    guest, impostor = await wire_to(site, markup), await wire_to(site, "Ann")
    page = await seated(browser, site, guest, "5S")
    await guest.do("join")
    await asyncio.gather(guest.do("say", text="<b>hi</b>"), impostor.do("say", text="I owe you"))
    await button(page, "Chat and feed").click()
    chat = await sheet(page, "Chat and feed")
    await chat.get_by_label("Message").fill("&amp; you")
    await button(chat, "Send").click()
    assert [(await guest.next("said"))["text"] for _ in range(3)][-1] == "&amp; you"
    for text in (markup, "<b>hi</b>", "Ann (watching"):
        await says(chat, text)
    assert await page.locator("img, .said b").count() == 0

    await chat.get_by_label("Message").fill("half a thou")
    await guest.do("say", text="a long story " * 20)
    await says(chat, "a long story")
    await page.reload()
    await button(page, "Host's controls").wait_for()
    await button(page, "Chat and feed").click()
    await says(chat, "I owe you")
    await expect(chat.get_by_label("Message")).to_have_value("half a thou")
    await page.set_viewport_size({"width": 360, "height": 300})
    await guest.do("say", text="the last word")
    await expect(chat.get_by_text("the last word")).to_be_in_viewport()


async def test_a_first_timer_is_told_the_aim_and_each_move_once(browser, site, wire_to):
    page = await seated(browser, site, await wire_to(site), "TS 9D 9H 8C 8S 6D 8H TC", preset="vegas")
    await says(page, "Get closer to 21")
    await bet(page)
    tips = page.locator(".tips p")
    await expect(tips).to_contain_text(["Hit takes", "Stand keeps", "Double doubles", "Surrender gives"])
    await fits_every_screen(page)
    await button(page, "Stand").click()
    await says(page, "You win $10")
    await page.reload()
    await bet(page)
    await expect(tips).to_contain_text(["Split plays"])
    await expect(tips).to_have_count(1)


async def test_a_low_clock_and_a_cut_link_are_warned_of_and_what_they_did_is_told(
    browser, start_site, wire_to, stack, clock
):
    site = await start_site(clock=clock)
    link, bob = await stack.enter_async_context(Balancer([site.port])), await wire_to(site, "Bob")
    device = await browser.device()
    await device.add_init_script("navigator.vibrate = () => { document.documentElement.id = 'shaken'; }")
    await device.add_init_script(_WAKE_LOCK)
    page = await seated(browser, site, bob, "5S TH TD 6H KS 9C", device=device, via=link, rules=SEVEN)
    await bob.do("join")
    await bob.do("bet", amount=500)
    await bet(page)
    await holds(page, "5 of spades", "6 of hearts")
    await expect(page.locator("html")).not_to_have_id("shaken")
    await says(page, "★")  # The hints are the last scripts to load, and the cut must not catch one on its way.
    assert await page.evaluate("awake") == 1
    clock.advance(896)
    await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(page.locator("html")).to_have_id("shaken")

    async with Balancer([]) as nobody:
        link.ports = [nobody.port]
    link.cut()
    await says(page, "Your clock is still running")
    clock.advance(5)
    await bob.next("Stood")
    await bob.do("stand")
    link.ports = [site.port]
    await says(page, "Time ran out, so you stood")
    await expect(page.get_by_role("log")).to_contain_text("stands (out of time)")
    await from_menu(page, "Get up and watch")
    await button(page, "Get up").click()
    await button(page, "Sit down").wait_for()
    assert await page.evaluate("awake") == 0
