"""Links for a browser, their QR codes, and `blackjack web`."""

import re
import signal
from pathlib import Path

import pytest
import segno

from blackjack_clients.terminal.invite import print_link
from tests.support.waiting import until
from tests.support.wire import http


def test_the_printed_code_is_the_links_with_a_light_margin(capsys):
    print_link("wss://cards.example/t/friday")
    link, *lines = capsys.readouterr().out.splitlines()
    dark = [[block in half for block in line] for line in lines for half in ("▄ ", "▀ ")]
    code = segno.make_qr("https://cards.example/t/friday", error="l")
    assert link == "In a browser: https://cards.example/t/friday"
    assert dark[:-1] == [list(map(bool, row)) for row in code.matrix_iter(border=2)]


def test_no_code_is_printed_for_a_link_that_no_phone_could_follow(capsys):
    print_link("ws://127.0.0.1:8765/t/main")
    link, note = capsys.readouterr().out.splitlines()
    assert link == "In a browser: http://127.0.0.1:8765/t/main" and "this machine only" in note
    assert "blackjack play main --share" in note


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
async def test_serve_prints_the_released_invite_and_one_for_browsers(blackjack, wire_to, encoding):
    server = await blackjack.serve("--public-url", "https://cards.example", env={"PYTHONIOENCODING": encoding})
    assert (await wire_to(server)).welcome["url"] == "wss://cards.example"
    await server.expect("To join: blackjack play wss://cards.example/t/main\n")
    await server.expect("In a browser: https://cards.example/t/main\n")
    await (server.expect("█ ▄▄▄▄▄ █") if encoding == "utf-8" else server.kill())
    assert server.output.isascii() == (encoding == "ascii") and "###" not in server.output


async def test_web_opens_a_table_in_the_browser_and_serves_it_until_interrupted(blackjack, tmp_path, wire_to):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opening && mv {tmp_path}/opening {tmp_path}/opened\n')
    browser.chmod(0o700)
    web = await blackjack.start(
        "web", "Friday", "--rules", "vegas", env={"BROWSER": str(browser), "HOME": str(tmp_path)}
    )
    await web.expect("Ctrl-C")
    await until((tmp_path / "opened").exists)
    page = Path((tmp_path / "opened").read_text().strip().removeprefix("file://"))
    port, token = re.search(r"http://127.0.0.1:(\d+)/t/friday#player=(\w+)", page.read_text()).groups()
    assert (token, page.parent.stat().st_mode & 0o77) == ((await blackjack.run("token")).strip(), 0)
    web.port = int(port)
    web.url = f"ws://127.0.0.1:{web.port}"
    assert "<title>" in (await http(web, "/t/friday"))[1]
    scene = (await (await wire_to(web)).do("watch", "friday", scenes=True))["scene"]
    assert (scene["rules"]["preset"], scene["view"]["scene"]["seats"]) == ("vegas", [])
    web.process.send_signal(signal.SIGINT)
    assert await web.ended() == 0
    assert not page.exists()
