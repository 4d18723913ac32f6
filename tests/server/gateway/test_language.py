"""What the server turns a player away with comes from the catalogue, and the operator's log stays English."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from blackjack_protocol.text import speaking
from blackjack_server.gateway import languages, limits
from blackjack_server.store import DamagedLog, StoreUnavailable
from tests.support.pseudo import english_in, pseudo_language
from tests.support.wire import http

AS_TYPED = ("BLACKJACK_PASSWORD", "BLACKJACK_TELEGRAM_KEY", "blackjack play --server ws")


async def test_refusals_are_in_the_readers_language_and_the_log_in_english(start_server, wire_to, caplog, monkeypatch):
    monkeypatch.setitem(languages.LOADED, "en", pseudo_language())
    server = await start_server(password="x", rate_limit=1000, most_watched=0, max_connections=1, pages=None)
    ann, said = await wire_to(server, None), []

    async def refused(kind, **fields):
        said.append((await ann.ask(kind, **fields))["message"])

    for fields in ({"protocol": 2}, {}, {"password": "y"}, {"telegram": "z"}):
        await refused("hello", **{"protocol": 1, "name": "Ann"} | fields)
    await ann.do("hello", protocol=1, name="Ann", password="x")
    await ann.do("create")
    await refused("watch", table="t")
    await refused("read_bet", table="t", text="5")
    await refused("read_rules", text="x" * 5000)
    for error in (StoreUnavailable("away"), DamagedLog("commit 2 is missing"), ValueError()):
        monkeypatch.setattr("blackjack_server.live.reads.standings", raising(error))
        await refused("standings", table="t")
    for kind, its_limits in limits.BY_REQUEST.items():
        monkeypatch.setitem(limits.BY_REQUEST, kind, [its_limits[0]._replace(rate=limits.Rate("none", 0, 0))])
    await refused("say", table="t", text="hi")
    await refused("create")
    await refused("qr", text="x")
    await refused("review", table="t")
    said += [(await http(server, path))[1] for path in ("/", "/nope")]
    with pytest.raises(InvalidStatus) as full:
        await wire_to(server, "Bob")
    said.append(full.value.response.body.decode())

    assert len(set(said)) == len(said) and not english_in(" ".join(said), *AS_TYPED)
    assert caplog.text.isascii()
    assert "limit_reached. A connection may watch 0 tables." in caplog.text
    assert "The cause: it does not answer." in caplog.text
    assert "was turned away: This server takes no more connections." in caplog.text


def raising(error):
    def fail(*_):
        raise error

    return fail


async def test_each_reader_at_one_table_has_their_own_language(start_server, wire_to, monkeypatch):
    monkeypatch.setitem(languages.LOADED, "fr", pseudo_language())
    monkeypatch.delitem(languages.LOADED, "de", raising=False)
    with speaking(pseudo_language()):
        first, second = await start_server(), await start_server()
    ann, bob, cy = (
        await wire_to(first),
        await wire_to(first, "Bob", lang="fr-CA"),
        await wire_to(second, "Cy", lang="xx, de"),
    )
    assert [wire.welcome["lang"] for wire in (ann, bob, cy)] == ["en", "eo", "de"]
    await bob.do("create", cards=["TS", "6C", "4H"], rules={"starting_funds": 200_000})
    await bob.do("join", scenes=True)
    for wire, funds in ((ann, "$2,000"), (cy, "2.000\xa0$")):
        assert funds in json.dumps((await wire.do("watch", scenes=True))["scene"], ensure_ascii=False)
    await bob.do("bet", amount=100)
    assert (await ann.next("scenes"))["scenes"][0]["lines"][0] == "Bob bets $1."
    assert (await bob.next("scenes"))["scenes"][0]["lines"][0] == "Bob ƀéťš $1."
    await cy.do("say", text="hi")
    assert [(await wire.next("said"))["label"] for wire in (ann, bob)] == ["Cy (watching)", "Cy (ŵáťçĥíñğ)"]
    words = [
        (await bob.do("advise"))["reason"],
        (await bob.do("count"))["words"],
        (await bob.ask("drill", kind="strategy", day="2026-01-01"))["score"],
        (await bob.ask("read_rules"))["choices"][0]["words"]["lines"][0],
        (await (await wire_to(first, None)).ask("hello", protocol=1, name="", lang="fr"))["message"],
    ]
    assert all(not text.isascii() for text in words), words
