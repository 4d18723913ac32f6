"""The full-screen client, under Textual's pilot or on a pseudo-terminal."""

import asyncio
import contextlib
import fcntl
import os
import pty
import struct
import subprocess
import termios

from textual import events

from blackjack_clients.coach.coach import Coach, Hints
from blackjack_clients.machine.files import remember
from blackjack_clients.terminal.screen.app import ClientApp
from blackjack_protocol.view.moves import MOVES

from .processes import BLACKJACK
from .waiting import until


class Seen:
    """What a player sees of a running app, and their keyboard and mouse."""

    def __init__(self, app, pilot):
        self.app, self.pilot, self.bells = app, pilot, 0
        app.bell = lambda: setattr(self, "bells", self.bells + 1)

    @property
    def rows(self):
        return [row.text for row in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    async def expect(self, *texts, without=()):
        def shown():
            text = self.text
            return all(part in text for part in texts) and not any(part in text for part in without)

        with contextlib.suppress(AssertionError):
            await until(lambda: self.app._exception or shown(), 20)
        assert shown(), f"expected {texts} without {without} in:\n{self.text}"

    def type(self, text):
        """Every key at once, as a fast typist or a slow link delivers them. A newline is Enter."""
        for char in text:
            self.app.post_message(events.Key({"\n": "enter", "\x1b": "escape"}.get(char, char), char))

    async def click(self, text):
        y, row = next((y, row) for y, row in reversed(list(enumerate(self.rows))) if text in row)
        await self.pilot.click(offset=(row.index(text), y))


@contextlib.asynccontextmanager
async def screen_of(client, table=None, *, size=(80, 24), animation=False, hints=Hints.BEFORE, study=None, **options):
    if not options.pop("newcomer", False):
        remember(explained=" ".join(["aim", *MOVES]))
    app = ClientApp(client, table, Coach(client.player, hints, study), animation=animation, **options)
    async with app.run_test(size=size) as pilot:
        yield Seen(app, pilot)


class Terminal:
    """A command on a pseudo-terminal of 80 by 24. `output` grows with its bytes."""

    def __init__(self, *args, env=None, program=BLACKJACK):
        self._ours, self._theirs = pty.openpty()
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self._modes, self.output = termios.tcgetattr(self._theirs), b""
        env = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | (env or {})
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self._theirs)
        self.process = subprocess.Popen([program, *args], env=env, start_new_session=True, **streams)
        os.set_blocking(self._ours, False)

    def _read(self):
        with contextlib.suppress(BlockingIOError):
            while chunk := os.read(self._ours, 65536):
                self.output += chunk
        return self.output

    async def expect(self, text):
        with contextlib.suppress(AssertionError):
            await until(lambda: text.encode() in self._read() or self.process.poll() is not None, 60)
        assert text.encode() in self._read(), self.output[-3000:]

    def type(self, text):
        os.write(self._ours, text.encode())

    async def ended(self):
        """Wait for the exit status. However it ends, the terminal must be as it was found."""
        await until(lambda: self._read() and self.process.poll() is not None, 60)
        output = self._read()
        assert termios.tcgetattr(self._theirs) == self._modes
        for set_up, put_back in ((b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?1000h", b"?1000l")):
            assert output.rfind(put_back) >= output.rfind(set_up), set_up
        return self.process.returncode

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self.process.kill()
        await asyncio.to_thread(self.process.wait)
        os.close(self._ours)
        os.close(self._theirs)
