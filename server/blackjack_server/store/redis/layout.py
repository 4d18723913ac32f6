"""How a table lies in Redis. The braces keep its keys on one node of a cluster."""

from typing import Any

from ..interface import Entry

RESTORED_GROUP = "restored"
"""A consumer group that nobody reads. It marks where a restore ended, inside the stream and in none of its entries."""


def stream_key(table: str) -> str:
    return f"blackjack:{{{table}}}:log"


def snapshot_key(table: str) -> str:
    return f"blackjack:{{{table}}}:snapshot"


def table_in(key: str) -> str:
    return key[key.index("{") + 1 : key.rindex("}")]


def entry_of(reply: Any) -> Entry:
    entry_id, flat = reply
    fields = dict(zip(flat[::2], flat[1::2], strict=True))
    return Entry(int(entry_id.partition(b"-")[0]), fields.get(b"commit", b""), fields.get(b"private", b"{}"))
