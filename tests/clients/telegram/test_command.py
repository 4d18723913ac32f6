"""The real `blackjack telegram`, at its real pace, against the real limits."""

import signal

import pytest

from blackjack_clients.cli.commands.telegram import _chats
from blackjack_clients.telegram.botapi.client import api_origin, bot_token
from blackjack_protocol import BadInput
from tests.support.bot_api import TOKEN, ApiError, FakeBotApi
from tests.support.telegram import GROUP, Chat


async def test_a_group_and_a_terminal_play_a_round_through_kill_9_of_the_bridge(blackjack, server):
    async with FakeBotApi() as api:
        api.failures["getUpdates"].append(ApiError(502, f"Bad Gateway for /bot{TOKEN}/getUpdates"))
        command = ("telegram", "--server", server.url, "--api-url", api.url)
        first = await blackjack.start(*command, env={"TELEGRAM_BOT_TOKEN": TOKEN})
        tom = await blackjack.start("play", "main", "--server", server.url, "--name", "Tom", "--cards", "T 9 7 K 5 T 7")
        await tom.expect("Your wager")
        group = Chat(api, GROUP)
        await group.join("main")
        await group.press("$10")
        await tom.expect("Ann bets $10.")
        tom.type("20")
        await tom.expect("(H)it")
        await first.kill()
        tom.type("s")

        second = await blackjack.start(*command, env={"TELEGRAM_BOT_TOKEN": TOKEN})
        await group.shows("Ann to play")
        await group.press("Hit")
        await tom.expect("Ann hits: 9♠ 5♠ 7♥ (21).")
        await group.shows("Tom · funds $120", "Ann · funds $110")
        second.process.send_signal(signal.SIGTERM)
        assert await second.ended() == 0
    assert "Bad Gateway" in first.output and TOKEN.partition(":")[2] not in first.output + second.output
    # The restarted bridge cannot know when its last call was, and may earn one 429.
    assert len(api.faults) <= 1 and len(group.tables) == 1


async def test_a_bad_token_is_one_line_that_does_not_repeat_it(blackjack, api, server):
    command = ("telegram", "--server", server.url, "--api-url", api.url)
    output = await blackjack.run(*command, env={"TELEGRAM_BOT_TOKEN": "1:wrong"}, status=1)
    assert output == "Telegram refused the bot's token. Copy it from @BotFather into TELEGRAM_BOT_TOKEN.\n"


def test_allowed_chats_are_ids_or_all_and_never_both():
    assert [_chats(typed) for typed in ([], [""], ["1, -2", "3"], [" All "])] == [[], [], [1, -2, 3], None]
    for typed, why in ((["all", "1"], "either"), (["everyone"], "no chat's id")):
        with pytest.raises(BadInput, match=why):
            _chats(typed)


def test_tokens_and_origins_are_read_as_people_paste_them():
    assert {bot_token(text) for text in ("1:a-b\r\n", '"1:a-b"', "bot1:a-b")} == {"1:a-b"}
    assert {api_origin(f"http://127.0.0.1:8081{end}") for end in ("", "/", "/bot")} == {"http://127.0.0.1:8081"}
    for read, text in [
        (bot_token, ""),
        (bot_token, "1:hush/x"),
        (api_origin, "hush:80"),
        (api_origin, "http://hush:x"),
    ]:
        with pytest.raises(BadInput) as refused:
            read(text)
        assert "hush" not in str(refused.value)
