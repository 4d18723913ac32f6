"""The lines of a saved file, however a shell, an editor or gzip has wrapped them, as far as they can be read."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from typing import Generic, Self, TypeVar, cast

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.text.names import printable, trimmed

from ...machine.text import as_text

LONGEST_LINE = 1024 * 1024
_MOST_PADDING = 50_000
"""In lines, where 100 spaces count as one too. Each line of JSON makes up for `_PADDING_A_LINE`."""
_PADDING_A_LINE = 20


class Damage(BadInput):
    """A log cannot be read from this `line` on. All that came before it was sound."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__()
        self.args = (line, problem)
        self.line = line
        self.problem = printable(problem)

    @property
    def message(self) -> str:
        return f"Line {self.line}: {self.problem}"


def on_one_line(commit: bytes) -> bytes:
    """A line break in JSON is white space, and another program may have stored one."""
    return commit.replace(b"\n", b" ").replace(b"\r", b" ")


def lines_of(file: io.BufferedReader) -> Iterator[bytes]:
    """Each line in UTF-8, blank ones too, so that they can be numbered. Raises `Damage`."""
    number, padding = 1, 0
    try:
        if file.peek(2).startswith(b"\x1f\x8b"):
            file = cast(io.BufferedReader, gzip.GzipFile(fileobj=file))
        # Bad bytes are passed on, to be reported with their line and not with the block that was being read.
        # Half of a wider character cannot be passed on, so it is replaced.
        text = as_text(file, "surrogateescape")
        if not text.encoding.startswith("utf-8"):
            text.reconfigure(errors="replace")
        try:
            while line := text.readline(LONGEST_LINE + 1):
                if len(line) > LONGEST_LINE:
                    raise Damage(number, "This line is over 1 MiB, which no commit is. Check that the file is a log.")
                kept = trimmed(line)
                # Gzip packs blank space a thousandfold, so a small file could keep a reader busy for minutes.
                padding += 1 + (len(line) - len(kept)) // 100
                if kept.startswith("{"):
                    padding = max(padding - _PADDING_A_LINE, 0)
                if padding > _MOST_PADDING:
                    raise Damage(number, "This is mostly blank lines. Check that it is the right file.")
                yield kept.encode(errors="surrogateescape")
                number += 1
        finally:
            if not text.closed:
                text.detach()
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        raise Damage(number, f"The file is cut off or damaged here ({error}). Save or copy it again.") from None


T = TypeVar("T")


class UntilError(Generic[T]):
    """Iterates until the source fails, and holds the `error`. As a context manager, it raises that at the end."""

    def __init__(self, source: Iterable[T], kind: type[BlackjackError] = BlackjackError) -> None:
        self._source, self._kind = source, kind
        self.error: BlackjackError | None = None

    def __iter__(self) -> Iterator[T]:
        try:
            yield from self._source
        except self._kind as error:
            self.error = error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, raised: object, *_: object) -> None:
        if self.error and not raised:
            raise self.error
