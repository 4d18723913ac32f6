"""Everything that a chat reads comes from the catalogue, and a translation is text like any other."""

import gettext
import re

import pytest

from blackjack_clients.telegram.render import canvas
from blackjack_clients.telegram.room.typed import MENU
from blackjack_protocol import PRESETS
from blackjack_protocol.text import Language, languages
from blackjack_server.gateway.languages import LOADED
from tests.support.pseudo import accented, english_in, pseudo_language
from tests.support.telegram import ANN, BOB, GROUP, Bot, Chat
from tests.support.waiting import until


class WithBrackets(gettext.NullTranslations):
    """The fake Bot API refuses a message in which these are not escaped."""

    def gettext(self, message):
        words = super().gettext(message)
        return words + " <&>" if words.endswith(".") else words


@pytest.fixture
async def foreign(api, start_server, home, client_of, monkeypatch):
    """Binds a chat to a stacked table, in the pseudo-language. At the end, nothing that was shown may be English."""
    read, tables, lettering = [], [], canvas.lettering
    api.on_message = lambda message: read.extend([message.text, *message.buttons, *message.links])
    monkeypatch.setattr(canvas, "lettering", lambda text, size: read.append(text) or lettering(text, size))
    messages = WithBrackets()
    messages.add_fallback(pseudo_language().messages)
    pseudo = Language("es", messages)
    monkeypatch.setattr(languages, "read_language", lambda file: pseudo)
    monkeypatch.setitem(LOADED, "es", pseudo)
    bot = Bot(api, await start_server(), home / "telegram")
    await bot.start(nudge=0)

    async def bind(id, cards):
        tom, chat = await client_of(bot.server, "Tom"), Chat(api, id)
        tables.append(await tom.create(cards=cards, preset="vegas"))
        if id == GROUP:
            await chat.ask("/language español")
        chat.say(f"/join {tables[-1]}", ANN | {"language_code": "es-MX"})
        await shows(chat, "Round")
        return chat

    yield bind
    await bot.stop()
    read += [*api.menus["es"].values(), *(press.answers[0].get("text", "") for press in api.presses.values())]
    text = "\n".join(read)
    assert "<&>" in text and set(api.menus["es"]) == set(MENU)
    typed = r'\w+://\S+|/\w+( [a-z0-9-]+$| NAME)?|"vegas decks=2"|"6D S17 DAS LS"|blackjack play'
    allowed = "Ann", "Bob", "Español", *tables, *PRESETS, *map(str.capitalize, PRESETS)
    left = {line for line in text.splitlines() if english_in(re.sub(typed, "", line), *allowed)}
    assert not left, "\n".join(sorted(left))


async def press(chat, start, sender=ANN):
    """The button whose data starts so, once it is there."""

    def found():
        return [(one, data) for one in chat.messages for data in one.buttons.values() if data.startswith(start)]

    message, data = (await until(found))[-1]
    await chat.api.press(message, sender, data).answer()


async def shows(chat, english):
    await until(lambda: any(accented(english) in message.text for message in chat.messages))


async def test_a_private_chat_reads_no_english(foreign):
    chat = await foreign(ANN["id"], "8 T 8 7 3 T T T")
    for text in ("/start", "/help", "what?", "/bet", "/bet 9999", "hit", "/funds", "/stats", "/rules 2", "/tables"):
        await chat.ask(text)
    for start in ("newgame", "hint:1", "split:1", "hit:2", "stand:3"):
        await press(chat, start)
    await shows(chat, "You win")
    for text in (
        "/top",
        "/stats",
        "/fair",
        "/plan",
        "/forget",
        "/reshuffle",
        "/invite",
        "/join",
        "/bots",
        "/bots 9",
        "/say",
        "/leave",
        "/new",
    ):
        await chat.ask(text)
    await chat.ask("/new vegas")


async def test_a_group_reads_no_english(foreign):
    chat = await foreign(GROUP, "A T K 9  9 9 T 8 8 7")
    await chat.ask("/bet", BOB)
    chat.say("/play")
    await press(chat, "newgame")
    await shows(chat, "Blackjack!")
    await press(chat, "newgame:2", BOB)
    await press(chat, "newgame:2")
    await shows(chat, "it is your turn")
    for text in ("/host", "/host b", "/host c", "/host k", "/host f", "/pause", "/resume", "/skip", "/lock"):
        await chat.ask(text)
    for text in ("/pause", "/new vegas", "/bots 1", "/funds"):
        await chat.ask(text, BOB)
    await press(chat, "stand:2", BOB)
    chat.say("/finish 0")
    await shows(chat, "Best hand")


async def test_a_move_is_typed_in_the_chats_language(foreign):
    chat = await foreign(ANN["id"], "2 T 2 7 2")
    await press(chat, "newgame")
    await shows(chat, "in play")
    chat.say(accented("hit"))
    await until(lambda: "(6)" in chat.messages[-1].text)


async def test_a_chosen_language_outranks_telegrams_and_a_groups_is_for_its_host(bot, api, private, group, stacked):
    german = ANN | {"language_code": "de"}
    await stacked(private, "2", starting_funds=120_000)
    assert "1.200" in await private.ask("/funds", german)
    assert "Español" in (await private.ask("/language", german), *private.messages[-1].buttons)
    await private.choose("English", german)
    await private.hears("Language: English.")
    await stacked(group, "2 T 2 7", starting_funds=120_000)
    await group.press("New Game", german)
    await group.shows("in play")
    assert "Only the table's host" in await group.ask("/language de", BOB)
    assert "none of my languages" in await group.ask("/language klingon")
    await group.ask("/language Deutsch")
    await until(lambda: "1.199" in "".join(message.text for message in group.messages if message.photo))
    await until(lambda: GROUP in api.menus)
    await bot.start()
    assert "1,200" in await private.ask("/funds", german)
    assert "1.200" in await group.ask("/funds", BOB)
