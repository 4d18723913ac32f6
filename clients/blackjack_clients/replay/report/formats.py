"""Rows as a table, CSV or JSON. An error among the rows is raised after all that came before it."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from ...machine.text import columns
from ..read.lines import UntilError

Row = TypeVar("Row")


def as_table(heads: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> Iterator[str]:
    with UntilError(_started(rows)) as sound:
        yield from columns(heads, sound, align)


def as_json(rows: Iterable[Struct]) -> Iterator[str]:
    """One array with a row on each line. It is closed even if the log turns out to be damaged."""
    with UntilError(_started(rows)) as sound:
        held = None
        for row in sound:
            yield "[" if held is None else f"{held},"
            held = msgspec.json.encode(row).decode()
        yield from (held, "]") if held else ("[]",)


def as_csv(kind: type[Struct], rows: Iterable[Struct]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line, lineterminator="")
    rows = _started(rows)
    yield ",".join(kind.__struct_fields__)
    for row in rows:
        writer.writerow([_inert(cell) if isinstance(cell, str) else cell for cell in astuple(row)])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _inert(text: str) -> str:
    """No spreadsheet may read this as a formula, even one that splits cells at semicolons."""
    if ";" in text:
        return ";".join(map(_inert, text.split(";")))
    return f"'{text}" if text.lstrip().lstrip('"').startswith(tuple("=+-@＝＋－＠")) else text


def _started(rows: Iterable[Row]) -> Iterator[Row]:
    """Fetches the first row now, before any heading, so that a file that is no log prints nothing."""
    rest = iter(rows)
    return itertools.chain(list(itertools.islice(rest, 1)), rest)
