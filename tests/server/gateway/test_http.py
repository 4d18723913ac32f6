"""What plain HTTP tells, and to whom: the operator's routes, a page's language and the player's cookie."""

import asyncio
import socket
import sys

import pytest

from blackjack_server.gateway import addresses, languages, limits
from blackjack_server.store import StoreUnavailable
from tests.support.pseudo import pseudo_language
from tests.support.waiting import until


async def get(server, path, **headers):
    """The status, the headers and the body."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    lines = "".join(
        f"{name.replace('_', '-')}: {value}\r\n" for name, value in ({"Host": "localhost"} | headers).items()
    )
    writer.write(f"GET {path} HTTP/1.1\r\n{lines}\r\n".encode())
    head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
    writer.close()
    status, *headers = head.split("\r\n")
    return int(status.split()[1]), dict(header.split(": ", 1) for header in headers), body


async def test_the_password_covers_the_metrics_and_why_the_server_is_down(start_server, monkeypatch):
    server, right = await start_server(password="sésame"), {"Authorization": "bearer sésame"}
    for wrong in ({}, {"Authorization": "Bearer no"}, {"Authorization": "Basic sésame"}):
        assert (await get(server, "/metrics", **wrong))[0] == 401
    assert "blackjack_connections" in (await get(server, "/metrics", **right))[2]
    assert (await get(server, "/healthz"))[::2] == (200, "ok\n")

    async def full():
        raise StoreUnavailable("away", "its disk is full")

    monkeypatch.setattr(server.store.health, "probe", full)
    assert (await get(server, "/healthz"))[::2] == (503, "down\n")
    assert "its disk is full" in (await get(server, "/healthz", **right))[2]


async def test_guesses_over_http_hold_back_those_on_a_socket(start_server, wire_to, monkeypatch, caplog):
    monkeypatch.setattr(limits, "WRONG_PASSWORDS", limits.Rate("none", 1e-9, 1))
    await get(server := await start_server(password="x"), "/metrics", Authorization="Bearer y")
    wire = await wire_to(server, None)
    await wire.send("hello", protocol=1, name="Ann", password="x")
    await until(lambda: "is held back" in caplog.text)


async def test_a_page_is_in_the_language_that_was_chosen_or_else_the_browsers(server, monkeypatch):
    monkeypatch.setitem(languages.LOADED, "fr", pseudo_language())
    for path, headers, tag in (
        ("/", {}, "en"),
        ("/t/main", {"Accept_Language": "xx, de-AT;q=0.8, en;q=0.5"}, "de"),
        ("/", {"Accept_Language": "de", "Cookie": 'odd={"a": 1}; lang=ar'}, "ar"),
        ("/?lang=EN", {"Accept_Language": "de", "Cookie": "lang=ar"}, "en"),
    ):
        _, sent, page = await get(server, path, **headers)
        assert f'<html lang="{tag}"' in page and "Accept-Language" in sent["Vary"]
        assert sent.get("Set-Cookie", "").startswith("lang=en;") == ("?" in path)
    assert (await get(server, "/nope", Accept_Language="fr"))[2].startswith("Ñóťĥíñğ")


@pytest.mark.parametrize(
    ("root", "scope"), [("http://localhost:1/", "; Path=/player;"), ("https://localhost/cards/", "; Path=/; Secure;")]
)
async def test_a_cookie_keeps_the_player_for_the_servers_own_pages_alone(server, root, scope):
    assert (await get(server, "/player", Blackjack_Root=root))[::2] == (200, "")
    kept = (await get(server, "/player", Blackjack_Root=root, Blackjack_Player="abc%20Ann"))[1]["Set-Cookie"]
    assert scope in kept and kept.endswith("HttpOnly; SameSite=Strict")
    ours = {"Blackjack_Root": root, "Cookie": kept.partition(";")[0]}
    _, headers, value = await get(server, "/player", **ours)
    assert (value, headers["Set-Cookie"], headers["Cache-Control"]) == ("abc%20Ann", kept, "no-store")
    assert not any(name.lower().startswith("access-control") for name in headers)
    assert (await get(server, "/player", **ours | {"Blackjack_Root": "http://localhost:2/"}))[2] == ""
    for change in (
        {"Blackjack_Root": ""},
        {"Sec_Fetch_Site": "same-site"},
        {"Host": "stranger.test"},
        {"Blackjack_Player": "a; b"},
    ):
        assert (await get(server, "/player", **ours | change))[0] == 403
    assert "Max-Age=0;" in (await get(server, "/player", **ours, Blackjack_Player=""))[1]["Set-Cookie"]


def test_a_port_in_use_on_loopback_is_refused_where_the_system_would_allow_both(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as running, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(socket, "create_server", lambda *_, **__: None)
        with pytest.raises(addresses.CannotListen, match="is in use"):
            addresses.listen("0.0.0.0", running.getsockname()[1])
