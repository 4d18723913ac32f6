import asyncio
import contextlib
import os
import stat
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import IO, Annotated

from typer import Argument, Option

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.text.english import counted
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.names import table_name
from blackjack_server.store.backup import back_up
from blackjack_server.store.backup.lists import list_files

from ...machine.files import private_file, unwinding_on_signals
from ..bridge_state import bridge_files
from ..options import DataOption, RedisOption, chosen_store
from ..store import head_of, opened
from ..token_state import token_files

PANEL = "Host"


def command(
    tables: Annotated[
        list[str] | None,
        Argument(metavar="[TABLE]...", help="By default, all, with the bans, tokens and Telegram bridge's state."),
    ] = None,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="The file, or - for standard output. By default, a dated name."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Copy tables, secrets included, to a file that only you can read. Play may go on meanwhile."""
    if any("." in table or "/" in table for table in tables or ()):
        raise BadInput("Give the names of tables. To name the file, use --output FILE.")
    names = sorted({table_name(table.strip()) for table in tables or ()})
    path = output or f"blackjack-{datetime.now():%Y%m%d-%H%M%S}.backup"

    async def run() -> None:
        location = chosen_store(redis, data)
        async with opened(location, salvage=True) as store:
            # The chats come first, so that each one's table is in the backup too.
            files = {} if names else bridge_files(location)
            others = {} if names else token_files(location) | await list_files(store.lists)
            for name in names:
                await head_of(store, name)
            with _private_output(path, force) as file:
                saved = await back_up(store.commits, names or await store.directory.names(), file, files | others)
        done = f"Backed up {counted(saved.tables, 'table')}, {counted(saved.commits, 'commit')}"
        done += ", and the Telegram bridge's secret and chats" if files else ""
        print(done + ("." if path == "-" else f", to {printable(path)}"), file=sys.stderr if path == "-" else None)
        if saved.left_out:
            raise BlackjackError("\n".join(map(printable, saved.left_out)))

    with unwinding_on_signals():
        asyncio.run(run())


@contextlib.contextmanager
def _private_output(name: str, force: bool) -> Iterator[IO[bytes]]:
    path = Path(name).expanduser()
    try:
        if name == "-":
            if sys.stdout.isatty():
                raise BadInput("A backup holds the shoes' secrets, so it is not printed. Send it to a file or a pipe.")
            if stat.S_ISREG(os.fstat(1).st_mode) and hasattr(os, "fchmod"):
                os.fchmod(1, 0o600)
            yield sys.stdout.buffer
            sys.stdout.flush()
            return
        if path.exists() and not (force and path.is_file()):
            cure = "Choose another name, or add --force." if path.is_file() else "Give the name of a file."
            raise BadInput(printable(f"{name} exists. {cure}"))
        with private_file(path, replace=force) as file:
            yield file
            written = os.fstat(file.fileno())
        if not (force or os.path.samestat(written, path.stat())):
            raise BadInput(
                printable(f"{name} was made by another process meanwhile, and is kept. Choose another name.")
            )
    except OSError as error:
        raise BadInput(printable(f"Cannot write {name}: {error.strerror}. Choose another place.")) from None
