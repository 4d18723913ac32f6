import asyncio
import contextlib
import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from typing import Annotated, cast

from typer import Argument

from blackjack_protocol import BadInput
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.names import table_name
from blackjack_server.store.backup import restore
from blackjack_server.store.backup.file_format import files_in
from blackjack_server.store.backup.lists import restore_lists

from ...machine.files import unwinding_on_signals
from ...replay.read.lines import lines_of
from ..bridge_state import BridgeRestore
from ..options import DataOption, RedisOption, chosen_store
from ..source import input_file
from ..store import opened
from ..token_state import restore_tokens

PANEL = "Host"


def command(
    file: Annotated[str, Argument(metavar="FILE", help="A file from 'blackjack backup', or - for standard input.")],
    tables: Annotated[list[str] | None, Argument(metavar="[TABLE]...", help="By default, all that it holds.")] = None,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Put the tables of a backup into a store of either kind. A different history is never overwritten."""
    names = {table_name(table.strip()) for table in tables or ()}
    location = chosen_store(redis, data)

    async def run(lines: Callable[[], Iterator[bytes]]) -> None:
        files = {} if names else files_in(lines())
        bridge = BridgeRestore.plan(files, location)
        async with opened(location, create=True) as store:
            report = None
            async for report in restore(store.commits, lines, names):
                print(printable(report), flush=True)
            if not report:
                print("This backup holds no table.")
            if bans := await restore_lists(store.lists, files):
                print(f"The backup's bans are in force: {bans:,}.")
        if bridge:
            print(printable(bridge.carry_out()))
        for report in restore_tokens(files):
            print(printable(report))

    with unwinding_on_signals(), input_file(file) as given, _seekable(given) as backup:

        def lines() -> Iterator[bytes]:
            backup.seek(0)
            return lines_of(backup)

        asyncio.run(run(lines))


@contextlib.contextmanager
def _seekable(given: io.BufferedReader) -> Iterator[io.BufferedReader]:
    """A backup is read twice, to check it and then to copy it, so one from a pipe is put in a file with no name."""
    if given.seekable():
        yield given
        return
    with contextlib.ExitStack() as stack:
        try:
            with contextlib.ExitStack() as copying:
                shutil.copyfileobj(given, copy := copying.enter_context(tempfile.TemporaryFile()))
                copy.flush()
                stack.push(copying.pop_all())
        except OSError as error:
            problem = f"Cannot copy the backup to the temporary folder {tempfile.tempdir or ''}: {error.strerror}."
            cure = "Nothing was restored. Make room there, set TMPDIR to another, or give the backup as a file."
            raise BadInput(printable(problem), cure) from None
        yield cast(io.BufferedReader, copy)
