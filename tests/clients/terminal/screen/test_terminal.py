"""The real command on a pseudo-terminal."""

import re
import signal
import sys

import pytest

from tests.support.screens import Terminal

FULL_SCREEN = b"\x1b[?1049h"
COLOUR = re.compile(rb"\x1b\[[0-9;]*[34]8;[25];")


async def test_the_full_screen_is_the_default_and_ctrl_c_settles_the_hand():
    async with Terminal("--cards", "KS 9D QH 8C") as terminal:
        await terminal.expect("Your bet")
        terminal.type("10\r")
        await terminal.expect("Stand")
        terminal.type("\x03")
        assert await terminal.ended() == 0
    assert FULL_SCREEN in terminal.output and COLOUR.search(terminal.output)
    assert b"Your hand was stood" in terminal.output and b"Result: +$10" in terminal.output


async def test_without_colour_or_unicode_it_sends_neither_and_a_signal_ends_it_cleanly():
    env = {"NO_COLOR": "1", "LC_ALL": "C"}
    async with Terminal("--cards", "KS 9D QH 8C", "--name", "Łukasz Weiß漢", "--hints", "off", env=env) as terminal:
        await terminal.expect("Your bet")
        terminal.type("10\r")
        await terminal.expect("Stand")
        terminal.type("?")
        await terminal.expect("Blackjack pays")
        terminal.process.send_signal(signal.SIGTERM)
        assert await terminal.ended() == 0
    assert terminal.output.isascii() and not COLOUR.search(terminal.output)
    assert b"Lukasz WeissHan" in terminal.output and b"QH" in terminal.output


async def test_a_crash_leaves_the_terminal_usable_and_shows_no_token(home):
    crashing = """
from blackjack_clients.cli import main
from blackjack_clients.terminal.screen import table as table_screen
table_screen.edit_bet = lambda *_: 1 / 0
main()
"""
    async with Terminal("-c", crashing, program=sys.executable) as terminal:
        await terminal.expect("Your bet")
        terminal.type("1")
        assert await terminal.ended() == 1
    [token] = home.glob("tokens/*")
    assert b"ZeroDivisionError" in terminal.output and b"Nothing is lost" in terminal.output
    assert token.read_bytes()[:16] not in terminal.output


@pytest.mark.parametrize(("args", "term"), [(["--plain"], "xterm"), ([], "dumb")])
async def test_the_line_client_stays_and_never_imports_textual(args, term):
    async with Terminal(*args, env={"TERM": term, "PYTHONPROFILEIMPORTTIME": "1"}) as terminal:
        await terminal.expect("Your wager")
        terminal.type("q\r")
        assert await terminal.ended() == 0
    assert b"msgspec" in terminal.output
    assert b"textual" not in terminal.output and FULL_SCREEN not in terminal.output


async def test_a_watcher_who_quits_leaves_the_seat_of_their_other_terminal_alone(seat, server):
    [ann] = await seat("Ann")
    async with Terminal("watch", f"{server.url}/t/t", "--name", "Ann", env={"TERM": "xterm"}) as terminal:
        await terminal.expect("Your bet")
        terminal.type("q")
        assert await terminal.ended() == 0
    await ann.bet(100)
    assert COLOUR.search(terminal.output)


async def test_the_lobby_says_what_to_use_in_a_pipe(blackjack):
    assert "blackjack tables" in await blackjack.run("lobby", status=1)
