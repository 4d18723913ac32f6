"""How fast the bridge answers presses while 200 chats play.

The server and `blackjack telegram` are real processes, on the embedded log. Telegram is the tests' fake Bot
API, in this process, with its real rate limits. A press is timed from when the fake has it until its answer
arrives there. Run: scripts/uv run python -m benchmarks.telegram [groups|private] [burst]
The default is groups. With `burst`, it stops after the bursts.
"""

import asyncio
import gc
import os
import random
import sys
import tempfile
import time
from collections import defaultdict

import uvloop

from blackjack_clients.telegram.render.image import draw_table
from blackjack_protocol.view.scene import scene_of
from tests.support.bot_api import TOKEN, FakeBotApi, Press, Sent, user
from tests.support.hands import NAMES, Felt
from tests.support.processes import Commands
from tests.support.waiting import until

CHATS = 200
SECONDS = 25
BURSTS = 3
QUIET_SECONDS = 9
"""Longer than a group's lone bet is held, so that every chat shows its next buttons."""
GROUPS = "private" not in sys.argv


def report(title: str, seconds: list[float]) -> None:
    ranked = sorted(seconds)
    p50, p99, most = (ranked[int(share * (len(ranked) - 1))] * 1000 for share in (0.5, 0.99, 1))
    print(f"{title}: {len(ranked)} samples, p50 {p50:.1f} ms, p99 {p99:.1f} ms, max {most:.1f} ms", flush=True)


async def report_presses(title: str, presses: list[Press]) -> None:
    answers = [await press.answer() for press in presses]
    report(title, [press.seconds or 0 for press in presses])
    print(f"  answered without the outcome: {sum(not answer or 'One moment' in answer for answer in answers)}")


async def play(api: FakeBotApi) -> None:
    chance, chats = random.Random(1), [-number if GROUPS else number for number in range(1, CHATS + 1)]
    latest: dict[int, tuple[Sent, list[str]]] = {}
    changed: dict[int, asyncio.Event] = defaultdict(asyncio.Event)

    def on_message(message: Sent) -> None:
        if message.buttons:
            latest[message.chat] = message, list(message.buttons.values())
            changed[message.chat].set()

    def press(chat: int) -> Press:
        changed[chat].clear()
        message, buttons = latest[chat]
        data = chance.choice(buttons[:2]) if buttons[0].startswith("hit") else buttons[0]
        return api.press(message, user(abs(chat), f"Player {abs(chat)}"), data)

    async def all_shown() -> None:
        await until(lambda: all(changed[chat].is_set() for chat in chats), 60)

    async def at_rest() -> None:
        calls = 0
        while calls != (calls := len(api.calls)):
            await asyncio.sleep(QUIET_SECONDS)

    async def keep_playing(chat: int, presses: list[Press], *, patient: bool) -> None:
        end = time.monotonic() + SECONDS / (1 if patient else 2)
        await asyncio.sleep(chance.uniform(0, 2))
        while time.monotonic() < end:
            presses.append(press(chat))
            if patient:
                await changed[chat].wait()
            await asyncio.sleep(chance.uniform(0.5, 1.5))

    api.on_message = on_message
    for chat in chats:
        api.say(chat, user(abs(chat), f"Player {abs(chat)}"), "/play")
    await all_shown()
    for _ in range(BURSTS):
        await at_rest()
        await report_presses("All press in the same instant", [press(chat) for chat in chats])
        await all_shown()
    if "burst" in sys.argv:
        return
    for title, patient in (("Each presses 1 s after its table changes", True), ("Each presses every second", False)):
        presses: list[Press] = []
        await asyncio.gather(*(keep_playing(chat, presses, patient=patient) for chat in chats))
        await report_presses(title, presses)
    print(f"Calls that broke a limit or were refused: {len(api.faults)}")


async def loop_lag_while_drawing() -> None:
    felt = Felt(seated=7)
    for name in NAMES[:7]:
        felt.bet(name)
    scene, lags = scene_of(felt.state, 1), []
    drawing = asyncio.get_running_loop().run_in_executor(None, lambda: [draw_table(scene) for _ in range(300)])
    began = time.monotonic()
    while not drawing.done():
        before = time.monotonic()
        await asyncio.sleep(0.001)
        lags.append(time.monotonic() - before - 0.001)
    print(f"Drawing a table of seven: {(time.monotonic() - began) / len(await drawing) * 1000:.1f} ms")
    report("Event loop's lag while its thread draws without pause", lags)


async def main() -> None:
    commands = Commands()
    gc.freeze()
    with tempfile.TemporaryDirectory() as home:
        for name in [name for name in os.environ if name.startswith("BLACKJACK_")]:
            del os.environ[name]
        os.environ |= {"BLACKJACK_HOME": home, "TELEGRAM_BOT_TOKEN": TOKEN}
        try:
            async with FakeBotApi() as api:
                server = await commands.serve()
                bridge = await commands.start("telegram", "--server", server.url, "--api-url", api.url)
                await bridge.expect("Dealing")
                print(f"{CHATS} {'groups' if GROUPS else 'private chats'}")
                await play(api)
                print(f"The bridge's log:\n{bridge.output}", end="")
        finally:
            await commands.end_all()


if __name__ == "__main__":
    asyncio.run(main())  # uvloop cannot start a process in a group.
    uvloop.run(loop_lag_while_drawing())
