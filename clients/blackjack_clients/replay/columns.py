"""Rows of text in columns, without holding them all."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from blackjack_protocol import BlackjackError

_MEASURED = 2000


def columns(heads: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> Iterator[str]:
    """`align` has `<` or `>` for each column. The first rows set the widths, and a later one may widen them."""
    rest, first, failure = iter(rows), [heads], None
    try:
        first.extend(itertools.islice(rest, _MEASURED))
    except BlackjackError as error:
        failure = error
    widths = [max(map(_width, column)) for column in zip(*first, strict=True)]
    for row in itertools.chain(first, rest) if len(first) > 1 or not failure else ():
        cells = []
        for index, text in enumerate(row):
            width = _width(text)
            if width > widths[index]:
                widths[index] = width
            space = " " * (widths[index] - width)
            cells.append(text + space if align[index] == "<" else space + text)
        yield "  ".join(cells).rstrip()
    if failure:
        raise failure


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)
