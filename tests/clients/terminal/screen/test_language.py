"""In the pseudo-language, neither client shows English, beyond names and what has to be typed."""

import asyncio
import os

from blackjack_clients.coach.coach import Coach, Hints
from blackjack_clients.terminal.plain.play import _MORE_USAGE, LineClient
from blackjack_protocol import PRESETS
from blackjack_protocol.text import speaking
from blackjack_protocol.typed.orders import USAGE
from tests.support.pseudo import accented, english_in, pseudo_language
from tests.support.screens import screen_of
from tests.support.waiting import until

NAMES = ("Ann", "Bob", "http", "ws:", "blackjack play", *PRESETS)


async def test_the_full_screen(seat):
    ann, bob = await seat("Ann", "Bob", cards="T T 9 T 7 9")
    await ann.host("finish", rounds=1)
    left = set()
    with speaking(pseudo_language()):
        async with screen_of(ann.client, ann, size=(130, 40), hints=Hints.OFF) as screen:

            async def after(keys, words, *typed):
                screen.type(keys)
                await screen.expect(accented(words))
                left.update(english_in(screen.text, *NAMES, *typed))

            await after("", "Welcome to table")
            await after("?", "choose a chip", "all")
            await after("i", "Or in a terminal")
            await after("\x1bo", "Or type:")
            await after("\x1bc", "Say:")
            await after("\x1bl", "sit down")
            await after("n", "other rules")
            await after("\x1b", "new private table")
            await after("\x1b", "reshuffle")
            await bob.bet(500)
            await after("10\n", "Your turn")
            await ann.move("stand")
            await until(lambda: bob.turn)
            await bob.move("stand")
            await after("", "Tonight")
            await after("t", "profit")
    assert not left


async def test_the_line_client(seat, monkeypatch, capsys):
    (ann,) = await seat("Ann", cards="8 T 8 9 T T")
    await ann.host("finish", rounds=1)
    reading, writing = os.pipe()
    os.write(writing, b"help\nhost\nrules\ninvite\nhints off\n\n10\n?!\ny\n?!\ns\ns\nstandings\n")
    os.close(writing)
    with os.fdopen(reading) as stdin, speaking(pseudo_language()):
        monkeypatch.setattr("sys.stdin", stdin)
        await asyncio.wait_for(LineClient(ann, Coach(ann.client.player, Hints.OFF)).play(), 30)
    output = capsys.readouterr().out
    for words in ("The host can type:", "Your hand 2 of 2", "is no move", "The night is over", "Goodbye."):
        assert accented(words) in output, output
    assert not english_in(
        output, *NAMES, *USAGE, *_MORE_USAGE, "rules, reshuffle, fair, invite, hints, standings, host, say, help"
    ), output
