"""The real bridge in this process, between the fake Bot API and a real server, with its waits cut short."""

import asyncio
import contextlib
import dataclasses

from blackjack_clients.telegram.bridge import Bridge
from blackjack_clients.telegram.timings import Timings

from .bot_api import user
from .waiting import until

ANN, BOB, CY = user(101, "Ann"), user(102, "Bob"), user(103, "Cy")
GROUP = -500
QUICK = Timings(
    chat_gap=0.01,
    group_gap=0.02,
    overall_gap=0,
    linger=0.005,
    retry=0.02,
    answer=20,
    hint=20,
    held_bet=0,
    nudge=600,
    lull=0.02,
    double_tap=0,
)
QUICK_LIMITS = {"chat_gap": 0.01, "group_window": 0.29, "overall_window": 0}


class Bot:
    def __init__(self, api, server, folder):
        self.api, self.server, self.folder, self.task = api, server, folder, None

    async def start(self, allowed=(), delete_webhook=False, **timings):
        """Starts the bridge, or restarts it."""
        await self.stop()
        self.bridge = Bridge(
            self.server.url, self.api.url, self.api.token, self.folder, dataclasses.replace(QUICK, **timings), allowed
        )
        self.task = asyncio.create_task(self.bridge.run(delete_webhook=delete_webhook))
        await asyncio.sleep(0)

    async def stop(self):
        if task := self.task:
            self.task = None
            task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await task


class Chat:
    """A chat as its people see it. Whoever is not named is Ann."""

    def __init__(self, api, id=ANN["id"], topic=None):
        self.api, self.id, self.topic = api, id, topic

    @property
    def messages(self):
        return [message for message in self.api.messages[self.id].values() if message.topic == self.topic]

    @property
    def tables(self):
        return [message for message in self.messages if message.photo and message.text.startswith("Round")]

    @property
    def notes(self):
        return "\n".join(message.text for message in self.messages if not message.photo)

    def say(self, text, sender=ANN, **more):
        return self.api.say(self.id, sender, text, self.topic, **more)

    async def ask(self, text, sender=ANN, **more):
        """Send a message, and return the bot's next text."""
        known = len(self.messages)
        self.say(text, sender, **more)
        return (await until(lambda: [new for new in self.messages[known:] if not new.photo]))[0].text

    async def settle(self):
        """Wait until the bridge has acted on all that this chat sent, and has noted what it last showed there."""
        await self.ask("/funds")

    async def shows(self, *texts):
        """Wait for the latest table message to hold all these, and return it."""
        with contextlib.suppress(AssertionError):
            await until(lambda: self.tables and all(text in self.tables[-1].text for text in texts), 20)
        assert self.tables and all(text in self.tables[-1].text for text in texts), (texts, self.messages)
        return self.tables[-1]

    def data(self, label, message=None):
        """New Game's label goes on with its stake."""
        buttons = (message or self.tables[-1]).buttons
        (data,) = [data for text, data in buttons.items() if text.partition(" · ")[0].endswith(label)]
        return data

    async def choose(self, label, sender=ANN):
        """Press a button of the latest menu, and return the answer."""
        menu = [message for message in self.messages if message.buttons and not message.photo][-1]
        return await self.api.press(menu, sender, self.data(label, menu)).answer()

    async def hears(self, text):
        await until(lambda: text in self.notes)

    async def press(self, label, sender=ANN):
        """Press a button of the latest table message, and return the answer."""
        return await self.api.press(self.tables[-1], sender, self.data(label)).answer()

    async def join(self, table):
        known = len(self.tables)
        self.say(f"/join {table}")
        await until(lambda: self.tables[known:])
