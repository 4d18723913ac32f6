"""How a table lies in Redis. The braces keep its keys on one node of a cluster."""

from typing import Any

from ..interface import Entry


def stream_key(table: str) -> str:
    return f"blackjack:{{{table}}}:log"


def snapshot_key(table: str) -> str:
    return f"blackjack:{{{table}}}:snapshot"


def segments_key(table: str) -> str:
    """A list of the names of the table's segments in the archive, in order."""
    return f"blackjack:{{{table}}}:segments"


def lease_key(job: str) -> str:
    """A job on a table has the table's name. Any other starts with an underscore."""
    return f"blackjack:{{{job}}}:lease"


def table_in(key: str) -> str:
    return key[key.index("{") + 1 : key.rindex("}")]


def fields_of(flat: list[Any]) -> dict[bytes, Any]:
    """From a reply in which names and values alternate."""
    return dict(zip(flat[::2], flat[1::2], strict=True))


def entry_of(reply: Any) -> Entry:
    entry_id, fields = reply[0], fields_of(reply[1])
    return Entry(int(entry_id.partition(b"-")[0]), fields.get(b"commit", b""), fields.get(b"private", b"{}"))
