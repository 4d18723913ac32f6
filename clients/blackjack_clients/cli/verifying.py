"""Verifying every table of a store or of a backup."""

import asyncio
import contextlib
import itertools
from collections.abc import Iterable, Iterator
from operator import itemgetter
from pathlib import Path

from blackjack_protocol import BlackjackError
from blackjack_protocol.text.english import counted
from blackjack_protocol.text.names import printable
from blackjack_server.game import Game
from blackjack_server.live.replica import record
from blackjack_server.store import DamagedLog, Entry, Rewritten, pages
from blackjack_server.store.backup.file_format import read_backup

from ..replay import Damage, Mismatch, verify
from ..replay.read.lines import UntilError, on_one_line
from .progress import Bar
from .store import opened

Logs = Iterable[tuple[str, Iterable[Entry]]]


def verify_backup(lines: Iterable[bytes], bar: Bar) -> None:
    with UntilError(read_backup(lines)) as records:
        tables = itertools.groupby(records, itemgetter(0))
        summary = _verify_each(((table, map(itemgetter(1), group)) for table, group in tables), bar)
    _conclude(*summary)


def verify_store(location: str | Path) -> None:
    """The event loop runs only while a page is fetched, since the verifier is a plain loop."""
    with asyncio.Runner() as runner:
        stack, bar = contextlib.AsyncExitStack(), Bar()
        store = runner.run(stack.enter_async_context(opened(location)))

        def log(table: str) -> Iterator[Entry]:
            paged = pages(store.commits, table)

            async def next_page() -> list[Entry]:
                return await anext(paged, [])

            while page := runner.run(next_page()):
                yield from page

        try:
            summary = _verify_each(((table, log(table)) for table in runner.run(store.directory.names())), bar)
        finally:
            bar.hide()
            runner.run(stack.aclose())
    _conclude(*summary)


def _verify_each(logs: Logs, bar: Bar) -> tuple[str, int, int]:
    """Prints what is wrong with each table. Returns words for what was sound, and how many were and were not."""
    sound = wrong = commits = rounds = unchecked = 0
    for table, entries in logs:
        try:
            verified = verify(_playable(table, entries, bar, commits))
        except (Mismatch, Damage, DamagedLog, Rewritten) as error:
            wrong += 1
            bar.hide()
            words = f"Commit {error.line}: {error.problem}" if isinstance(error, Damage) else str(error)
            print(f"Table '{printable(table)}':", *map(printable, words.splitlines()), sep="\n  ")
        else:
            sound, commits, rounds = sound + 1, commits + verified.commits, rounds + verified.rounds
            unchecked += verified.unchecked_rounds
    bar.hide()
    words = f"{counted(sound, 'table')}, {counted(commits, 'commit')}, {counted(rounds, 'round')}."
    if unchecked:
        words += f" The cards of {counted(unchecked, 'round')} are in open shoes, and cannot be checked yet."
    return words, sound, wrong


def _playable(table: str, entries: Iterable[Entry], bar: Bar, before: int) -> Iterator[bytes]:
    """Each commit, which a server must also be able to load with its private half."""
    game = Game()
    for entry in entries:
        yield on_one_line(entry.commit)
        record(game, entry, table)
        bar.show(before + entry.seq, None)


def _conclude(words: str, sound: int, wrong: int) -> None:
    if wrong:
        raise BlackjackError(f"{wrong:,} of {counted(sound + wrong, 'table')} failed. The rest: {words}")
    print(f"OK: {words}")
