import asyncio
import contextlib
import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from typing import Annotated, cast

from typer import Argument

from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.names import table_name
from blackjack_server.store.backup import restore
from blackjack_server.store.backup.file_format import files_in

from ...replay.read.lines import lines_of
from ..bridge_state import BridgeRestore
from ..options import DataOption, RedisOption, chosen_store
from ..source import input_file
from ..store import opened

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
        bridge = None if names else BridgeRestore.plan(files_in(lines()), location)
        async with opened(location, create=True) as store:
            report = None
            async for report in restore(store.commits, lines, names):
                print(printable(report), flush=True)
            if not report:
                print("This backup holds no table.")
        if bridge:
            print(printable(bridge.carry_out()))

    with input_file(file) as given, contextlib.ExitStack() as stack:
        # It is read twice: to check it, and then to copy it.
        backup = given
        if not given.seekable():
            backup = cast(io.BufferedReader, stack.enter_context(tempfile.TemporaryFile()))
            shutil.copyfileobj(given, backup)

        def lines() -> Iterator[bytes]:
            backup.seek(0)
            return lines_of(backup)

        asyncio.run(run(lines))
