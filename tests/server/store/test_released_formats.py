"""What a release stored must open in every later one. The samples are never regenerated."""

import json
import shutil
from pathlib import Path

from blackjack_clients.library.tokens import LOCAL, token_for

FORMATS = Path(__file__).parents[2] / "data" / "formats"


async def test_a_hand_from_version_1_can_be_finished(store, home, request, start_server, client_of):
    shutil.copytree(FORMATS / "home-1", home)
    if store != home:
        for line in (FORMATS / "redis-stream-1.jsonl").read_text().splitlines():
            fields = json.loads(line)
            request.getfixturevalue("redis").client.xadd("blackjack:{main}:log", id=fields.pop("id"), fields=fields)
    server = await start_server(store)
    ann = await (await client_of(server, token=token_for(LOCAL, "Ann"))).watch("main")
    assert (ann.seq, ann.seat.funds, ann.seat.profit, ann.hand.cards) == (14, 102_000, 2500, ("4C", "9C"))
    await ann.move("stand")
    assert ann.state.dealer == ("3S", "6D", "4H", "4C")
    bob = await (await client_of(server, "Bob", token="b" * 32)).join("main")
    assert bob.seat.funds == 99_000


async def test_an_archive_and_the_lists_of_format_1_open_whole(redis, home, tmp_path, blackjack):
    shutil.copytree(FORMATS / "archive-1" / "archive", tmp_path / "archive")
    for line in (FORMATS / "archive-1" / "redis.jsonl").read_text().splitlines():
        redis.client.execute_command(*json.loads(line))
    where = ("--redis", redis.url, "--archive", tmp_path / "archive")
    assert "OK: 1 table, 11 commits, 2 rounds" in await blackjack.run("verify", *where)
    await blackjack.run("restore", FORMATS / "backup-2-lists.jsonl")
    assert "203.0.113.7/32" in (bans := await blackjack.run("ban")) and await blackjack.run("ban", *where) == bans
