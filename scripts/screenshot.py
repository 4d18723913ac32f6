"""Plays a game on the full screen and saves it as docs/screenshot.svg: `scripts/uv run scripts/screenshot.py`."""

import asyncio
import contextlib
import os
import re
import secrets
import tempfile
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path

from textual.strip import Strip

from blackjack_clients import Table, connect
from blackjack_clients.coach.coach import Coach, Hints
from blackjack_clients.machine.files import remember
from blackjack_clients.terminal.screen.app import ClientApp
from blackjack_protocol.events import Move
from blackjack_protocol.view.moves import MOVES
from blackjack_server.gateway import Settings, serving

COLUMNS, ROWS = 132, 45
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 10
PLAYERS = {"Ace (bot)": 2500, "Bolt (bot)": 5000, "Chip (bot)": 1000, "Player": 2500, "Dot (bot)": 1500}
FIRST_ROUND = "KS TH 9C AD QD 9S  QH 8D 7C JC 7H 9D"
SECOND_ROUND = "AS 5D TC 8S 9H 6D  KH 6C 7D 8H JS TS  QS  3D AC"


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


async def deal(tables: list[Table], moves: list[Move]) -> None:
    for table, amount in zip(tables, PLAYERS.values(), strict=True):
        await table.bet(amount)
    for move in moves:
        await until(lambda: len({table.seq for table in tables}) == 1)
        await next(table for table in tables if table.turn).move(move)
    await until(lambda: len({table.seq for table in tables}) == 1)


async def play() -> list[Strip]:
    async with contextlib.AsyncExitStack() as stack:
        store = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["BLACKJACK_HOME"] = str(store)
        remember(explained=" ".join(["aim", *MOVES]))
        settings = Settings(store=store, port=0, public_url="ws://192.168.1.20:8765")
        url = f"ws://127.0.0.1:{(await stack.enter_async_context(serving(settings))).port}"
        clients = [await stack.enter_async_context(connect(url, name, token=secrets.token_hex())) for name in PLAYERS]
        await clients[0].create("friday", preset="vegas", cards=f"{FIRST_ROUND} {SECOND_ROUND}")
        tables = [await client.join("friday") for client in clients]
        mine = tables[list(PLAYERS).index("Player")]
        app = ClientApp(mine.client, mine, Coach(mine.client.player, Hints.BEFORE), animation=False)
        pilot = await stack.enter_async_context(app.run_test(size=(COLUMNS, ROWS)))
        await deal(tables, ["stand"] * 4)
        await deal(tables, ["double", "stand", "split"])
        await mine.say("Always split eights!")
        rows = app.screen._compositor.render_strips
        await until(lambda: all(any(words in row.text for row in rows()) for words in ("to: Double", "Always")))
        await pilot.pause()
        return rows()


def shapes(rows: list[Strip]) -> Iterator[str]:
    """Each word and sign is placed by itself, so that any monospaced font keeps to the grid."""
    texts = []
    for number, row in enumerate(rows):
        x, y = 0, number * CELL_HEIGHT
        for text, style, _ in row.simplify():
            assert style and style.bgcolor
            ink, ground = (colour.get_truecolor().hex for colour in (style.color or style.bgcolor, style.bgcolor))
            ink, ground = (ground, ink) if style.reverse else (ink, ground)
            width = len(text) * CELL_WIDTH
            yield f'<path d="M{x} {y}h{width}v{CELL_HEIGHT}H{x}z" fill="{ground}"/>'
            if text.startswith("▄"):
                yield f'<path d="M{x} {y + CELL_HEIGHT // 2}h{width}v{CELL_HEIGHT // 2}H{x}z" fill="{ink}"/>'
            bold = ' font-weight="bold"' if style.bold else ""
            for word in re.finditer("[!-~]+|[^ ▄]", text):
                left = x + word.start() * CELL_WIDTH
                texts.append(f'<text x="{left}" y="{y + 14}" fill="{ink}"{bold}>{escape(word[0])}</text>')
            x += width
    yield from texts


def svg(rows: list[Strip]) -> str:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    font = 'font-family="\'DejaVu Sans Mono\', Menlo, Consolas, monospace" font-size="15"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
        "<title>A blackjack table in a terminal, with a split hand and the advisor's recommendation</title>",
        f'<rect width="{width}" height="{height}" rx="{MARGIN}" fill="#141414"/>',
        f'<g transform="translate({MARGIN} {MARGIN})" shape-rendering="crispEdges" {font}>',
        *shapes(rows),
        "</g></svg>\n",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    (Path(__file__).parent.parent / "docs" / "screenshot.svg").write_text(svg(asyncio.run(play())), encoding="utf-8")
