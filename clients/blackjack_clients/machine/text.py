"""Text on its way in and out: decoding, what a terminal can show, and columns."""

import codecs
import io
import itertools
import json
import locale
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

_ROWS_MEASURED = 2000


def as_text(file: io.BufferedReader, errors: str = "replace") -> io.TextIOWrapper:
    """A saved file in UTF-8, -16 or -32, with or without a byte order mark, and with any line ending."""
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors)


def decode(data: bytes, errors: str = "replace") -> str:
    return as_text(io.BufferedReader(io.BytesIO(data)), errors).read()


def typed(chunks: Iterator[bytes]) -> Iterator[str]:
    """What is typed or piped, as it comes: in the terminal's encoding, unless it starts as a saved file does."""
    first = next(chunks, b"")
    encoding = json.detect_encoding(first)
    return codecs.iterdecode(
        itertools.chain([first], chunks), sys.stdin.encoding if encoding == "utf-8" else encoding, "replace"
    )


def shows_unicode(stream: TextIO | None) -> bool:
    """Python may write UTF-8 in a locale that is not, so for a terminal the locale is asked too."""
    encodings = [getattr(stream, "encoding", None) or "utf-8"]
    if os.name == "posix" and stream and stream.isatty():
        encodings.append(locale.getencoding())
    return all(encoding.lower().startswith("utf") for encoding in encodings)


def columns(heads: Sequence[str], rows: Iterable[Sequence[str]], align: str = "") -> Iterator[str]:
    """`align` has `<` or `>` for each column. The first rows set the widths, and a later one may widen them."""
    rest, align = iter(rows), align.ljust(len(heads), "<")
    first = [heads, *itertools.islice(rest, _ROWS_MEASURED)]
    widths = [max(map(cells, column)) for column in zip(*first, strict=True)]
    for row in itertools.chain(first, rest):
        padded_row = []
        for index, text in enumerate(row):
            widths[index] = max(widths[index], cells(text))
            padded_row.append(padded(text, widths[index], align[index]))
        yield "  ".join(padded_row).rstrip()


def padded(text: str, width: int, align: str = "<") -> str:
    space = " " * (width - cells(text))
    return text + space if align == "<" else space + text


def cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
