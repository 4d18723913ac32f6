"""Plays a round in Chromium, and saves the README's picture and the link preview: `python -m scripts.pictures`."""

import asyncio
import io
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from blackjack_server.gateway import Settings, serving
from tests.support.browser import HOST, PHONE, button, launched, sit_down
from tests.support.wire import Wire

ROOT = Path(__file__).parents[1]
PAGES = ROOT / "clients/blackjack_clients/web"
DESK, SCALE, GAP = (1080, 740), 1.5, 28
CARDS = "AS 9H 8D KD 7C 6H KH 2C 8S QC 5D TC JD 3H QH"
BOTS = {"Ace (bot)": 2500, "Bolt (bot)": 1000, "Chip (bot)": 10000, "Dot (bot)": 500}


async def picture(page: Any, size: tuple[int, int]) -> Image.Image:
    await page.set_viewport_size({"width": size[0], "height": size[1]})
    return Image.open(io.BytesIO(await page.screenshot())).convert("RGBA")


async def play() -> tuple[Image.Image, Image.Image, Image.Image]:
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(store=Path(home), port=0, pages=PAGES, origins=(f"http://{HOST}",))
        async with serving(settings) as server, launched() as browser:
            bots = [await Wire.open(server.url, name) for name in BOTS]
            await bots[0].do("create", "friday", preset="vegas", cards=CARDS.split())
            for bot in bots[:2]:
                await bot.do("join", "friday")
            page = await browser.open(server, "/t/friday", device_scale_factor=SCALE)
            await sit_down(page, "Guest")
            await page.get_by_label("Bet amount").fill("50")
            for bot in bots[2:]:
                await bot.do("join", "friday")
            for bot, amount in zip(bots, BOTS.values(), strict=True):
                await bot.do("bet", "friday", amount=amount)
            await button(page, "Place bet").click()
            await bots[1].next("TurnStarted")
            await bots[1].do("double", "friday")
            await button(page, "Split").click()
            await page.get_by_text("★ Double").wait_for()
            await button(page, "Double").click(trial=True)
            await page.mouse.move(0, 0)
            phone, desk = await picture(page, PHONE), await picture(page, DESK)
            await page.get_by_role("link", name="Lobby").click()
            await page.locator(".hero").evaluate(
                "hero => hero.replaceChildren(...hero.querySelectorAll('.fan, h1, p'))"
            )
            return desk, phone, await picture(page, (600, 640))


def side_by_side(*screens: Image.Image) -> Image.Image:
    width, height = sum(screen.width + GAP for screen in screens) - GAP, max(screen.height for screen in screens)
    sheet, left = Image.new("RGBA", (width, height)), 0
    for screen in screens:
        corners = Image.new("L", screen.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *screen.size), GAP, fill=255)
        sheet.paste(screen, (left, (height - screen.height) // 2), corners)
        left += screen.width + GAP
    return sheet


if __name__ == "__main__":
    desk, phone, lobby = asyncio.run(play())
    side_by_side(desk, phone).save(ROOT / "docs/table.webp", quality=80)
    lobby.crop((0, 0, lobby.width, lobby.width * 21 // 40)).convert("RGB").quantize(128).save(
        PAGES / "preview.png", optimize=True
    )
