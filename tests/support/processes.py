"""The real `blackjack` command, as a process."""

import asyncio
import contextlib
import os
import sys
from pathlib import Path
from subprocess import PIPE, STDOUT

from .environment import ProcessGroup
from .redis import free_port
from .waiting import until

BLACKJACK = str(Path(sys.executable).with_name("blackjack"))


class Process:
    """`output` grows with all that it prints, on either stream."""

    def __init__(self, process):
        self.process, self.output, self._read_to = process, "", 0
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        data = b""
        while chunk := await self.process.stdout.read(65536):
            data += chunk
            self.output = data.decode(errors="replace")

    async def expect(self, text, seconds=30):
        """Wait for `text` to be printed after whatever was last expected."""
        with contextlib.suppress(AssertionError):
            await until(lambda: text in self.output[self._read_to :] or self._reader.done(), seconds)
        assert text in self.output[self._read_to :], f"{text!r} never came in:\n{self.output}"
        self._read_to = self.output.index(text, self._read_to) + len(text)

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    async def ended(self):
        """Wait for the exit status. No run may end in a traceback."""
        await asyncio.wait([self._reader], timeout=60)
        assert self._reader.done(), f"It never ended:\n{self.output}"
        assert "Traceback" not in self.output, self.output
        return await self.process.wait()

    async def kill(self):
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                self.process.kill()
        self.process.stdin.close()
        await self.process.wait()
        await self._reader


class Commands:
    """Starts `blackjack` processes, and ends those that are left, with any that they started."""

    def __init__(self, program=BLACKJACK, env=None):
        self._program, self._env = program, env or {}
        self._started, self._group = [], ProcessGroup()

    async def start(self, *args, env=None, program=None):
        process = await asyncio.create_subprocess_exec(
            program or self._program,
            *map(str, args),
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            env=os.environ | self._env | (env or {}),
            process_group=self._group.id,
        )
        self._started.append(Process(process))
        return self._started[-1]

    async def run(self, *args, input="", env=None, status=0):
        """Run to the end, check the exit status, and return the output."""
        process = await self.start(*args, env=env)
        process.process.stdin.write(input if isinstance(input, bytes) else input.encode())
        process.process.stdin.close()
        assert await process.ended() == status, process.output
        return process.output

    async def serve(self, *args, port=None, env=None):
        """Start `blackjack serve`. The process has a `port` and a `url`."""
        port = port or free_port()
        server = await self.start("serve", "--port", port, *args, env=env)
        server.port, server.url = port, f"ws://127.0.0.1:{port}"
        await server.expect("Listening", 180)
        return server

    async def end_all(self):
        self._group.end()
        for process in self._started:
            await process.kill()
