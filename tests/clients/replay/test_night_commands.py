import json

import pytest

from tests.support.logs import editable, entries, flags, game_night, held, lines, put, saved, two_rounds


@pytest.fixture
def log(tmp_path):
    return saved(game_night(), tmp_path / "t.jsonl")


@pytest.mark.parametrize(
    ("limit", "rounds"),
    [
        (("--night", 1), {1, 2, 3}),
        (("--night", " Last"), {4}),
        (("--rounds", 2), {2}),
        (("--rounds", "2-3"), {2, 3}),
        (("--rounds", "3 to 99"), {3, 4}),
        (("--rounds", "3.."), {3, 4}),
        (("--rounds=-2",), {1, 2}),
    ],
)
async def test_results_can_be_limited_to_a_night_or_to_rounds(run, log, limit, rounds):
    whole = json.loads(await run("results", log, "--json"))
    assert json.loads(await run("results", log, "--json", *limit)) == [row for row in whole if row["round"] in rounds]


async def test_a_nights_summary_agrees_with_its_end(run, log):
    endings = [event for commit in editable(game_night()) for event in commit["events"] if "night" in event]
    for ended in endings:
        rows = json.loads(await run("results", log, "--json", "--summary", "--night", ended["night"]))
        assert [(row["player"], row["net"], row["funds"]) for row in rows] == [
            (row["name"], row["tonight"], row["funds"]) for row in ended["standings"]
        ]
    assert len(endings) == 2


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        (("--night", 3), "There is no night 3: this log has 2 nights."),
        (("--night", "friday"), "'friday' is no night."),
        (("--rounds", "3-2"), "'3-2' is no span of rounds."),
        (("--rounds", 0), "'0' is no span of rounds."),
        (("--rounds", "5-"), "There is no round 5: this log has 4 rounds."),
        (("--rounds", 1, "--night", 1), "Choose one of"),
    ],
)
async def test_a_part_that_is_not_there_is_refused(run, log, limit, words):
    assert (await run("results", log, *limit, status=1)).startswith(words)


async def test_the_log_tells_each_act(run, log):
    told = await run("log", log)
    for line in (
        "Ann pauses the game",
        "Cy resumes the game.",
        "Ann removes Bob from the table.",
        "Ann skips Cy.",
        "Ann locks the table",
        "Ann changes the rules: bets are $5 to $100; 60 s for a move.",
        "Ann calls the last 2 rounds.",
        "The night is over. Ann wins the night, up $40.",
        "3. Bob: -$30, funds $70, won 0% of 1 hand.",
        "Best hand: Ann won $30 in round 2",
        "The operator lets Bob back.",
        "Ann makes Cy the host.",
        "Cy unlocks the table.",
    ):
        assert line in told


async def test_an_end_that_cannot_be_shown_is_reported_as_damage(run, tmp_path):
    log = editable(game_night())
    log[21]["events"][-1]["best"]["cards"] = ["", "X"]
    (file := tmp_path / "t.jsonl").write_bytes(b"\n".join(lines(log)))
    assert "NightEnded does not fit" in await run("log", file, status=1)


async def test_the_host_acts_from_a_script_and_nobody_else_can(run, server, client_of):
    ann, bob = await client_of(server), await client_of(server, "Bob")
    await ann.create("t")
    table = await ann.join("t")
    await bob.join("t")
    host = ("host", "t", "--server", server.url, "--name")
    assert "Only the host, Ann, can do that. You are Bob" in await run(*host, "Bob", "pause", status=1)
    assert await run(*host, "Ann", "stakes", "$5-$50") == "You change the rules: bets are $5 to $50.\n"
    assert await run(*host, "Ann", "kick", "bob") == "You remove Bob from the table.\n"
    assert "nothing was changed" in await run(*host, "Ann", "resume")
    assert "Did you mean 'pause'?" in await run(*host, "Ann", "paus", status=1)
    assert f"Kicked: Bob, id {bob.player}" in await run(*host, "Ann")
    assert await table.host("lock") == 6


async def test_the_operator_moderates_a_table_from_the_store_while_it_is_served(run, store, start_server, client_of):
    await put(store, entries(two_rounds()))
    watched = await (await client_of(await start_server(store), "Pest")).watch("t")
    operator = ("host", "t", *flags(store))
    assert await run(*operator, "kick", "pest") == "The operator removes Pest from the table.\n"
    assert await run(*operator, "hand-over", "Bob") == "The operator makes Bob the host.\n"
    assert "1. Bob: -$5, funds $95, won 0% of 1 hand, has left." in await run(*operator, "standings")
    assert "Bob wins the night, down only $5" in await run(*operator, "finish", "0")
    assert "from 0 to 100" in await run(*operator, "finish", "101", status=1)
    assert "There is no table 'u'" in await run("host", "u", "pause", *flags(store), status=1)
    async for _ in watched:
        if watched.state.ended:
            break
    assert (watched.state.kicked[0].player, len(await held(store))) == (watched.client.player, watched.seq)
    assert "3 of them by the store's operator" in await run("verify", "t", *flags(store))
