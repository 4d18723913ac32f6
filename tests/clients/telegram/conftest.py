import logging

import pytest

from tests.support.bot_api import FakeBotApi
from tests.support.telegram import GROUP, QUICK_LIMITS, Bot, Chat


@pytest.fixture
async def api():
    async with FakeBotApi(**QUICK_LIMITS) as api:
        yield api
    assert api.faults == []
    assert all(len(press.answers) == 1 for press in api.presses.values())


@pytest.fixture
async def bot(api, server, home, caplog):
    bot = Bot(api, server, home / "telegram")
    await bot.start()
    yield bot
    await bot.stop()
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def private(bot):
    return Chat(bot.api)


@pytest.fixture
def group(bot):
    return Chat(bot.api, GROUP)


@pytest.fixture
def stacked(server, client_of):
    """Binds a chat to a new table with these cards on top of the shoe, and returns it as Tom's terminal sees it."""

    async def bind(chat, cards, preset=None, server=server, **rules):
        tom = await client_of(server, "Tom")
        table = await tom.watch(await tom.create(cards=cards, preset=preset, rules=rules))
        await chat.join(table.name)
        return table

    return bind
