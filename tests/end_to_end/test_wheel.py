"""The product as it is installed: a wheel, in an environment that cannot see the source."""

import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.bot_api import TOKEN, FakeBotApi
from tests.support.browser import HOST, button, sit_down
from tests.support.environment import INHERITED
from tests.support.processes import Commands
from tests.support.telegram import Chat
from tests.support.waiting import until

UV = Path(__file__).parents[2] / "scripts" / "uv"


@pytest.fixture
async def installed(tmp_path):
    """Like `blackjack`. It borrows this environment's dependencies, whose folder's `.pth` files it does not read."""
    python = tmp_path / "venv/bin/python"
    venv.create(tmp_path / "venv", symlinks=True)
    build = [UV, "build", "--quiet", "--wheel", "--python", sys.executable, "--out-dir", tmp_path / "dist"]
    if subprocess.run([*build, "--offline"], env=INHERITED).returncode:
        subprocess.run(build, env=INHERITED, check=True)
    install = [UV, "pip", "install", "--quiet", "--offline", "--no-deps", "--no-cache", "--python", python]
    subprocess.run([*install, *(tmp_path / "dist").glob("*.whl")], env=INHERITED, check=True)
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    commands = Commands(python.with_name("blackjack"))
    yield commands
    await commands.end_all()


@pytest.mark.timeout(180)
async def test_a_browser_a_terminal_and_a_telegram_player_share_a_round(installed, browser):
    server = await installed.serve("--allow-origin", f"http://{HOST}")
    await server.expect("/t/main\n")
    invite = (await until(lambda: re.search(r"In a browser: (http://\S+)\n", server.output)))[1]
    cards = ("--cards", "TS 9S 5S 7D KH 8H 6H TC 9D", "--rules", "turn_seconds=600 bet_seconds=600")
    async with FakeBotApi(chat_gap=0) as api:
        where = ("--server", server.url, "--api-url", api.url)
        await installed.start("telegram", *where, env={"TELEGRAM_BOT_TOKEN": TOKEN})
        tom = await installed.start("play", invite, "--name", "Tom", *cards)
        await tom.expect("Your wager")
        page = await browser.open(server, "/t/main")
        await sit_down(page, "Bea")
        await tom.expect("Bea takes seat 2")
        ann = Chat(api)
        await ann.join(invite)
        ann.say("/bet 30")
        await tom.expect("Ann bets $30.")
        await button(page, "Place bet").click()
        tom.type("10")

        await tom.expect("(H)it")
        tom.type("stand")
        await button(page, "Stand").click()
        await until(lambda: "🃏 Hit" in ann.tables[-1].buttons)
        await ann.press("Hit")
        await tom.expect("Ann hits: 5♠ 6♥ 9♦ (20).")
        await ann.shows("9♦")
        ann.say("stand")

        await tom.expect("Round 1, you: Player wins (20 against 17), +$10.")
        await tom.expect("Round 1, Ann: Player wins (20 against 17), +$30.")
        await expect(page.locator(".banner")).to_contain_text("You break even")
        await ann.shows("+$30")
    assert api.faults == []
    assert "1 round" in await installed.run("verify", invite)
