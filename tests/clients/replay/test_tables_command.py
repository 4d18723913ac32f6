from blackjack_server.store import Entry
from tests.support.logs import flags, put


async def test_the_operator_sees_every_table_and_who_is_there(run, store, start_server, wire_to):
    server = await start_server(store)
    ann = await wire_to(server, "Ann")
    hidden, me = (await ann.ask("create", private=True))["table"], ann.welcome["player"][:8]
    await ann.do("join", hidden)
    for name in "ab":
        await ann.do("create", name)
    await ann.do("join", "b")
    await put(store, [Entry(1, b"{", b"{}")], "broken")
    rows = {line.split()[0]: line for line in (await run("tables", "--all", *flags(store))).splitlines()[1:]}
    assert list(rows)[2:] == ["a", "broken"]
    assert rows[hidden].split()[1:3] == ["private", "1/7"]
    assert rows[hidden].endswith(f"2  {me}   Ann ({me})")
    assert "damaged" in rows["broken"]
    for source in (flags(store), ("--server", server.url)):
        assert [line.split()[0] for line in (await run("tables", *source)).splitlines()] == ["table", "b", "a"]
    assert "--redis or --data" in await run("tables", "--all", "--server", server.url, status=1)
