"""One backup brings back Telegram's players."""

import asyncio
import itertools
import shutil
import stat
from pathlib import Path

import pytest

from blackjack_clients.cli.bridge_state import BridgeRestore, bridge_files
from blackjack_clients.telegram.store import Store
from blackjack_protocol import BadInput, BlackjackError
from blackjack_server.store.backup.file_format import files_in, read_backup
from tests.support.telegram import Bot, Chat

FORMATS = Path(__file__).parents[2] / "data" / "formats"


async def test_a_backup_taken_in_mid_hand_brings_back_the_chat_and_its_funds(
    bot, private, stacked, blackjack, redis, start_server, tmp_path
):
    await stacked(private, "T 9 T 8  T 9 9 8")
    await private.press("$10")
    await private.shows("Hit")
    await private.settle()
    assert "the Telegram bridge's secret and chats" in await blackjack.run("backup", "-o", tmp_path / "all")
    await bot.stop()

    new = tmp_path / "new"
    Store(new / "telegram").close()  # A bridge that was started too early has made a secret of its own.
    await blackjack.run("restore", tmp_path / "all", "--redis", redis.url, env={"BLACKJACK_HOME": str(new)})
    assert {stat.S_IMODE((new / "telegram" / name).stat().st_mode) for name in ("secret", "chats.db")} == {0o600}
    bot.server, bot.folder = await start_server(redis.url), new / "telegram"
    await bot.start()
    await private.press("Stand")
    await private.shows("funds $110")


async def test_a_backup_in_format_2_opens_whole(api, home, blackjack, start_server):
    await blackjack.run("restore", FORMATS / "backup-2.jsonl")
    api.update_ids = itertools.count(2000)  # The backup knows the earlier ones as handled.
    bot = Bot(api, await start_server(), home / "telegram")
    await bot.start()
    try:
        assert "$110" in await Chat(api).ask("/funds")
    finally:
        await bot.stop()


def test_the_bridges_files_are_under_the_checksum():
    lines = (FORMATS / "backup-2.jsonl").read_bytes().splitlines()
    with pytest.raises(BadInput, match="does not match its checksum"):
        list(read_backup([lines[0], *lines[2:]]))


def test_other_players_are_never_overwritten(home, tmp_path):
    saved = files_in((FORMATS / "backup-2.jsonl").read_bytes().splitlines())
    shutil.copytree(FORMATS / "telegram-1", home / "telegram")
    with pytest.raises(BlackjackError, match="another bridge's players"):
        BridgeRestore.plan(saved, home)
    assert "left as it is" in BridgeRestore.plan(bridge_files(home), home).carry_out()
    assert f"BLACKJACK_HOME={tmp_path}" in BridgeRestore.plan(saved, tmp_path).carry_out()


async def test_a_running_bridge_must_be_stopped_first(bot, home):
    with pytest.raises(BlackjackError, match="Stop it first"):
        await asyncio.to_thread(BridgeRestore.plan, {"home/telegram/secret": b"s" * 64}, home)
