"""A round's link: the replay, its raw events, and the shoe's verdict there and at a live table."""

import msgspec
from playwright.async_api import expect

from blackjack_protocol.wire import requests
from blackjack_server.live import watchers
from tests.support.browser import DESKTOP, button, sit_down, violations
from tests.support.hands import Felt
from tests.support.logs import entries, put, two_rounds

TOKEN = "JSON.parse(localStorage['blackjack:/']).token"


async def test_a_round_is_stepped_through_both_ways(browser, site, home):
    await put(home, entries(two_rounds()))
    page = await browser.open(site, "/t/t/r/1#2")
    told, dealer = page.locator(".told"), page.get_by_role("group", name="Dealer").locator(".slot")
    await expect(told).to_contain_text("Ann splits")
    await expect(button(page, "Shoe not yet revealed")).to_be_visible()
    await button(page, "Step forward").click()
    await expect(told).to_have_text("Ann stands: hand 1, 8♠ 10♦ (18).")
    await page.keyboard.press("End")
    await expect(told).to_contain_text("Round 1, Bob: Dealer wins")
    await expect(dealer).to_have_count(3)
    assert await violations(page) == []
    for _ in range(2):
        await button(page, "Step back").click()
    await expect(dealer).to_have_count(2)
    await page.wait_for_url("**/t/t/r/1#6")

    await button(page, "Raw events").click()
    await expect(page.locator("dialog [aria-current]")).to_contain_text('DealerRevealed {"card": "TH"}')
    assert await violations(page) == []
    await page.get_by_role("button", name="Commit 6").click()
    await button(page, "Close").click()
    await expect(told).to_contain_text("Ann splits")

    await button(page, "Next round").click()
    await expect(page.get_by_role("heading", level=1)).to_contain_text("Round 2 of 2")
    await button(page, "Play").click()
    await expect(told).to_contain_text("blackjack")
    await button(page, "Share this round").click()
    await expect(page.get_by_label("Link to this round", exact=True)).to_have_value(page.url.partition("#")[0])

    for path, words in {"t/r/3": "The latest is round 2", "t/r/0": "Rounds start at 1", "gone/r/1": "no table"}.items():
        await page.goto(f"{page.url.partition('/t/')[0]}/t/{path}")
        await expect(page.get_by_role("alert")).to_contain_text(words)


async def test_a_private_tables_round_grows_and_its_shared_page_learns_the_verdict_but_not_the_table(
    browser, site, client_of
):
    page = await browser.open(site, size=DESKTOP)
    ann = await client_of(site, "<b>Ann</b>", token=await page.evaluate(TOKEN))
    table = await ann.join(await ann.create(private=True, cards="AS 9D KH 8C TS 9D QH 8C AS 9D KH 8C"))
    await table.bet(1000)
    await table.bet(1000)
    await page.goto(f"{page.url}t/{table.name}/r/2")
    await expect(page.locator(".told")).to_contain_text("<b>Ann</b> has 10♠ Q♥ (20). This round is still being played.")
    await table.move("stand")
    await table.bet(1000)
    await expect(page.get_by_role("heading", level=1)).to_contain_text("Round 2 of 3")
    await button(page, "Share this round").click()
    link = await page.get_by_label("Link to this round", exact=True).input_value()
    await button(page, "Close").click()

    stranger, heard = await (await browser.device()).new_page(), [link]
    stranger.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    await stranger.goto(link)
    await expect(stranger.locator(".told")).to_contain_text("<b>Ann</b> has 10♠ Q♥ (20).")
    await button(stranger, "Shoe not yet revealed").click()
    await expect(stranger.get_by_role("dialog")).to_contain_text("when everyone has left")
    await expect(button(stranger, "Ask for a new shoe")).to_have_count(0)

    await button(page, "Shoe not yet revealed").click()
    await button(page, "Ask for a new shoe").click()
    for each, cards in ((page, 12), (stranger, 4)):
        await expect(each.get_by_role("dialog")).to_contain_text(f"All {cards} cards")
        assert await violations(each) == []
    assert table.name not in "".join(heard)


async def test_a_replay_shows_spots_and_a_planned_move(browser, site, home):
    felt = Felt("TS TH 9S 7D 9H 9D 8S KD", preset="casino", seated=2)
    felt.bet("Ann", spots=2, side={"21+3": 100})
    felt.bet("Bob")
    felt.do("Bob", requests.Plan, round=1, move="stand")
    felt.moves("stand stand")
    await put(home, entries(felt))
    page = await browser.open(site, "/t/t/r/1#move=2&better=hit")
    await expect(page.get_by_role("group", name="Ann").locator(".card")).to_have_count(4)
    await expect(page.locator(".told")).to_have_text("The better move here: Hit")
    await button(page, "Step forward").click()
    await expect(page.locator(".told")).to_contain_text("Bob stands")


def with_a_changed_card():
    felt = Felt(preset="simple", secrets_from=1)
    felt.bet()
    felt.moves("stand")
    log, card = entries(felt), felt.state.dealer[0].encode()
    other = card[:1] + (b"S" if card[1:] != b"S" else b"H")
    return [entry._replace(commit=entry.commit.replace(b'"%b"' % card, b'"%b"' % other)) for entry in log]


async def test_a_mismatch_is_told_in_a_replay_and_interrupts_a_live_table(browser, site, home, client_of, monkeypatch):
    await put(home, with_a_changed_card())
    page = await browser.open(site, "/t/t/r/1")
    await button(page, "Shoe mismatch").click()
    await expect(page.get_by_role("dialog")).to_contain_text("card 2 is not the one that the shuffle gives")

    await (await client_of(site)).create("live", preset="simple", cards="AS 9D KH 8C")
    await page.goto(page.url.replace("t/r/1", "live"))
    await sit_down(page)
    await button(page, "Place bet").click()
    await button(page, "Menu").click()
    await button(page, "Is it fair?").click()
    await expect(page.get_by_role("heading", level=3)).to_have_text(["Shoe 2: not yet revealed", "Shoe 1: matched"])
    assert await violations(page) == []
    await button(page, "Close").click()

    def with_another_secret(self, json, *rest, announce=watchers.Watchers.announce):
        commit = msgspec.json.decode(json)
        for event in commit["events"]:
            event.update({"secret": "00" * 32} if "secret" in event else {})
        announce(self, msgspec.json.encode(commit), *rest)

    monkeypatch.setattr(watchers.Watchers, "announce", with_another_secret)
    ann = await (await client_of(site, token=await page.evaluate(TOKEN))).join("live")
    await ann.bet(100)
    await ann.leave()
    await expect(page.get_by_role("dialog")).to_contain_text("Shoe 2: mismatch")
