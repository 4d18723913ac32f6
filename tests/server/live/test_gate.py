"""Every read passes `may_read`. It is made strict here, to show that nothing goes round it."""

from typing import get_args

from blackjack_server.live import reads, table, watchers

FIELDS = {"say": {"text": "hi"}, "read_bet": {"text": "5"}, "bots": {"count": 1}, "replay": {"round": 1}}


async def test_whoever_is_shut_out_gets_nothing_more_on_any_server(store, start_server, wire_to, monkeypatch):
    def not_kicked(game, player):
        return game.seq > 0 and all(person.player != player.id for person in game.state.kicked)

    for module in (reads, table, watchers):
        monkeypatch.setattr(module, "may_read", not_kicked)
    first, second = await start_server(store), await start_server(store)
    ann, bob, cy = await wire_to(first), await wire_to(first, "Bob"), await wire_to(second, "Cy")
    await ann.do("create")
    for wire in (ann, bob, cy):
        await wire.do("join", id="sit")
    for name, wire in (("Bob", bob), ("Cy", cy)):
        await ann.do("kick", player=name)
        while (await wire.receive())["type"] != "closed":
            pass
        assert await wire.refusal("join", id="sit") == "no_such_table"
        for kind in (read.__struct_config__.tag for read in get_args(reads.Read)):
            assert await wire.refusal(kind, **FIELDS.get(kind, {})) == "no_such_table", kind
    assert (len(first.tables["t"].watchers), len(second.tables["t"].watchers)) == (1, 0)
