"""Lines of JSON as one table's unbroken run of commits, or a message that says why they are not."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, get_args

import msgspec
from msgspec.structs import asdict

from blackjack_protocol import BadInput, Commit, Refusal
from blackjack_protocol.errors import quoted
from blackjack_protocol.events import FORMAT, Event, Opened
from blackjack_protocol.rules import make_rules
from blackjack_protocol.wire.requests import UNREADABLE

from .lines import Damage

SAVE_AGAIN = "Save the whole log with: blackjack log TABLE --json"
UPGRADE = "Upgrade blackjack to read it."

_EVENTS = [kind.__name__ for kind in get_args(Event)]


class Envelope(msgspec.Struct):
    """A commit whose events are left as JSON."""

    seq: int
    events: list[msgspec.Raw]
    table: str = ""
    commit_id: str = ""
    round: int = 0
    at: int = 0


decode_commit = msgspec.json.Decoder(Commit).decode
decode_envelope = msgspec.json.Decoder(Envelope).decode


def read_commits(lines: Iterable[bytes], after: Commit | None = None) -> Iterator[tuple[int, bytes, Commit]]:
    """Each commit, from the first or from `after`, with its line's number and text. Raises `Damage`."""
    table, seq, number = (after.table, after.seq, 0) if after else ("", 0, 0)
    for number, line in enumerate(lines, 1):
        # A log that was copied from a bug report may still have its Markdown fence.
        if not line or line.isspace() or line.startswith(b"```"):
            continue
        seq += 1
        try:
            commit = decode_commit(line)
        except UNREADABLE as error:
            raise Damage(number, why_unreadable(line, error, seq)) from None
        if seq == 1 == commit.seq:
            table = commit.table
            try:
                check_opening(commit.events[0] if commit.events else None)
            except BadInput as error:
                raise Damage(number, str(error)) from None
        elif commit.seq != seq or commit.table != table:
            raise Damage(number, _why_out_of_place(commit, table, seq))
        yield number, line, commit
    if not seq:
        raise Damage(max(number, 1), f"This is empty, so it is no log. {SAVE_AGAIN}")


def check_opening(event: Event | None) -> None:
    """Refuse a first event that no table could run on. Raises `BadInput`."""
    if not isinstance(event, Opened):
        raise BadInput(f"At seq 1, expected the event Opened, found {type(event).__name__ if event else 'none'}.")
    if event.format != FORMAT:
        raise BadInput(_other_format(event.format))
    try:
        make_rules(None, asdict(event.rules))
    except Refusal as refusal:
        raise BadInput(f"At seq 1, expected a table's rules, found impossible ones: {refusal}") from None


def _other_format(found: object) -> str:
    return f"This log is in format {quoted(found)}, which is newer than this version's format {FORMAT}. {UPGRADE}"


def _why_out_of_place(commit: Commit, table: str, seq: int) -> str:
    if seq > 1 and commit.table != table:
        return (
            f"This line is from another table: at seq {seq}, expected {quoted(table)}, found {quoted(commit.table)}. "
            "Keep one table in a file."
        )
    how = "has a gap" if commit.seq > seq else "goes back"
    return f"The log {how if seq > 1 else 'lacks its start'}: expected seq {seq}, found seq {commit.seq}. {SAVE_AGAIN}"


def why_unreadable(line: bytes, error: Exception, seq: int) -> str:
    """Why the line that should hold commit `seq` did not decode."""
    try:
        found: Any = msgspec.json.decode(line)
    except UNREADABLE as broken:
        found, error = None, broken
    match found:
        case {"events": [{"type": "Opened", "format": int(version)}, *_]} if version != FORMAT:
            return _other_format(version)
        case {"seq": _, "events": [*events]}:
            for event in events:
                if isinstance(event, dict) and isinstance(kind := event.get("type"), str) and kind not in _EVENTS:
                    return f"The commit at seq {seq} has the event {quoted(kind)}, from a newer format. {UPGRADE}"
        case {"blackjack_backup": _}:
            return "This is a backup, and no saved log. Put it in a store with 'blackjack restore', and name its table."
        case _ if seq == 1 and re.match(rb"\[\s*(\{|$)|\{$", line.strip()):
            return "This is an array or indented JSON, and a log has one commit a line. Try: jq -c '[.] | flatten[]'"
        case None if line.startswith(b"{") and line != line.decode(errors="replace").encode():
            return f"The commit at seq {seq} is not in UTF-8 or UTF-16. {SAVE_AGAIN}"
        case None if line.startswith(b"{") and line.count(b"{") > line.count(b"}"):
            return f"The commit at seq {seq} is cut off. {SAVE_AGAIN}"
        case _ if seq == 1 and b'"commit_id"' not in line:
            return f"This is no blackjack log, which has one JSON commit on each line. {SAVE_AGAIN}"
    return f"The commit at seq {seq} is damaged ({str(error)[:120]}). {SAVE_AGAIN}"
