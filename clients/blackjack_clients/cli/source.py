"""What a SOURCE argument names, as lines of commit JSON: a file, a table in a store, or a table on a server."""

import asyncio
import contextlib
import io
import os
import re
import stat
from collections.abc import AsyncGenerator, Callable, Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from blackjack_protocol import BadInput, Refusal
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.names import TABLE_PATTERN
from blackjack_protocol.wire.replies import SharedRound
from blackjack_protocol.wire.requests import UNREADABLE
from blackjack_server.store import DamagedLog

from ..library.addresses import linked_round, shared_link
from ..replay.read.lines import Damage, lines_of, on_one_line
from ..replay.read.shared import shared_steps
from ..replay.read.steps import Folded, steps
from .options import chosen_store
from .pages import Page, from_server, from_store, round_from_server, round_from_store, shared_round
from .progress import Bar
from .servers import locate

SourceArgument = Annotated[
    str, Argument(metavar="SOURCE", help="A table, an invite, a round's link, a saved log, or - for stdin.")
]
PlayerOption = Annotated[
    str | None, Option("--player", metavar="NAME", help="Only this player, by name or by the start of their id.")
]
NightOption = Annotated[str | None, Option("--night", metavar="N|last", help="Only this night. The host ends each.")]
RoundsOption = Annotated[str | None, Option("--rounds", metavar="A-B", help="Only these rounds: 7, 5-20 or 5-.")]

_LINES_A_TICK = 200


@dataclass(frozen=True)
class Source:
    lines: Iterator[bytes]
    kind: Literal["file", "store", "server"]
    bar: Bar
    round: Callable[[int], list[Folded] | None] = lambda _: None
    """The steps of one round, if they can be had without reading all before it."""
    linked: int | None = None
    """The round that the source's link names."""
    shared: SharedRound | None = None
    """All that a private table's link gives. There are then no `lines`."""

    def steps(self) -> Iterator[Folded]:
        return shared_steps(self.shared) if self.shared else steps(self.lines)


@contextlib.contextmanager
def reading(
    source: str, server: str | None, redis: str | None, data: Path | None, *, follow: bool = False, bar: bool = True
) -> Iterator[Source]:
    """--redis and --data win over a server, which may have come from the environment."""
    progress = Bar(wanted=bar)
    with contextlib.ExitStack() as stack:
        stack.callback(progress.hide)
        if _is_file(source, elsewhere=bool(server or redis or data)):
            if follow:
                raise BadInput("--follow needs a table, and this is a file. Give the table's name or invite.")
            file = stack.enter_context(input_file(source))
            yield Source(stack.enter_context(contextlib.closing(_from_file(file, progress))), "file", progress)
            return
        if link := shared_link(source):
            shared = asyncio.run(shared_round(*link))
            yield Source(iter(()), "server", progress, linked=shared.round, shared=shared)
            return
        server, table = locate(source, None if redis or data else server)
        if table is None:
            raise BadInput("That names no table. Give a table, an invite such as ws://HOST:8765/t/NAME, or a file.")
        if server and (redis or data):
            raise BadInput("An invite names its server. With --redis or --data, give the table's name alone.")
        pages = from_server(server, table, follow) if server else from_store(chosen_store(redis, data), table, follow)
        lines = stack.enter_context(contextlib.closing(_unpaged(pages, progress)))

        def only(number: int) -> list[Folded] | None:
            # A reading of the whole log says what is wrong, and where.
            with contextlib.suppress(Refusal, Damage, DamagedLog, *UNREADABLE):
                if server:
                    return asyncio.run(round_from_server(server, table, number))
                return asyncio.run(round_from_store(chosen_store(redis, data), table, number))
            return None

        yield Source(lines, "server" if server else "store", progress, only, linked_round(source))


def _is_file(source: str, *, elsewhere: bool) -> bool:
    if source != "-" and re.fullmatch(TABLE_PATTERN, source.strip()):
        # `blackjack log main --json > main` makes an empty file before the command starts.
        return not elsewhere and Path(source).is_file() and Path(source).stat().st_size > 0
    shared_like = re.match(r"[^/]+[.:][^/]+/r/", source)
    return os.path.exists(source) or not ("://" in source or "/t/" in source or shared_like)  # noqa: PTH110


@contextlib.contextmanager
def input_file(path: str) -> Iterator[io.BufferedReader]:
    """A file, or standard input for `-`. Any `Damage` met in the block is reported with the file's name."""
    try:
        file = open(0 if path == "-" else os.path.expanduser(path), "rb", closefd=path != "-")  # noqa: PTH111, SIM115
    except OSError as error:
        raise BadInput(printable(f"Cannot read {path}: {error.strerror}. Check the path.")) from None
    with file:
        try:
            yield file
        except Damage as damage:
            name = "Standard input" if path == "-" else printable(path)
            raise BadInput(f"{name}, line {damage.line}: {damage.problem}") from None


def _from_file(file: io.BufferedReader, bar: Bar) -> Generator[bytes, None, None]:
    status = os.fstat(file.fileno())
    size = status.st_size if stat.S_ISREG(status.st_mode) else 0
    for count, line in enumerate(lines_of(file), 1):
        if count % _LINES_A_TICK == 0:
            bar.show(count, file.tell() / size if size else None)
        yield line


def _unpaged(pages: AsyncGenerator[Page, None], bar: Bar) -> Generator[bytes, None, None]:
    """The event loop runs only while a page is fetched, so that the reader can be a plain loop."""

    async def next_page() -> Page | None:
        return await anext(pages, None)

    count = 0
    with asyncio.Runner() as runner:
        try:
            while page := runner.run(next_page()):
                for commit in page.commits:
                    count += 1
                    if count % _LINES_A_TICK == 0:
                        bar.show(count, page.head and count / page.head)
                    yield on_one_line(commit)
        finally:
            runner.run(pages.aclose())
