"""The first release against this version, and against this version with one more rule, on one Redis."""

import asyncio
from pathlib import Path

import pytest

from tests.support import release as releases


@pytest.fixture(params=["blackjack", "later_version"])
def new(request):
    return request.getfixturevalue(request.param)


def both_servers(release, new, redis):
    return asyncio.gather(release.serve("--redis", redis.url), new.serve("--redis", redis.url))


async def sits(version, server, name, *args):
    player = await version.start("play", *args, "--server", server.url, "--name", name)
    await player.expect("Your wager")
    return player


async def leaves(player):
    player.type("q")
    assert await player.ended() == 0


async def test_the_release_runs_its_own_code(release):
    code = "import blackjack_clients as c, blackjack_protocol as p, blackjack_server as s; print(*p.__path__, "
    python = await release.start("-c", code + "*s.__path__, *c.__path__, sep='\\n')", program=release.python)
    assert await python.ended() == 0
    for package, found in zip(releases.PACKAGES, map(Path, python.output.splitlines()), strict=True):
        assert found.is_relative_to(release.python.parents[1])
        listed = releases.git("ls-tree", "-r", f"{releases.FIRST_RELEASE}:{package}").decode().splitlines()
        hashes, names = zip(*(line.split()[2:] for line in listed), strict=True)
        assert tuple(releases.git("hash-object", *(found / name for name in names)).decode().split()) == hashes


def test_without_history_the_reason_is_given():
    with pytest.raises(pytest.skip.Exception, match="1234567 WAS NOT TESTED"):
        releases.installed("1234567890" * 4)


async def test_each_versions_client_plays_through_the_others_server(release, new, redis, tmp_path):
    old_server, new_server = await both_servers(release, new, redis)

    async def play(table, rules, first, second):
        ann = await sits(*first, f"Ann {table}", table, "--new", "--rules", rules, "--cards", "8 T 7 8 9 T 3 T K")
        bob = await sits(*second, "Bob", table)
        ann.type("10")
        bob.type("20")
        await ann.expect("Split 8♠ 8♥?")
        ann.type("y")
        for player, move in ((ann, "d"), (ann, "s"), (bob, "s")):
            await player.expect("(H)it")
            player.type(move)
        await ann.expect("Funds: $130" if rules == "classic" else "Funds: $1,030")
        await bob.expect("Funds: $120" if rules == "classic" else "Funds: $1,020")
        await asyncio.gather(leaves(ann), leaves(bob))

        saved = tmp_path / f"{table}.jsonl"
        saved.write_text(await new.run("log", table, "--json", "--server", new_server.url), "utf-8")
        for version, *source in ((release, saved), (release, table, "--redis", redis.url), (new, saved)):
            assert f"OK: table {table}" in await version.run("verify", *source)

    old_client, new_client = (release, new_server), (new, old_server)
    await asyncio.gather(play("one", "classic", old_client, new_client), play("two", "vegas", new_client, old_client))


async def test_a_rules_file_leads_to_the_same_table_and_funds_after_an_upgrade(release, new, tmp_path):
    (rules := tmp_path / "rules.toml").write_text("decks = 2")
    await release.run("play", "--name", "Ann")  # Now `main` has other rules.
    play = ("play", "--name", "Ann", "--rules", rules)
    await release.run(*play, "custom-95e74a", "--new", "--cards", "T T 7 9", input="10\ns\n")
    for version in (release, new, release):
        assert "Funds: $90" in await version.run(*play)


async def test_where_a_later_rule_is_in_use_the_release_plays_but_does_not_deal_or_verify(
    release, later_version, redis, wire_to
):
    old_server, new_server = await both_servers(release, later_version, redis)
    await (await wire_to(new_server)).do("create", rules={"charlie": 5}, cards=["TS", "TH", "9S", "7S"])
    assert "Funds: $110" in await release.run("play", "t", "--server", new_server.url, input="10\ns\n")
    assert "newer version" in (await (await wire_to(old_server)).ask("watch", table="t"))["message"]
    assert "the rule 'charlie'" in await release.run("verify", "t", "--redis", redis.url, status=1)
    assert "OK: table t" in await later_version.run("verify", "t", "--redis", redis.url)


async def test_the_releases_client_plays_under_the_casino_rules(release, server, client_of):
    rules = {"max_hands": 3, "resplit_aces": True, "hit_split_aces": True}
    owner = await client_of(server)
    await owner.create("t", preset="european", rules=rules, cards="A 9 A 9 A 3 8 K 5  6 T 5 A 9")
    output = await release.run("play", "t", "--server", server.url, input="10\ny\ny\ns\nh\ns\n10\nd\n")
    assert "Funds: $130" in output
    assert "You leave with $110." in output
